from planner.exporting.pdf.flow import Run, flow
from planner.exporting.pdf.layout import Box, Gap
from planner.exporting.pdf.sections import paginate

FRAME = Box(0, 0, 500, 700)


def heights(pages):
    return [page.height(FRAME.width) for page in pages]


def sections(*parts):
    return [[Gap(height) for height in each] for each in parts]


def test_sections_that_fill_their_pages_stay_whole():
    assert heights(paginate(sections((300, 300), (300, 300)), FRAME)) == [618, 618]


def test_a_part_runs_on_rather_than_stand_alone():
    assert heights(paginate(sections((650, 250), (400,)), FRAME)) == [650, 676]


def test_a_short_table_moves_whole_and_a_long_one_is_split():
    def table(rows):
        return Run(range(rows), lambda part: Gap(20 * len(part)))

    assert heights(flow([Gap(578), table(10)], FRAME)) == [578, 200]
    assert heights(flow([Gap(578), table(20)], FRAME)) == [700, 300]
