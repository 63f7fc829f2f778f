"""A name that the organiser is asked about, or has answered for, and the people that it may stand for."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Prefix

from games.spreadsheets.matching.person import Person
from games.spreadsheets.matching.spelling import words_of
from games.spreadsheets.notes import Note

_MOST_OFFERED = 6


class Doubt(NamedTuple):
    spelling: str
    near: list[Person]
    taken_for: Person | None = None  # None until it is answered
    note: Note | None = None  # the error or warning that an answer would settle
    may_be_new: bool = True
    is_remembered: bool = False


def candidates(doubt: Doubt, members: Iterable[Person], in_file: Collection[Person]) -> list[Person]:
    """A nickname is seldom near its name, so after near names come members whom the file doesn't name."""
    nickname = "".join(words_of(doubt.spelling))

    def likelihood(person: Person) -> float:
        words = words_of(person.name)
        start = max(Prefix.similarity(nickname, word) for word in words)
        is_initials = len(nickname) > 1 and "".join(word[0] for word in words).startswith(nickname)
        clues = 2 * is_initials + min(start, 3) * (start > 1) + 2 * (person not in in_file)
        return clues and clues + fuzz.partial_ratio(nickname, " ".join(words)) / 100

    scored = [(likelihood(person), person) for person in members] if doubt.may_be_new else []
    likely = [person for score, person in sorted(scored, key=lambda pair: -pair[0]) if score]
    return list(dict.fromkeys([*doubt.near, *likely]))[:_MOST_OFFERED]
