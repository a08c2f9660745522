"""Plots drawn in characters."""

from planner.common.figures import Money
from planner.reports import sketch
from planner.reports.exhibits import Line, Plot


def test_a_dip_too_small_to_draw_is_not_on_the_axis():
    def ends(dip):
        curve = Plot("Qini", (Line("Best first", ((0, 0), (0.1, dip), (1, 0.0068))),))
        rows = sketch.plot(curve, Money("USD"), 40, 5)
        return [row[0][0].strip(" │") for row in (rows[0], rows[4])]

    assert ends(-8.78e-7) == ["0.68%", "0%"]
    assert ends(-0.002) == ["0.68%", "−0.2%"]
