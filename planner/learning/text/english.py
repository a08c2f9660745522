"""Whether a text is English that the bundled model can read."""

import re
from collections.abc import Container

from planner.learning.text.terms import Words

_GRAMMAR = frozenset(
    """the and it this that with not very but are were have had has you my they of for is was i
    to be would will too at from our dont didnt doesnt""".split()  # noqa: SIM905
)
# Common words of the other languages in Latin letters, less those that English has too.
_FOREIGN = frozenset(
    """el la los las una es muy pero que por para con del lo se mi fue nada como bien mal bueno malo
    gracias de en un le les une est et pas je ne du ce très tres trop avec pour mais il merci bon
    der das und ist nicht sehr ich ein eine mit zu auf aber kein leider nie wieder danke alles
    schnell ware di che molto sono una ottimo grazie não nao muito um uma foi bom het een niet van
    heel zeer goed ik och är att inte det og ikke jeg er på jest się bardzo bir çok ve yang dan
    tidak sangat hai nahi bahut produit qualité producto produto calidad servicio produkt
    prodotto""".split()  # noqa: SIM905
)
_ENDING = re.compile(r"(?<=[a-z]{4})(?:s|ed|ing|ly)$")
_STRETCH = re.compile(r"([a-z])\1{2,}")
_SHORT = 2
_KNOWN_SHARE = 0.5


def is_english(words: Words, known: Container[str], opinions: Container[str]) -> bool:
    """Most of its letters are in `known` words, or the rest may be names of products."""
    spelt = [word for word in words if word.isalpha()]
    grammar = sum(word in _GRAMMAR and len(word) > _SHORT for word in spelt)
    foreign = sum(word in _FOREIGN for word in spelt)
    if foreign > grammar and 5 * foreign >= len(spelt):
        return False
    # Every language, and a cat on the keyboard, makes English words of one or two letters.
    longer = [word for word in spelt if len(word) > _SHORT or not word.isascii()]
    if not longer:
        return not {"ok", "no"}.isdisjoint(spelt)
    read = [word for word in longer if word in known or _ENDING.sub("", word) in known]
    share = sum(map(len, read)) / sum(map(len, longer))
    if foreign > grammar:
        return share > 1.5 * _KNOWN_SHARE
    opinion = all(map(str.isascii, longer)) and any(len(w) > 3 and w in opinions for w in read)
    half_read = 2 * len(read) >= len(longer) and (len(read) > 1 or opinion)
    held_together = half_read or 5 * grammar >= len(spelt)
    return share > _KNOWN_SHARE or (share > _KNOWN_SHARE / 2 and held_together)


def unstretched(word: str, known: Container[str]) -> str:
    """“Goooood” is “good”, and “looove” is “love”."""
    if not _STRETCH.search(word):
        return word
    shorter = (_STRETCH.sub(kept, word) for kept in (r"\1\1", r"\1"))
    return next((form for form in shorter if form in known), word)
