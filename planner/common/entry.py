"""What users type, read the same way in the app and on the command line."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime

from planner.common.emails import usable_email
from planner.common.errors import InputError
from planner.common.figures import printable

LARGEST_AMOUNT = 1e12
LONGEST_NAME = 80
LONGEST_DETAIL = 1000

_NUMBER = re.compile(r"-?(\d+|[1-9]\d{0,2}(,\d{3})+)?(\.\d*)?")
_UNDECODED = re.compile("[\ud800-\udfff]")
_DECIMAL_COMMA = re.compile(r"-?(\d+,\d{1,2}|0,\d+)")


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise InputError(otherwise)


def amount(text: str) -> float:
    """1200.50, 1,200.50, $1200.50 or 0,85."""
    digits = text.strip().strip("$€£¥₹ ").replace("−", "-")
    if _DECIMAL_COMMA.fullmatch(digits):
        digits = digits.replace(",", ".")
    require(
        bool(_NUMBER.fullmatch(digits)) and any(map(str.isdigit, digits)),
        f"“{text}” is not a number. Type one such as 1200.50.",
    )
    number = float(digits.replace(",", ""))
    require(abs(number) <= LARGEST_AMOUNT, f"“{text}” is too large.")
    return number


def whole_number(text: str) -> int:
    number = amount(text)
    require(number.is_integer(), f"“{text}” is not a whole number.")
    return int(number)


def share(text: str) -> float:
    """The sign is required, since 0.5 could mean a half or half a percent."""
    typed = text.strip().removeprefix("+")
    require(
        typed.endswith("%") or typed == "0", f"“{text}” needs a percent sign, as in 40% or 0.5%."
    )
    return amount(typed.removesuffix("%")) / 100


def day(text: str) -> date:
    """As YYYY-MM-DD or with the month's name, neither of which can be misread."""
    for spelling in ("%d %b %Y", "%b %d, %Y"):
        with suppress(ValueError):
            return datetime.strptime(text.strip(), spelling).date()
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise InputError(f"“{text}” is not a date. Type one as YYYY-MM-DD.") from None


def name(text: str) -> str:
    """The name of an offer or a campaign."""
    tidy = unicodedata.normalize("NFC", " ".join(text.split()))
    require(bool(tidy), "A name is needed.")
    require(len(tidy) <= LONGEST_NAME, f"A name has at most {LONGEST_NAME} characters.")
    require(
        not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy),
        "A name cannot hold control characters.",
    )
    return tidy


def detail(text: str) -> str:
    """A part of a name or an address."""
    tidy = unicodedata.normalize("NFC", " ".join(printable(text).split()))
    require(len(tidy) <= LONGEST_DETAIL, f"That is over {LONGEST_DETAIL} characters.")
    require(not _UNDECODED.search(tidy), "That holds bytes that are not text. Type it again.")
    return tidy


def email(text: str) -> str:
    address = detail(text).lower()
    require(not address or usable_email(address), f"“{text}” is not an e-mail address.")
    return address


def tags(text: str) -> tuple[str, ...]:
    """Separated by commas. Case does not tell two tags apart."""
    return tuple(sorted({name(tag).lower() for tag in text.split(",") if tag.strip()}))


def tag(text: str) -> str:
    require(not set(text) & set(",;|"), "Give one tag, without a comma, semicolon or bar.")
    return name(text).lower()


def price_breaks(text: str) -> tuple[tuple[int, float], ...]:
    """1000=0.70 5000=0.55."""
    pairs = [pair.rstrip(",").split("=") for pair in re.sub(r"\s*=\s*", "=", text).split()]
    require(
        all(len(pair) == 2 for pair in pairs),
        f"“{text}” is not a quantity and its price. Type them as in 1000=0.70.",
    )
    return tuple(sorted((whole_number(quantity), amount(price)) for quantity, price in pairs))


def currency(text: str) -> str:
    code = text.strip().upper()
    require(
        re.fullmatch("([A-Z]{3})?", code) is not None,
        f"“{text}” is not a currency code. Type three letters, such as USD or EUR.",
    )
    return code
