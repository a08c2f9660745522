"""An offer, as its form asks for it."""

from typing import Any

from planner.common import entry
from planner.common.figures import restyled, typed
from planner.domain.channel import Channel
from planner.domain.goods import Kind
from planner.domain.offer import Offer
from planner.ui.kit.fields import Choice, Entry, Field, FieldError, percent_entry
from planner.workflows.offers import REWARDS

_REWARD_WORDS = {
    "": "nothing: a reminder",
    "percent_off": "a percent off",
    "amount_off": "an amount off",
    "gift": "a gift",
    "points": "points, as a percent",
    "payment": "a sponsor pays per response",
}
_SHARES = ("percent_off", "points")


def offer_from(values: dict[str, Any]) -> Offer:
    given = {key: value for key, value in values.items() if value is not None}
    reward, size = given.pop("reward"), given.pop("size", 0)
    if reward and not size:
        raise FieldError("size", "How much: this is needed.")
    if size and not reward:
        raise FieldError("reward", "Reward: say what kind it is.")
    rewards = {reward: size / 100 if reward in _SHARES else size} if reward else {}
    kind, goods = given.pop("on"), given.pop("goods", "")
    if kind and not goods:
        raise FieldError("goods", "Its name: this is needed.")
    if goods and not kind:
        raise FieldError("on", "Applies to: say whether it is a product, brand or category.")
    given |= {kind: goods} if kind else {}
    return Offer(**given, **rewards)


def offer_fields(offer: Offer) -> list[Field]:
    def amount(key: str, label: str, hint: str) -> Entry:
        value = typed(getattr(offer, key) or None)
        return Entry(key, label, entry.amount, value, "none", hint=hint)

    def number(key: str, label: str, value: int | None, hint: str) -> Entry:
        return Entry(key, label, entry.whole_number, typed(value), "none", hint=hint)

    reward = next((key for key in REWARDS if getattr(offer, key)), "")
    size = getattr(offer, reward) * (100 if reward in _SHARES else 1) if reward else None
    return [
        Entry("name", "Name", entry.name, offer.name, hint="Such as “Postcard, 10% off”."),
        Choice(
            "channel",
            "Sent by",
            [(channel.label, channel) for channel in Channel],
            offer.channel,
            hint="Post needs an address; e-mail and texts need consent; another system only an id.",
        ),
        Entry(
            "cost",
            "Cost each",
            entry.amount,
            typed(offer.cost) if offer.name else "",
            hint="The cost of one contact: printing and postage, say.",
        ),
        Choice(
            "reward",
            "Reward",
            [(words, key) for key, words in _REWARD_WORDS.items()],
            reward,
            hint="What the customer gets for ordering. Enter opens the list.",
        ),
        Entry(
            "size",
            "How much",
            lambda text: entry.amount(text.strip().removesuffix("%")),
            typed(size),
            "none",
            hint="The percent or the amount. For a gift or points, what they cost you.",
        ),
        Choice(
            "on",
            "Applies to",
            [("the whole order", ""), *((f"a {kind}", kind.value) for kind in Kind)],
            offer.goods.kind if offer.goods else "",
        ),
        Entry(
            "goods",
            "Its name",
            entry.detail,
            offer.goods.name if offer.goods else "",
            "none",
            hint="The product, brand or category, as your orders name it.",
        ),
        amount("min_spend", "Minimum spend", "The least order that earns the reward."),
        Entry(
            "code",
            "Code",
            entry.detail,
            offer.code,
            "none",
            hint="The discount code. It goes on the list.",
        ),
        percent_entry(
            "use",
            "Code use",
            offer.use,
            hint="How many of those who would have ordered anyway still take the reward.",
        ),
        percent_entry(
            "lift",
            "Lift",
            offer.lift,
            blank="default",
            hint="The rise in the odds of ordering. By default 30%, and more with a discount.",
        ),
        amount("setup", "Set-up cost", "A one-off cost, such as design."),
        Entry(
            "price_breaks",
            "Price breaks",
            entry.price_breaks,
            " ".join(f"{least}={typed(price)}" for least, price in offer.price_breaks),
            "none",
            hint=restyled("From so many contacts, the price of each: 1000=0.70 5000=0.55."),
        ),
        number(
            "min_contacts",
            "Minimum run",
            offer.min_contacts or None,
            "The fewest that the printer will take.",
        ),
        number("max_contacts", "Most contacts", offer.max_contacts, "The most to send it to."),
    ]
