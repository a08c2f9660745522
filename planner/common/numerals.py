"""The ways in which typed digits can be read, whoever typed them."""

import re
import unicodedata
from dataclasses import dataclass

_PARTS = re.compile(r"(-?)([^\d.,-]*)(-?)([.,]?\d(?:[\d.,' ]*\d)?\.?)(\D*)")
_LOOKALIKES = str.maketrans("−’", "-'")
_NO_CENTS = re.compile(r"(?<=\d)([.,])[-–]{1,2}(?!\d)")
"""As in 2.000,-."""
_MARK = re.compile("[.,]")


def _written_with(decimal: str, group: str) -> re.Pattern[str]:
    thousands = rf"[1-9]\d{{0,2}}(?P<mark>[{group}' ])\d{{3}}(?:(?P=mark)\d{{3}})*"
    lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}"
    return re.compile(rf"(?P<whole>\d*|{thousands}|{lakhs})(?:[{decimal}](?P<fraction>\d*))?")


_SPELLINGS = (_written_with(".", ","), _written_with(",", "."))


@dataclass(frozen=True)
class Numeral:
    readings: tuple[float, ...]
    """One, or for such as 1.500 two: with decimals, then in thousands."""
    mark: str
    """The point or comma that makes for two readings."""
    unit: str
    """Whatever stands before or after the digits."""


def numeral(text: str) -> Numeral | None:
    """None for what is no number."""
    spaced = re.sub(r"\s", " ", text.translate(_LOOKALIKES)).strip()
    spaced = _NO_CENTS.sub(r"\g<1>00", spaced)
    if not (parts := _PARTS.fullmatch(spaced)):
        return None
    minus, before, late_minus, digits, after = (part.strip() for part in parts.groups())
    found = filter(None, (spelling.fullmatch(digits) for spelling in _SPELLINGS))
    sizes = {float(re.sub(r"\D", "", f["whole"]) + f".{f['fraction'] or 0}") for f in found}
    if not sizes or (minus and late_minus) or (before and after):
        return None
    return Numeral(
        tuple(-size if minus or late_minus else size for size in sorted(sizes)),
        "".join(_MARK.findall(digits)) if len(sizes) > 1 else "",
        unicodedata.normalize("NFKC", before or after),
    )
