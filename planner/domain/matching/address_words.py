"""The words of English, French, German and Dutch addresses, without case or accents."""

FLOORS = {
    "ground": "g", "first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5",
    "sixth": "6", "seventh": "7", "eighth": "8", "ninth": "9", "tenth": "10",
}  # fmt: skip
NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}

_TYPES = {
    "street": "st", "road": "rd", "avenue": "ave", "av": "ave", "lane": "ln", "drive": "dr",
    "boulevard": "blvd", "bd": "blvd", "boul": "blvd", "bld": "blvd", "court": "ct", "crt": "ct",
    "place": "pl", "square": "sq", "terrace": "ter", "terr": "ter", "tce": "ter", "circle": "cir",
    "parkway": "pkwy", "pky": "pkwy", "trail": "trl", "crescent": "cres", "cr": "cres",
    "close": "cl", "gardens": "gdns", "grove": "gr", "grv": "gr", "alley": "aly", "plaza": "plz",
    "way": "wy", "parade": "pde", "circuit": "cct", "esplanade": "esp", "crossing": "xing",
    "cove": "cv",
}  # fmt: skip
STREET_TYPES = sorted({*_TYPES, *_TYPES.values()})

SHORT = _TYPES | FLOORS | NUMBERS | {
    "ground": "ground", "saint": "st", "sankt": "st", "sint": "st", "sainte": "ste",
    "highway": "hwy", "expressway": "expy", "freeway": "fwy", "turnpike": "tpke", "route": "rte",
    "rt": "rte", "mount": "mt", "mountain": "mtn", "fort": "ft", "point": "pt", "heights": "hts",
    "center": "ctr", "centre": "ctr", "creek": "crk", "ridge": "rdg", "park": "pk", "county": "co",
    "house": "hse", "cottage": "cott", "building": "bldg", "floor": "fl", "basement": "bsmt",
    "north": "n", "south": "s", "east": "e", "west": "w", "nth": "n", "sth": "s",
    "northeast": "ne", "northwest": "nw", "southeast": "se", "southwest": "sw",
    "nord": "n", "sud": "s", "est": "e", "ouest": "o",
    "rue": "r", "chemin": "ch", "che": "ch", "impasse": "imp", "all": "allee", "faubourg": "fbg",
    "fg": "fbg", "residence": "res", "general": "gen", "gal": "gen", "docteur": "dr",
    "doktor": "dr", "doctor": "dr", "burgemeester": "burg", "huis": "hs",
}  # fmt: skip

UNIT_KINDS = {
    **dict.fromkeys(
        ("apartment", "appartement", "appart", "appt", "apt", "app", "flat", "flt"), ""
    ),
    **dict.fromkeys(("unit", "unite", "suite", "ste", "wohnung", "whg"), ""),
    **dict.fromkeys(("room", "rm", "zimmer"), "room"),
    **dict.fromkeys(("floor", "fl", "level", "lvl", "etage"), "floor"),
    **dict.fromkeys(("building", "bldg", "block", "blk", "batiment", "bat"), "building"),
    **dict.fromkeys(("escalier", "esc"), "stair"),
    **dict.fromkeys(("space", "spc", "lot"), "lot"),
    "box": "box",
}
"""Room 1 of flat 2 is not room 2 of flat 1, so each word has its kind; "" is the flat itself."""

TOWN_PREFIXES = frozenset({"saint", "st", "sainte", "ste", "sankt", "le", "la", "les", "l", "bad"})
LOCAL_NAMES = {
    "munich": "munchen", "cologne": "koln", "nuremberg": "nurnberg", "hanover": "hannover",
    "vienna": "wien", "geneva": "geneve", "brussels": "bruxelles",
}  # fmt: skip
