"""A comparison in a shop owner's words."""

from collections.abc import Iterator, Sequence

from planner.common.figures import count, counted, rounded_percent, short
from planner.common.phrases import listed, quoted
from planner.measuring.compare.request import AFTER, BEFORE
from planner.measuring.compare.results import LEVEL, ArmContrast, Comparison, Direction
from planner.reports.exhibits import (
    Bar,
    Bars,
    Exhibit,
    Grid,
    KeyFigure,
    KeyFigures,
    Remarks,
    Verdict,
)
from planner.reports.models import compare_phrases
from planner.reports.models.compare_phrases import OutcomeScale

_CLEAR = (Direction.HIGHER, Direction.LOWER)
_CONFIDENCE = f"{round(100 * (1 - LEVEL))}%"


def exhibits(comparison: Comparison) -> tuple[Exhibit, ...]:
    return ComparisonWording(comparison).exhibits()


class ComparisonWording:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison, self.contrasts = comparison, comparison.contrasts
        self.overall = [contrast for contrast in self.contrasts if contrast.group is None]
        self.scale = OutcomeScale.of(
            comparison.outcome, [c.estimate for c in self.contrasts], comparison.money
        )
        self.mood = comparison.satisfaction and OutcomeScale.of(
            comparison.satisfaction, [c.satisfaction for c in self.contrasts if c.satisfaction]
        )
        self.outcome = quoted(comparison.outcome.column)

    def exhibits(self) -> tuple[Exhibit, ...]:
        advice = ((self._label(c), self.advice(c)) for c in self.contrasts)
        parts = (
            Verdict(self.verdict(), tuple(self.warnings())),
            self._key_figures(),
            self._bars(),
            Grid("What to do", (("Who", "Advice"), *advice), alignment="<<"),
            self._imbalances(),
            self._figures(),
            self._satisfaction(),
            Remarks("How to read this", tuple(self._method())),
        )
        return tuple(part for part in parts if part)

    def verdict(self) -> str:
        clear = [c for c in self.contrasts if c.finding in _CLEAR]
        confounded = [c for c in self.contrasts if c.finding is Direction.CONFOUNDED]
        if confounded and not clear:
            worst = compare_phrases.main_confounder(confounded)
            tested = [c for c in self.contrasts if c.finding is Direction.UNCLEAR]
            return (
                f"No effect can be read. {quoted(worst)} is confounded with "
                f"{quoted(self.comparison.arm)}{' in part of the table' if tested else ''}: the "
                "people compared were not alike to begin with."
            )
        if overall := [c for c in clear if c.group is None]:
            return self._effects(overall)
        if clear:
            return f"No effect can be read for everyone together. {self._effects(clear)}"
        findings = {contrast.finding for contrast in self.contrasts}
        if Direction.UNCLEAR in findings:
            return f"Cannot tell yet. Any difference in {self.outcome} could be chance."
        if Direction.CONSTANT in findings:
            return f"Cannot tell: {self.outcome} is the same for everyone compared."
        return "Cannot tell yet: there are too few people to compare."

    def advice(self, contrast: ArmContrast) -> str:
        estimate, scale = contrast.estimate, self.scale
        match contrast.finding:
            case Direction.TOO_FEW:
                return (
                    f"Too few to compare: {counted(estimate.treated.people, 'person', 'people')} "
                    f"against {count(estimate.control.people)} in the control."
                )
            case Direction.CONSTANT:
                return f"All have the same {self.outcome}, so there is nothing to compare."
            case Direction.CONFOUNDED:
                names = listed([quoted(found.column) for found in contrast.confounders], 3)
                return (
                    f"Do not act on the gap of {scale.change(estimate.difference)}: the two sides "
                    f"also differ in {names}. Test again, choosing at random who gets what."
                )
            case Direction.UNCLEAR:
                words = (
                    f"Cannot tell yet. The effect may be anywhere from {scale.span(estimate)}"
                    f"{compare_phrases.why_unclear(estimate)}. {self._next_step(contrast)}"
                )
            case _:
                helps = (contrast.finding is Direction.HIGHER) != self.comparison.less_is_better
                words = f"It {self._moved(contrast)}. " + (
                    "Keep it if the profit on that covers what it costs."
                    if helps
                    else "Stop it, unless it saves more than that loses."
                )
        return words + self._mood(contrast)

    def _next_step(self, unclear: ArmContrast) -> str:
        if any(c.arm == unclear.arm and c.finding in _CLEAR for c in self.overall):
            return "Until you know more, go by the result for everyone."
        return "Test on more people before you spend on it."

    def _effects(self, clear: Sequence[ArmContrast]) -> str:
        sentences = [
            ("" if c.group is None else f"For {quoted(c.group)}, ")
            + f"{compare_phrases.arm_name(self.comparison.arm, c.arm)} {self._moved(c)}."
            for c in clear[:2]
        ]
        if (more := len(clear) - 2) > 0:
            sentences.append(f"See below for {counted(more, 'more clear difference')}.")
        return " ".join(sentences)

    def _moved(self, contrast: ArmContrast) -> str:
        verb = "raised" if contrast.finding is Direction.HIGHER else "lowered"
        size = self.scale.size(contrast.estimate.difference or 0)
        return f"{verb} {self.outcome} by {size} ({self.scale.span(contrast.estimate)})"

    def _mood(self, contrast: ArmContrast) -> str:
        found = contrast.satisfaction
        if not (self.mood and found and found.p_value):
            return ""
        if not found.clear:
            return " Satisfaction shows no clear difference."
        side = "higher" if (found.difference or 0) > 0 else "lower"
        means = map(self.mood.level, (found.treated.mean, found.control.mean))
        return f" Satisfaction is {side}: {' against '.join(means)}."

    def _label(self, contrast: ArmContrast) -> str:
        group = "Everyone" if contrast.group is None else contrast.group
        if len(self.overall) == 1:
            return group
        return f"{group}, {contrast.arm}" if self.comparison.by else contrast.arm

    def warnings(self) -> Iterator[str]:
        comparison = self.comparison
        yield from comparison.warnings
        if not any(contrast.finding in _CLEAR for contrast in self.contrasts):
            return
        if confounded := [self._label(c) for c in self.contrasts if c.confounders]:
            yield f"The people compared were not alike for: {listed(confounded, 4)}."
        if comparison.other_results:
            yield (
                f"The arms also differ in {listed(list(map(quoted, comparison.other_results)), 6)}"
                ", taken here to be results of the campaign. If any was recorded before it, do "
                f"not trust this answer: name that column with {BEFORE}."
            )
        if not comparison.checked:
            yield (
                "The file has no column to show that the arms were alike. This answer holds only "
                "if chance decided who got what."
            )

    def _key_figures(self) -> KeyFigures:
        comparison, control = self.comparison, self.overall[0].estimate.control
        values = [comparison.control, *(contrast.arm for contrast in self.overall)]
        labels = compare_phrases.arm_labels(comparison.arm, values)
        labels[0] += " (control)"
        sides = [control, *(contrast.estimate.treated for contrast in self.overall)]
        kind = "Share with" if comparison.outcome.is_share else "Average"
        return KeyFigures(
            tuple(
                KeyFigure(
                    label,
                    self.scale.level(side.mean),
                    f"{kind} {self.outcome}, of {counted(side.people, 'person', 'people')}",
                )
                for label, side in zip(labels, sides, strict=True)
            )
        )

    def _bars(self) -> Bars | None:
        """A confounded gap gets no bar, which would be read as an effect."""
        bars = []
        for contrast in self.contrasts:
            found, label = contrast.estimate, self._label(contrast)
            if contrast.finding in (*_CLEAR, Direction.UNCLEAR):
                text = f"{self.scale.change(found.difference)} ({self.scale.span(found)})"
                bars.append(Bar(label, found.difference, text, found.low, found.high))
            else:
                bars.append(Bar(label, None, contrast.finding.value))
        if all(bar.value is None for bar in bars):
            return None
        note = f"Against the control, with the {_CONFIDENCE} range of each difference."
        return Bars(f"The difference in {self.outcome}", tuple(bars), note)

    def _imbalances(self) -> Grid | None:
        rows = [
            (
                self._label(contrast),
                found.column,
                found.feature,
                rounded_percent(found.treated_share),
                rounded_percent(found.control_share),
                "none" if found.complete else "some",
            )
            for contrast in self.contrasts
            for found in contrast.confounders[:2]
        ]
        if not rows:
            return None
        return Grid(
            "Where the two sides were not alike",
            (("Who", "Column", "Value", "Arm", "Control", "Overlap"), *rows),
            "The share of each side with that value, for the two columns that differ most. With no "
            "overlap, no analysis can tell the column's effect from the campaign's.",
            "<<<",
        )

    def _figures(self) -> Grid:
        scale = self.scale
        header = ("Who", "People", "Arm", "Control", "Difference", f"{_CONFIDENCE} range")
        rows = (
            (
                self._label(contrast),
                f"{count(found.treated.people)} vs {count(found.control.people)}",
                scale.level(found.treated.mean),
                scale.level(found.control.mean),
                scale.change(found.difference),
                scale.span(found),
                compare_phrases.p_value(found.p_adjusted),
                compare_phrases.delta(found.cliffs_delta),
            )
            for contrast in self.contrasts
            for found in [contrast.estimate]
        )
        confounded = any(contrast.confounders for contrast in self.contrasts)
        note = "Where the sides were not alike, these are gaps, not effects." if confounded else ""
        return Grid("The figures", ((*header, "p", "Delta"), *rows), note, spare=(1, 2, 3, 7))

    def _satisfaction(self) -> Grid | None:
        measure, mood = self.comparison.satisfaction, self.mood
        if not (measure and mood):
            return None
        rows = (
            (
                self._label(contrast),
                mood.level(found.treated.mean),
                mood.level(found.control.mean),
                mood.change(found.difference),
                mood.span(found),
            )
            for contrast in self.contrasts
            if (found := contrast.satisfaction)
        )
        header = ("Who", "Arm", "Control", "Difference", f"{_CONFIDENCE} range")
        kind = "The share who are satisfied, from" if measure.is_share else "The average of"
        return Grid("Satisfaction", (header, *rows), f"{kind} {quoted(measure.column)}.")

    def _method(self) -> Iterator[str]:
        checked = self.comparison.checked
        if any(contrast.confounders for contrast in self.contrasts):
            yield (
                "A column that the campaign itself changed is no confounder. If one is listed as "
                f"such, name it with {AFTER}."
            )
        elif checked:
            yield (
                f"No sign was found that the arms differ in {listed(list(map(quoted, checked)), 6)}"
                ". They may differ in what the file does not hold, unless chance decided who got "
                "what."
            )
        tests = sum(contrast.estimate.p_value is not None for contrast in self.contrasts)
        corrected = f", corrected for making {tests} comparisons" if tests > 1 else ""
        yield (
            f"p is how often shuffling the arms gives so large a difference{corrected}. An effect "
            f"is claimed only if p is at most {short(LEVEL)} and the range leaves out zero."
        )
        yield (
            "Delta is Cliff's: +1 if everyone in the arm is above everyone in the control, −1 if "
            "below, and 0 if neither side tends to be higher."
        )
        if self.comparison.by:
            yield (
                "A clear effect in one group and none in another does not show that the groups "
                "respond differently: look at how far their ranges overlap."
            )
        if rough := [self._label(c) for c in self.contrasts if c.estimate.rough]:
            yield f"The range rests on a handful of amounts, and is rough, for: {listed(rough, 4)}."
