"""How the order model did on the shop's own past."""

from planner.common.figures import chance, counted, percent
from planner.exporting.pdf import theme
from planner.exporting.pdf.chart import Axis, Chart, Plot
from planner.exporting.pdf.layout import Block, Columns, Gap, Panel, Rule, Stack
from planner.exporting.pdf.text import Text, heading, section
from planner.scoring.results import Backtest, Outlook
from planner.scoring.track_record import track_record

_TITLE = "The model's track record"
_FIFTH = 0.2


def record(outlook: Outlook) -> Block:
    first, *others = track_record(outlook)
    if outlook.backtest is None:
        return section(_TITLE, first, Panel(Text(" ".join(others)), theme.LOSS_WASH, padding=11))
    findings = Stack(*map(Text, others), between=Stack(Gap(8), Rule(), Gap(8)))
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
        for _, ranking, colour, _ in reversed(rankings):
            plot.dot((_FIFTH, ranking.found_in_top_fifth), colour, 3)
        for name, ranking, colour, _ in rankings:
            found = ranking.found_in_top_fifth
            plot.label((_FIFTH, found), colour, f"{name}: {chance(found)}")
        plot.label((0.7, 0.7), theme.MUTED, "At random")

    x = Axis(0, 1, percent, "Share of customers, best first (the top fifth is shaded)")
    note = f"Share of the {counted(test.buyers, 'buyer')} found. Higher is better."
    chart = Chart(x, Axis(0, 1, percent), paint, least=185, give=90)
    return Stack(heading("Finding the buyers", note), chart)
