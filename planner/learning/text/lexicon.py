"""Praise and blame by VADER's word list and rules (Hutto and Gilbert, 2014)."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from vaderSentiment.vaderSentiment import NEGATE, SentimentIntensityAnalyzer

from planner.common.arrays import Floats
from planner.learning.text.terms import Words

# Shop words that VADER lacks, on its scale of −4 to 4. The ratings are model-labelled.
_RATED = {
    -2.5: """rubbish junk garbage trash faulty defective unusable unacceptable appalling atrocious
        abysmal shoddy mouldy moldy inedible ripoff counterfeit dodgy malfunctioning""",
    -1.5: """late overdue delayed refund refunded overpriced overcharged flimsy cracked dented torn
        ripped leaked leaking leaks stale soggy bland slow unhelpful unreliable unresponsive
        incorrect mediocre crashes crashed crashing undelivered scratched stained expired""",
    1.5: """speedy prompt promptly reliable sturdy durable affordable tasty bargain courteous
        comfy""",
    2.5: "flawless exceptional phenomenal impeccable stunning superbly",
}
_SHOP_WORDS = {word: rating for rating, words in _RATED.items() for word in words.split()}
# Their official names, such as “pouting face”, hide what they mean.
_EMOJI = {
    "👍": "good",
    "👌": "good",
    "👎": "bad",
    "😡": "angry",
    "🤬": "angry",
    "❤": "love",
    "😍": "love",
}

NEGATED = "¬"
_NEGATIONS = frozenset({"no", "hardly", "barely", *(word.replace("'", "") for word in NEGATE)})
_REACH = 4
# The rules take time by the square of a text's length.
_RULED_CHARACTERS = 1500


@cache
def _vader(for_shops: bool) -> Any:
    # Its constructor reads these lists with `codecs.open`, which Python 3.14 deprecates.
    rules = object.__new__(SentimentIntensityAnalyzer)
    lists = files("vaderSentiment")
    rules.lexicon_full_filepath = (lists / "vader_lexicon.txt").read_text("utf-8")
    rules.emoji_full_filepath = (lists / "emoji_utf8_lexicon.txt").read_text("utf-8")
    rules.lexicon, rules.emojis = rules.make_lex_dict(), rules.make_emoji_dict()
    if for_shops:
        rules.lexicon = _SHOP_WORDS | rules.lexicon
        rules.emojis |= _EMOJI
    return rules


def valences(for_shops: bool = True) -> Mapping[str, float]:
    listed: dict[str, float] = _vader(for_shops).lexicon
    return listed


def with_emoji_named(text: str) -> str:
    if text.isascii():
        return text
    names = _vader(True).emojis
    return "".join(f" {names[sign]} " if sign in names else sign for sign in text)


def with_negation(words: Words) -> list[str]:
    """The words that follow a “not”, up to the clause's end, are marked as other words."""
    marked, reach = [], 0
    for word in words:
        if word == "but" or not word.isalnum():
            reach = 0
        marked.append(NEGATED + word if reach else word)
        reach = _REACH if word in _NEGATIONS else max(0, reach - 1)
    return marked


def tones(texts: Sequence[Words], listed: Mapping[str, float]) -> Floats:
    """For texts `with_negation`: praise, blame, negated praise, negated blame, negations."""
    rows = []
    for words in texts:
        sums = [0.0] * 5
        for word in words:
            if valence := listed.get(word.removeprefix(NEGATED)):
                sums[(valence < 0) + 2 * word.startswith(NEGATED)] += abs(valence) / 2
            sums[4] += word in _NEGATIONS
        rows.append([total / (len(words) + 4) ** 0.5 for total in sums])
    return np.array(rows).reshape(-1, 5)


def vader_scores(texts: Sequence[str]) -> Floats:
    """VADER's own negative, positive and compound scores."""
    scores = (_vader(True).polarity_scores(text[:_RULED_CHARACTERS]) for text in texts)
    return np.array([[s["neg"], s["pos"], s["compound"]] for s in scores]).reshape(-1, 3)


def by_valence(words: Words) -> list[str]:
    """Listed words give way to their rating, so that “so lovely” teaches “so superb” too."""
    listed = valences()

    def rated(word: str) -> str:
        valence = round(listed.get(word.removeprefix(NEGATED), 0))
        return f"{NEGATED * word.startswith(NEGATED)}<{valence}>" if valence else word

    return list(map(rated, words))
