"""When two spellings are one name, and when they only come near."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from games.names import fold

Owner = TypeVar("Owner")

_LONGEST = 200  # far more than a member's name may have
_MOST_WORDS_REORDERED = 7
# Close comparison of every pair would grow with the square of the club, so it stops after this many.
_COMPARISONS = 10_000_000
_QUOTE_MARKS = str.maketrans(dict.fromkeys("`´′", " "))


def words_of(name: str) -> tuple[str, ...]:
    return tuple(fold(name[:_LONGEST].translate(_QUOTE_MARKS)).split()) or (name[:_LONGEST],)


@lru_cache(maxsize=4096)
def spelling_key(name: str) -> str:
    return " ".join(sorted(words_of(name)))


def is_same_name(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whatever the word order and the spacing: "TEMOIN JeanLuc" is "Jean-Luc Témoin"."""
    return sorted(one) == sorted(other) or _spells(one, "".join(other)) or _spells(other, "".join(one))


def _spells(words: Sequence[str], text: str) -> bool:
    if len(words) > _MOST_WORDS_REORDERED or len(words) < 2:
        return "".join(words) == text
    return any(
        text.startswith(word) and _spells([*words[:index], *words[index + 1 :]], text[len(word) :])
        for index, word in enumerate(words)
    )


class NameIndex(Generic[Owner]):
    def __init__(self) -> None:
        self._by_letters: dict[str, list[tuple[tuple[str, ...], Owner]]] = {}
        self._texts: dict[str, Owner] = {}  # each name run together, as written and with its words sorted
        self._shortened: dict[str, Owner] = {}
        self._comparisons_left = _COMPARISONS

    def add(self, name: str, owner: Owner) -> None:
        words = words_of(name)
        self._by_letters.setdefault(_letters(words), []).append((words, owner))
        self._texts |= {"".join(words): owner, _in_order(words): owner}
        self._shortened |= dict.fromkeys(_shortenings(words), owner)

    def same(self, name: str) -> list[Owner]:
        words = words_of(name)
        anagrams = self._by_letters.get(_letters(words), [])
        return list(dict.fromkeys(owner for other, owner in anagrams if is_same_name(words, other)))

    def near(self, name: str, *, likeness: float) -> list[Owner]:
        words = words_of(name)
        found = [self._shortened.get(_in_order(words)), *map(self._texts.get, _shortenings(words))]
        self._comparisons_left -= len(self._texts)
        others = list(self._texts) if self._comparisons_left > 0 else []
        for text in dict.fromkeys(["".join(words), _in_order(words)]):
            close = process.extract(text, others, scorer=fuzz.ratio, score_cutoff=100 * likeness)
            found += [self._texts[other] for other, _score, _index in close]
        return [owner for owner in dict.fromkeys(found) if owner is not None]


def differ_only_in_digits(one: str, other: str) -> bool:
    return re.sub(r"\d", "", one) == re.sub(r"\d", "", other)


def _letters(words: Sequence[str]) -> str:
    return " ".join(sorted(re.findall(r"\d+|\D", " ".join(words)))).strip()


def _in_order(words: Sequence[str]) -> str:
    return "".join(sorted(words))


def _shortenings(words: Sequence[str]) -> Iterator[str]:
    """For "Léa Exemple": "Léa", "Exemple", "Léa E." and "L. Exemple"."""
    for index, word in enumerate(words if 1 < len(words) <= _MOST_WORDS_REORDERED else ()):
        others = [*words[:index], *words[index + 1 :]]
        yield _in_order(others)
        yield _in_order([*others, word[0]])
