"""E-mail addresses."""

import re


def usable_email(email: str) -> bool:
    return re.fullmatch(r"[^@\s,;]+@[^@\s,;]+\.[^@\s,;]+", email) is not None
