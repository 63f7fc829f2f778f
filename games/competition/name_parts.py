"""Which words of a name are the first name, which are the surname, and how sure that is."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.names import fold

_LEADING_WORDS = frozenset(
    {"de", "du", "des", "la", "le", "van", "von", "der", "den", "el", "al", "ben", "da", "di"}
)
_TWO_LETTER_SURNAME = re.compile("[^aeiou][aeiouy]|ng")


class NameOrder(StrEnum):
    TOLD = "told"  # by two fields, a header, capitals, a comma or an organiser
    ASSUMED = "assumed"  # nothing gave the order, so the first name is taken to come first
    DOUBTFUL = "doubtful"  # as ASSUMED, but so unsure that the public sees only initials


class NameParts(NamedTuple):
    first_name: str
    last_name: str
    name_order: NameOrder = NameOrder.TOLD


def read_name(name: str, surname: str = "") -> NameParts:
    """Split a name. The first name comes first, unless `surname`, a comma or capitals say otherwise."""
    given, family = _words(name), []
    for word in map(fold, _words(surname)):
        if found := next((own for own in given if fold(own) == word), None):
            given.remove(found)
            family.append(found)
    before, _comma, after = name.partition(",")
    if family:
        return _parts(given, family)
    if before.split() and after.split():
        return _parts(_words(after), before.split())
    return _read_capitals(given or name.split())


def in_order(name: str, *, surname_first: bool, known: NameParts | None = None) -> NameParts:
    """Split a name in the order that an organiser gave. With no other sign, a first name is one word."""
    if known and is_surname_first(name, known) == surname_first:
        return known._replace(name_order=NameOrder.TOLD)
    read, words = read_name(name), _words(name) or name.split()
    if read.name_order is NameOrder.TOLD:
        is_so = is_surname_first(name, read) == surname_first
        return read if is_so else NameParts(read.last_name, read.first_name)
    if not surname_first:
        return _parts(words[:1], words[1:])
    return _parts(words[-1:], words[:-1]) if words[1:] else _parts([], words)


def is_surname_first(name: str, parts: NameParts) -> bool:
    words, family = _words(name), parts.last_name.split()
    return bool(family) and words[: len(family)] == family and words != [*parts.first_name.split(), *family]


def is_made_of(name: str, *parts: str) -> bool:
    """Whether these parts have exactly the words of `name`, whatever their order, case and accents."""
    return sorted(fold(name).split()) == sorted(fold(" ".join(parts)).split())


def share_of_surnames_first(names: Sequence[tuple[str, NameParts]]) -> float:
    """The share of names written surname first, among those that have both parts."""
    whole = [is_surname_first(name, parts) for name, parts in names if parts.first_name and parts.last_name]
    return sum(whole) / len(whole) if whole else 0


def _read_capitals(words: list[str]) -> NameParts:
    """French lists put the family name first, in capitals: "DUPONT Léa", "de GAULLE Anne", "McBRIDE Tom"."""
    leading = [word.lower() in _LEADING_WORDS and not word.isupper() for word in words]
    start = leading.index(False) if False in leading else 0
    end = next((index for index in range(start, len(words)) if not _is_capitals(words[index])), start)
    order = NameOrder.ASSUMED
    if end == 1 and len(letters := fold(words[0]).replace(" ", "")) <= 2:
        if not words[0].isalpha() or len(letters) < 2 or not re.search("[aeiouy]|ng", letters):
            return _parts(words[:1], words[1:], order)  # initials: "JB Dupont", "J.-A. Dupont"
        if not _TWO_LETTER_SURNAME.fullmatch(letters):
            return _parts(words[:1], words[1:], NameOrder.DOUBTFUL)  # "AJ Dupont" or "OH Mina"
    if end > start:
        return _parts(words[end:], words[:end])
    if words[1:] and _is_long_capitals(words[0]):
        order = NameOrder.DOUBTFUL  # "MERCIER PAUL": lists all in capitals often start with the surname
    elif words[1:] and _is_long_capitals(words[-1]):
        order = NameOrder.TOLD
    return _parts(words[:1], words[1:], order)


def _is_capitals(word: str) -> bool:
    return word.isupper() or (len(word) > 3 and word[-3:].isalpha() and word[-3:].isupper())


def _is_long_capitals(word: str) -> bool:
    """Whether the word is in capitals and too long to be initials, such as "JB"."""
    letters = fold(word).replace(" ", "")
    is_short_word = len(letters) == 2 and word.isalpha() and bool(re.search("[aeiouy]|ng", letters))
    return _is_capitals(word) and (len(letters) > 2 or is_short_word)


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _parts(given: list[str], family: list[str], order: NameOrder = NameOrder.TOLD) -> NameParts:
    return NameParts(" ".join(given), " ".join(family), order)
