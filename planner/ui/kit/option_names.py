"""The workflows name the way out as a command's option. The app calls it by its own label."""

import re

_LABELS = {
    "after": "Came after",
    "arm": "Arm",
    "as": "Kind",
    "audience": "An audience",
    "basket": "Basket column",
    "before": "Known before",
    "by": "For each",
    "by-group": "Test by group",
    "by-time": "Test by time",
    "customer": "A customer",
    "dates": "Dates",
    "decimal": "Amounts",
    "department": "Department column",
    "encoding": "Encoding",
    "ignore": "Leave out",
    "keep": "Keep",
    "label": "Label column",
    "lift-multiple": "Their multiple",
    "map": "Correct a column",
    "no-sale": "No sale",
    "order-value": "An order",
    "outcome": "Outcome",
    "prospects": "Prospects",
    "quantity": "Quantity column",
    "segment": "A segment",
    "text": "Text",
    "top": "Top share",
    "yes": "Counts as yes",
}
_OPTION = re.compile(r"(?<![^\s(])--([a-z][a-z-]*)")
_MAPPINGS = re.compile(r"--map \w+=COLUMN(?: --map \w+=COLUMN)*")


def in_app_words(message: str) -> str:
    return _OPTION.sub(_labelled, _MAPPINGS.sub("--map", message))


def _labelled(found: re.Match[str]) -> str:
    return f"“{_LABELS[found[1]]}”" if found[1] in _LABELS else found[0]
