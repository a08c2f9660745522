import io
import struct
import zipfile

import pytest
import xlsxwriter

from planner.common.errors import FileError

ROWS = [["customer", "date", "amount"], ["007", "2024-05-01", 2.5], ["8", "2024-05-02", 4.0]]
END, FREE = 0xFFFFFFFE, 0xFFFFFFFF


def xls(rows):
    """One BIFF8 sheet in a compound file, as [MS-XLS] and [MS-CFB] lay them out."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def cell(row, column, value):
        place = struct.pack("<HHH", row, column, 0)
        if isinstance(value, float):
            return record(0x203, place + struct.pack("<d", value))
        return record(0x204, place + struct.pack("<HB", len(value), 1) + value.encode("utf-16le"))

    def entry(name, kind, child, start, size):
        text = f"{name}\0".encode("utf-16le")
        fields = (text, len(text), kind, 1, FREE, FREE, child, start, size)
        return struct.pack("<64sHBBIII36xIQ", *fields)

    book = begin(5) + record(0x85, struct.pack("<IHBB", 37, 0, 1, 0) + b"S") + record(0xA)
    cells = (cell(r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row))
    stream = (book + begin(0x10) + b"".join(cells) + record(0xA)).ljust(4096, b"\0")
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, END, 0, END, 0, 0
    )
    chain = struct.pack("<10I", 0xFFFFFFFD, END, *range(3, 10), END)
    directory = entry("Root Entry", 5, 1, END, 0) + entry("Workbook", 2, FREE, 2, 4096)
    start = header.ljust(512, b"\xff") + chain.ljust(512, b"\xff")
    return start + directory.ljust(512, b"\0") + stream


def xlsx(stray):
    with xlsxwriter.Workbook(raw := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(ROWS + ROWS[1:]):
            sheet.write_row(at, 0, row)
        sheet.write(stray, "x")
    return raw.getvalue()


def ods(*rows):
    body = "".join(f"<table:table-row{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(raw := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{body}</table:table>')
    return raw.getvalue()


def cells(*texts, more=""):
    cell = '<table:table-cell office:value-type="string"{}><text:p>{}</text:p></table:table-cell>'
    return "".join(cell.format(more, text) for text in texts)


def test_an_old_excel_file(read):
    parsed = read(xls(ROWS))
    assert (parsed.people.ref.tolist(), parsed.orders.amount.tolist()) == (["007", "8"], [250, 400])


def test_merged_cells_in_an_opendocument_sheet(read):
    parsed = read(
        ods(
            ' table:number-rows-repeated="2"><table:table-cell/>',
            ">" + cells(*ROWS[0]),
            ">" + cells("7", more=' table:number-rows-spanned="2"') + cells("2024-05-01", 3),
            "><table:covered-table-cell/>" + cells("2024-05-02", 4),
            ">" + cells("", "2024-05-03", 5),
        )
    )
    assert parsed.orders.person.tolist() == [0, 0, -1]


@pytest.mark.parametrize("stray", ["XFD1", "XFD3", "XFD40", "A200000", "Z50000"])
def test_a_stray_cell_changes_no_total(read, stray):
    assert read(xlsx(stray)).orders.amount.sum() == 1300


def test_a_cell_in_the_far_corner_is_refused_before_it_exhausts_memory(read):
    far = ods(
        ">" + cells(*ROWS[0]),
        ' table:number-rows-repeated="1000000"><table:table-cell/>',
        '><table:table-cell table:number-columns-repeated="16000"/>' + cells("x"),
    )
    for raw in (xlsx("XFD1048576"), far):
        with pytest.raises(FileError, match="stray cell"):
            read(raw)
