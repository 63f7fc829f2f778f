"""People's names: which are acceptable, and the key on which they are searched and sorted."""

import re
import unicodedata
from functools import lru_cache

MAX_NAME_LENGTH = 40
ERASED_NAME = "Anonymous"  # as stored; whoever shows it translates it

_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_CONTROL_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
# Unicode files these as letters or symbols, but they show nothing.
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
# Letters that Unicode doesn't split into a base and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ʼ": " "}
)
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")


def has_control_characters(text: str) -> bool:
    return any(c in _DIRECTION_CONTROLS or unicodedata.category(c) in _CONTROL_CATEGORIES for c in text)


def is_invisible(text: str) -> bool:
    return all(c in _BLANK_LETTERS or unicodedata.category(c)[0] in "ZM" or _is_format(c) for c in text)


def fold(text: str) -> str:
    """Lower case, with no accents or ligatures, and one space for any run of punctuation or spaces."""
    plain = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_PLAIN_LETTERS)
    return " ".join("".join(map(_without_punctuation, plain)).split())


@lru_cache(maxsize=1024)
def _without_punctuation(character: str) -> str:
    return "" if _is_format(character) else " " if unicodedata.category(character)[0] == "P" else character


def _is_format(character: str) -> bool:
    return unicodedata.category(character) == "Cf"
