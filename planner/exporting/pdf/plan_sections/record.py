"""How the order model did on the shop's own past."""

from planner.common.figures import chance, counted, percent
from planner.exporting.pdf import theme
from planner.exporting.pdf.chart import Axis, Chart, Plot
from planner.exporting.pdf.layout import Block, Columns, Gap, Panel, Rule, Stack
from planner.exporting.pdf.sections import Section, section
from planner.exporting.pdf.text import Text, heading
from planner.reports.customers.outlook import track_record
from planner.scoring.results import Backtest, Outlook

_TITLE = "The model's track record"
_FIFTH = 0.2


def record(outlook: Outlook) -> Section:
    first, *others = track_record(outlook)
    if outlook.backtest is None:
        return section(_TITLE, first, Panel(Text(" ".join(others)), theme.LOSS_WASH, padding=11))
    findings = Stack(
        *(Stack(Rule(), Gap(7), Text(finding, theme.Style(10))) for finding in others),
        between=Gap(12),
    )
    return section(
        _TITLE,
        first,
        Columns(_gains(outlook.backtest), Stack(heading("What happened"), findings), spans=(2, 1)),
    )


def _gains(test: Backtest) -> Block:
    rankings = (
        ("This model", test.model, theme.TEAL, 2.2),
        ("RFM", test.rfm, theme.INK, 0.8),
        ("Most recent first", test.recency, theme.MUTED, 1.0),
    )

    def paint(plot: Plot) -> None:
        plot.shade((0, 0), (_FIFTH, 1), theme.TEAL_WASH)
        plot.axes()
        plot.line([(0, 0), (1, 1)], theme.GREY, 0.6)
        for _, ranking, colour, width in reversed(rankings):
            steps = len(ranking.found) - 1
            points = [(step / steps, found) for step, found in enumerate(ranking.found)]
            plot.line(points, colour, width, dashed=ranking is test.recency)
        # The lines run close together, so their labels stand in the empty corner below them.
        by_result = sorted(rankings, key=lambda entry: -entry[1].found_in_top_fifth)
        for (name, ranking, colour, _), level in zip(by_result, (0.31, 0.23, 0.15), strict=True):
            found = ranking.found_in_top_fifth
            plot.line([(_FIFTH, found), (0.44, level), (0.48, level)], colour, 0.4)
            plot.dot((_FIFTH, found), colour, 3)
            plot.caption((0.48, level), colour, f"{name}: {chance(found)}")
        plot.caption((0.72, 0.68), theme.MUTED, "At random")

    x = Axis(0, 1, percent, "Share of customers, best first (the top fifth is shaded)")
    note = f"Share of the {counted(test.buyers, 'buyer')} found. Higher is better."
    chart = Chart(x, Axis(0, 1, percent), paint, least=185, give=110)
    return Stack(heading("Finding the buyers", note), chart)
