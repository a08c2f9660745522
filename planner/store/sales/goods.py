"""The products, brands and categories that the orders name."""

from difflib import get_close_matches

from sqlmodel import Session

from planner.common.errors import InputError
from planner.domain.goods import Goods, GoodsKind
from planner.domain.matching.keys import folded
from planner.store.db.sql import run


def names(db: Session, kind: GoodsKind) -> list[str]:
    """Best sellers first; a product's names come before any code."""
    return [
        name
        for column in kind.columns
        for (name,) in run(
            db,
            f"""SELECT n.{column} FROM order_line n JOIN orders o ON o.id = n.order_id
                WHERE n.{column} != '' AND o.replaced_by IS NULL
                GROUP BY n.{column} ORDER BY count(*) DESC, n.{column}""",
        )
    ]


def get(db: Session, goods: Goods) -> Goods:
    """As the shop spells it, whatever the case and accents that were typed."""
    known = {folded(name.strip()): name for name in reversed(names(db, goods.kind))}
    typed = folded(goods.name.strip())
    if typed in known:
        return Goods(goods.kind, known[typed])
    if not known:
        raise InputError(
            f"No order names a {goods.kind}. Import orders with a row for each item, and a "
            f"{goods.kind} column."
        )
    best = list(reversed(known))
    like = [name for name in best if typed and typed in name] or get_close_matches(typed, best)
    shown = " or ".join(f"“{known[name]}”" for name in (like or best)[:3])
    way_out = f"Did you mean {shown}?" if like else f"Name one such as {shown}."
    raise InputError(f"Nothing in the orders has {goods}. {way_out}")
