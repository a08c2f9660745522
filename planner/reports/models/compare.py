"""A comparison in a shop owner's words."""

from collections.abc import Iterator, Sequence

from planner.common.figures import count, counted, rounded_percent
from planner.common.phrases import listed, quoted
from planner.measuring.compare.request import BEFORE
from planner.measuring.compare.results import (
    LEVEL,
    ArmContrast,
    Comparison,
    Direction,
    Randomisation,
)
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
_UNSURE = (Direction.UNCLEAR, Direction.UNPROVEN)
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
        self.outcome, self.drawn = quoted(comparison.outcome.column), comparison.randomisation

    def exhibits(self) -> tuple[Exhibit, ...]:
        advice = ((self._label(c), self.advice(c)) for c in self.contrasts)
        rough = [self._label(c) for c in self.contrasts if c.estimate.rough]
        parts = (
            Verdict(self.verdict(), tuple(self.warnings())),
            self._key_figures(),
            self._bars(),
            Grid("What to do", (("Who", "Advice"), *advice), alignment="<<"),
            self._imbalances(),
            self._figures(),
            self._satisfaction(),
            Remarks("How to read this", tuple(compare_phrases.method(self.comparison, rough))),
        )
        return tuple(part for part in parts if part)

    def verdict(self) -> str:
        clear = [c for c in self.contrasts if c.finding in _CLEAR]
        confounded = [c for c in self.contrasts if c.finding is Direction.CONFOUNDED]
        if confounded and not clear:
            worst = compare_phrases.main_confounder(confounded)
            tested = any(c.finding in _UNSURE for c in self.contrasts)
            return (
                f"No effect can be read. {quoted(worst)} is confounded with "
                f"{quoted(self.comparison.arm)}{' in part of the table' if tested else ''}: the "
                "people compared were not alike to begin with."
            )
        if overall := [c for c in clear if c.group is None]:
            return self._effects(overall)
        if clear:
            return f"No effect can be read for everyone together. {self._effects(clear)}"
        if unproven := [c for c in self.contrasts if c.finding is Direction.UNPROVEN]:
            return f"{self._effects(unproven)} {compare_phrases.no_proof(self.drawn)}"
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
            case Direction.UNPROVEN:
                return f"Do not act on the gap of {scale.change(estimate.difference)} as an effect."
            case Direction.UNCLEAR:
                what = "effect" if self.drawn.holds else "difference"
                words = (
                    f"Cannot tell yet. The {what} may be anywhere from {scale.span(estimate)}"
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
        found, scale = contrast.estimate, self.scale
        verb = "raised" if contrast.finding is Direction.HIGHER else "lowered"
        size = scale.size(found.difference or 0)
        if contrast.finding is Direction.UNPROVEN:
            verb, size = "differs from the control in", scale.change(found.difference)
        return f"{verb} {self.outcome} by {size} ({scale.span(found)})"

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
        findings = {contrast.finding for contrast in self.contrasts}
        no_proof = compare_phrases.no_proof(self.drawn)
        if not (self.drawn.holds or findings.isdisjoint(_UNSURE) or no_proof in self.verdict()):
            yield no_proof
        if findings.isdisjoint((*_CLEAR, Direction.UNPROVEN)):
            return
        if confounded := [self._label(c) for c in self.contrasts if c.confounders]:
            yield f"The people compared were not alike for: {listed(confounded, 4)}."
        if comparison.other_results:
            yield (
                f"The arms also differ in {listed(list(map(quoted, comparison.other_results)), 6)}"
                ", taken here to be results of the campaign. If any was recorded before it, do "
                f"not trust this answer: name that column with {BEFORE}."
            )
        if self.drawn is Randomisation.STATED:
            yield "This answer holds only if, as you say, chance decided who got what."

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
        """A gap that may be no effect gets no bar, which would be read as one."""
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
        note = note if self.drawn.holds else "These are gaps, not effects."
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
