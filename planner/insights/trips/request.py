"""Which columns of a file of line items make the baskets."""

from dataclasses import dataclass
from typing import Annotated

from planner.common.options import Option, options_of
from planner.domain.dataset import COLUMN


@dataclass(frozen=True)
class LineColumns:
    basket: Annotated[str, Option("Basket column", COLUMN, "Says which basket a line is in.")]
    department: Annotated[
        str, Option("Department column", COLUMN, "The line's department or category.")
    ]
    quantity: Annotated[
        str | None,
        Option("Quantity column", COLUMN, "Items; negative for a return.", blank="one each"),
    ] = None
    label: Annotated[
        str | None, Option("Label column", COLUMN, "The basket's kind of trip, to learn.")
    ] = None


BASKET, DEPARTMENT, QUANTITY = (
    options_of(LineColumns)[key] for key in ("basket", "department", "quantity")
)
