"""Seeded nonsense that stays close enough to sense to get deep into a parser."""

import csv
import gzip
import io
import zipfile

from tests.importing.exports import SYSTEMS, random_sales
from tests.importing.test_workbooks import ROWS, cells, ods, xls, xlsx

_WORDS = """
0 1 7 12 31 99 000 2024 1,234 0.5 1e9 1e99 999999999999999999999 nan inf NULL
- + . .. , ; | / : = != >= % $ € ( ) # @ ' " \\ [/b] {} <b>&
² ٣ ① ½ ß İ 年 漢字 🙂 \u0301 \u200b \u202e \x1b \x08
jan mar T12:00 pm Z 2024-02-29 9999-12-31 0001-01-01 01/02/03 45000
apt flat po box floor rue st mr jr w lee tier total refunded yes no a@b.co
"""
PIECES = [*_WORDS.split(), " ", " ", " to ", " or more", "\t", "\n", "\r"]
PLAIN = [
    "order_id,customer_id,date,amount,discount,product,quantity,status,currency\n"
    "1,a,2024-01-25,10.50,1,Tea,2,paid,EUR\n1,a,2024-01-25,4,0,Mug,1,paid,EUR\n"
    "2,b,2024-02-01,-3,,Tea,-1,refunded,EUR\n3,c,2024-03-01,8,,Pot,1,paid,EUR",
    "customer_id,name,email,phone,address,city,postcode,email_consent,consent_date,tags\n"
    "a,Kim Roe,kim@example.com,555 010 0001,1 Fir Way,Avon,00501,yes,2024-01-25,vip\n"
    "b,Al Lee,al@example.com,,Flat 2 3 Oak Row,Bath,BA1 1AA,no,,",
    "email,date,review,rating\nkim@example.com,2024-01-25,Lovely,5\n,2024-02-01,Late,1",
    "email\nkim@example.com\n555 010 0001",
]


def text(chance):
    return "".join(chance.choices(PIECES, k=chance.randint(0, 6)))


def table(chance):
    """An export, with a few of its cells, rows or columns spoilt."""
    if chance.random() < 0.5:
        rows = list(csv.reader(chance.choice(PLAIN).splitlines()))
    else:
        _, write, fates = chance.choice(SYSTEMS)
        sales = list(write(random_sales(chance, fates, 4), lambda cents: f"{cents / 100:.2f}"))
        header = list(dict.fromkeys(name for sale in sales for name in sale))
        rows = [header, *([str(sale.get(name, "")) for name in header] for sale in sales)]
    for _ in range(chance.randint(1, 4)):
        row, harm = chance.choice(rows), chance.randrange(8)
        at = chance.randrange(len(row) + 1)
        if harm == 0:
            rows.insert(chance.randrange(len(rows) + 1), list(row))
        elif harm == 1:
            del row[at:]
        elif harm == 2:
            rows = [each[:at] + each[at + 1 :] for each in rows]
        elif harm == 3:
            same = chance.choice(["", text(chance)])
            rows[1:] = [[*each[:at], same, *each[at + 1 :]] for each in rows[1:]]
        else:
            row[at : at + 1] = [chance.choice([text(chance), chance.choice(PIECES)])]
    written = io.StringIO()
    csv.writer(written, delimiter=chance.choice(",,;\t")).writerows(rows)
    return written.getvalue().encode()


def spoilt(chance, raw):
    raw = bytearray(raw)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(raw) + 1)
        piece = chance.choice([chance.choice(PIECES).encode(), chance.randbytes(1), b"\xff"])
        raw[at : at + chance.choice([0, len(piece), len(piece), len(piece), 20])] = piece
    return bytes(raw)


def file(chance):
    """A table or a workbook, spoilt in its packing or inside it."""
    sheet = ods(*(">" + cells(*map(str, row)) for row in ROWS))
    if chance.random() < 0.2:
        return spoilt(chance, xls(ROWS)[:1800]).ljust(len(xls(ROWS)), b"\0")
    if chance.random() < 0.3:
        return spoilt(chance, chance.choice([table(chance), gzip.compress(table(chance), mtime=0)]))
    with (
        zipfile.ZipFile(io.BytesIO(chance.choice([sheet, _WORKBOOK]))) as sound,
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name in sound.namelist():
            harmed = name.endswith(("content.xml", "sheet1.xml")) or chance.random() < 0.1
            archive.writestr(name, spoilt(chance, sound.read(name)) if harmed else sound.read(name))
    return spoilt(chance, packed.getvalue()) if chance.random() < 0.3 else packed.getvalue()


_WORKBOOK = xlsx("E9")
