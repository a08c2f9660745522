"""Countries as shops write them: by code, in English or in their own language."""

from functools import lru_cache

from planner.common.matching import folded

# The code, the name that the post reads, and other spellings.
_TABLE = """
AE,United Arab Emirates,UAE; AR,Argentina; AT,Austria,AUT,Österreich; AU,Australia,AUS;
BE,Belgium,BEL,België,Belgique; BG,Bulgaria; BR,Brazil,Brasil; CA,Canada,CAN;
CH,Switzerland,CHE,Schweiz,Suisse; CL,Chile; CN,China; CO,Colombia; CY,Cyprus;
CZ,Czechia,Czech Republic; DE,Germany,DEU,Deutschland; DK,Denmark,DNK,Danmark; EE,Estonia;
ES,Spain,ESP,España; FI,Finland,FIN,Suomi; FR,France,FRA;
GB,United Kingdom,GBR,UK,Great Britain,England,Scotland,Wales,Northern Ireland;
GG,Guernsey; GR,Greece; HK,Hong Kong; HR,Croatia; HU,Hungary; ID,Indonesia; IE,Ireland,IRL,Éire;
IL,Israel; IM,Isle of Man; IN,India; IS,Iceland; IT,Italy,ITA,Italia; JE,Jersey; JP,Japan,JPN;
KR,South Korea; LI,Liechtenstein; LT,Lithuania; LU,Luxembourg; LV,Latvia; MC,Monaco; MT,Malta;
MX,Mexico,MEX; MY,Malaysia; NL,Netherlands,NLD,The Netherlands,Nederland,Holland;
NO,Norway,NOR,Norge; NZ,New Zealand,NZL; PH,Philippines; PL,Poland,POL,Polska; PR,Puerto Rico;
PT,Portugal,PRT; RO,Romania; RS,Serbia; RU,Russia; SA,Saudi Arabia; SE,Sweden,SWE,Sverige;
SG,Singapore; SI,Slovenia; SK,Slovakia; TH,Thailand; TR,Türkiye,Turkey; TW,Taiwan; UA,Ukraine;
US,United States,USA,United States of America; VN,Vietnam; ZA,South Africa
"""


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, folded(text)))


_ROWS = [row.strip().split(",") for row in _TABLE.split(";")]
_CODES = {_letters(spelling): row[0] for row in _ROWS for spelling in row}
_NAMES = {row[0]: row[1] for row in _ROWS}


@lru_cache(maxsize=1000)
def country_code(written: str) -> str:
    """An unknown country stands for itself, in capitals."""
    return _CODES.get(_letters(written), written.strip().upper())


def country_name(code: str) -> str:
    return _NAMES.get(code, code).upper()
