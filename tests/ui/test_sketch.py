"""Charts and tables drawn in characters."""

from planner.common.figures import Money
from planner.reports import sketch
from planner.reports.exhibits import Cell, Curve, Grid, Histogram, Line, Marker, Plot, Timeline
from planner.reports.sketch import Ink

USD = Money("USD")


def drawn(chart, width, height):
    rows = sketch.draw(chart, USD, width, height)
    return ["".join(text for text, _ in row).rstrip() for row in rows]


def inked(row, ink):
    return sum(len(text.strip()) for text, each in row if each is ink)


def test_columns_rise_and_fall_from_zero_to_scale():
    months = Timeline("", [("Jan", 30), ("Feb", 15), ("Mar", 0), ("Apr", -10)])
    assert drawn(months, 16, 4) == [
        " $30 │█",
        "     │█ ▄",
        "  $0 │█ █",
        "−$10 │      █",
        "      Jan  Apr",
    ]


def test_a_curve_is_bright_as_far_as_was_chosen():
    curve = Curve("", [(0, 0), (100, 50)], Marker((25, 12.5), "This plan"))
    *_, lowest, axis = sketch.draw(curve, USD, 48, 4)
    assert (inked(lowest, Ink.MAIN), inked(lowest, Ink.MAIN_FAINT)) == (10, 30)
    assert axis[0][0].index("▲ 25") == len(lowest[0][0]) + 9


def test_a_long_fall_is_cut_off():
    curve = Curve("", [(0, 0), (10, 100), (20, -60), (1000, -9000)], Marker((10, 100), ""))
    assert drawn(curve, 48, 4)[-1].endswith(" 20")


def test_a_histogram_is_bright_within_the_range_and_marks_losses():
    expected = Marker((100, 0), "Expected", span=(0, 200))
    histogram = Histogram("", (-100, 0, 100, 200, 300), (0.1, 0.4, 0.4, 0.1), expected)
    lowest = sketch.draw(histogram, USD, 48, 4)[-2]
    assert [inked(lowest, ink) for ink in (Ink.LOSS_FAINT, Ink.MAIN, Ink.MAIN_FAINT)] == [
        10,
        20,
        10,
    ]


def test_a_dip_too_small_to_draw_is_not_on_the_axis():
    def ends(dip):
        curve = Plot("Qini", (Line("Best first", ((0, 0), (0.1, dip), (1, 0.0068))),))
        rows = drawn(curve, 40, 5)
        return [row.partition("│")[0].strip() for row in (rows[0], rows[4])]

    assert ends(-8.78e-7) == ["0.68%", "0%"]
    assert ends(-0.002) == ["0.68%", "−0.2%"]


def test_a_table_keeps_its_warnings_and_sheds_spare_columns():
    row = Cell("All", warning="Too dear"), Cell("9", heat=1), Cell(bar=(0.5, 1))
    grid = Grid("", [("", "", ""), row], spare=(2,))
    assert sketch.table(grid, 80)[1][0][2] == " " * 8 + "▇" * 8
    assert sketch.table(grid, 20) == ([], [["All", "9 █"], ["  Too dear", ""]], "<>")
