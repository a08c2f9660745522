"""What is sent, what it costs and what it gives away. Money is in major units."""

from dataclasses import dataclass, replace
from itertools import pairwise

from planner.common.entry import LARGEST_AMOUNT, require
from planner.common.figures import Money, percent
from planner.domain.channel import Channel
from planner.domain.goods import Goods, one_of

DEFAULT_USE = 0.5
MOST_PRICE_BREAKS = 8


@dataclass(frozen=True)
class Offer:
    name: str
    channel: Channel
    cost: float
    """Per contact, below the first price break."""
    setup: float = 0.0
    percent_off: float = 0.0
    amount_off: float = 0.0
    use: float = DEFAULT_USE
    """The share of those who would have ordered anyway who still use the code."""
    lift: float | None = None
    """The expected rise in the odds of ordering; None leaves it to `lift.centre`."""
    max_contacts: int | None = None
    min_contacts: int = 0
    """The printer's minimum run: it goes to at least so many, or to nobody."""
    price_breaks: tuple[tuple[int, float], ...] = ()
    """From so many contacts, every one of them costs this much."""
    gift: float = 0.0
    """What a gift with the order costs the shop."""
    points: float = 0.0
    """What reward points cost the shop, as a share of the order."""
    min_spend: float = 0.0
    payment: float = 0.0
    """What a sponsor pays for each response. It is then all that the offer earns."""
    code: str = ""
    product: str = ""
    brand: str = ""
    category: str = ""
    """What it is on: one of these three, or with none the whole order."""

    def __post_init__(self) -> None:
        for what, amount in (
            ("cost per contact", self.cost),
            ("set-up cost", self.setup),
            ("amount off", self.amount_off),
            ("cost of the gift", self.gift),
            ("minimum spend", self.min_spend),
            ("payment", self.payment),
            ("minimum run", self.min_contacts),
            ("most contacts", self.max_contacts or 0),
        ):
            require(0 <= amount <= LARGEST_AMOUNT, f"The {what} must be 0 or more.")
        require(0 <= self.percent_off <= 1, "The percent off must be from 0% to 100%.")
        require(0 <= self.points <= 1, "The points must be from 0% to 100% of the order.")
        rewards = (self.percent_off, self.amount_off, self.gift, self.points, self.payment)
        require(
            sum(map(bool, rewards)) <= 1,
            "An offer has one of a percent off, an amount off, a gift, points or a sponsor's "
            "payment, not both or more.",
        )
        require(not (self.goods and self.payment), "A sponsored offer is not on your own goods.")
        require(not self.min_spend or self.has_discount, "A minimum spend needs a reward to earn.")
        require(0 <= self.use <= 1, "The share who use the code must be from 0% to 100%.")
        require(
            self.lift is None or -0.5 <= self.lift <= 50, "The lift must be from −50% to 5000%."
        )
        require(
            self.max_contacts is None or self.min_contacts <= self.max_contacts,
            "The minimum run is above the most contacts.",
        )
        steps = pairwise(((0, self.cost), *self.price_breaks))
        require(
            len(self.price_breaks) <= MOST_PRICE_BREAKS
            and all(few < more and dear >= cheap >= 0 for (few, dear), (more, cheap) in steps),
            f"Give up to {MOST_PRICE_BREAKS} price breaks, each for more contacts and at a lower "
            "price than the one before.",
        )

    @property
    def goods(self) -> Goods | None:
        return one_of(self.product, self.brand, self.category)

    @property
    def has_discount(self) -> bool:
        """Whether an order may cost the shop a reward of any kind."""
        return bool(self.percent_off or self.amount_off or self.gift or self.points)

    def price(self, contacts: int) -> float:
        """Of each contact in a run of so many."""
        return min([self.cost, *(price for least, price in self.price_breaks if contacts >= least)])

    def cash(self, contacts: int) -> float:
        return round(self.setup + contacts * self.price(contacts), 6) if contacts else 0.0

    def for_one_in(self, step: float) -> "Offer":
        """For a sample that holds one customer in `step`."""
        breaks = {max(int(start / step), 1): price for start, price in self.price_breaks}
        return replace(
            self,
            setup=self.setup / step,
            min_contacts=int(self.min_contacts / step),
            max_contacts=self.max_contacts and int(self.max_contacts / step),
            price_breaks=tuple(breaks.items()),
        )

    def deal(self, money: Money) -> str:
        """What the customer is promised, or the sponsor pays."""
        deals = {
            f"{percent(self.percent_off)} off": self.percent_off,
            f"{money.exact(self.amount_off)} off": self.amount_off,
            f"{money.exact(self.gift)} gift": self.gift,
            f"{percent(self.points)} in points": self.points,
            f"{money.exact(self.payment)} a response": self.payment,
        }
        deal = next((words for words, size in deals.items() if size), "no discount")
        if self.goods:
            deal += f" on {self.goods.name}"
        return f"{deal} over {money.whole(self.min_spend)}" if self.min_spend else deal
