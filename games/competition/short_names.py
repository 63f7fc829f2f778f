"""Names fit for the public, since members may be children: a first name and an initial."""

import re
from collections import Counter
from collections.abc import Sequence

from games.names import fold

_PARTICLES = re.compile(r"^(?:de la |de l['’]|d['’]|(?:de|du|des|van|von|der|den) )+(?=\w)", re.IGNORECASE)
_LEADING_WORDS = frozenset(
    {"de", "du", "des", "la", "le", "van", "von", "der", "den", "el", "al", "ben", "da", "di"}
)
_TWO_LETTER_SURNAME = re.compile("[^aeiou][aeiouy]|ng")


def short_names(names: Sequence[str], surnames: Sequence[str] = ()) -> list[str]:
    """With a second letter where that tells two apart, and never a whole family name. Others are numbered.

    `surnames` gives, for each name, the words of it that are known to be the family name, if any.
    """
    parts = [first_and_last(*pair) for pair in zip(names, surnames or [""] * len(names), strict=True)]
    initials, longer = ([_shorten(*part, letters) for part in parts] for letters in (1, 2))
    bearers, bearers_of_longer = Counter(map(fold, initials)), Counter(map(fold, longer))
    return numbered(
        [
            long if bearers[fold(short)] > 1 and bearers_of_longer[fold(long)] == 1 else short
            for short, long in zip(initials, longer, strict=True)
        ]
    )


def numbered(names: Sequence[str]) -> list[str]:
    """Those that read alike get (1), (2) and so on, in the order given."""
    bearers, met = Counter(map(fold, names)), Counter[str]()
    shown = []
    for name in names:
        met[key := fold(name)] += 1
        shown.append(f"{name} ({met[key]})" if bearers[key] > 1 else name)
    return shown


def first_and_last(name: str, surname: str = "") -> tuple[str, str]:
    """The first name comes first, unless `surname`, a comma or capitals say otherwise."""
    before, comma, after = name.partition(",")
    if family := surname.replace(",", " ").split():
        given = name.replace(",", " ").split()
        for word in filter(given.__contains__, family):
            given.remove(word)
    elif comma and after.split():
        given, family = after.split(), before.split()
    else:
        given, family = _split_by_capitals(name.split())
    # A particle makes a poor initial: "de la Motte" is "M.", and so is any other before a capital.
    last = _PARTICLES.sub("", " ".join(family))
    start = next((index for index, letter in enumerate(last) if letter.isupper()), 0)
    return given[0] if given else "", last[start:]


def _split_by_capitals(words: list[str]) -> tuple[list[str], list[str]]:
    """French lists put the family name first, in capitals: "DUPONT Léa", "de GAULLE Anne", "McBRIDE Tom"."""
    leading = [word.lower() in _LEADING_WORDS and not word.isupper() for word in words]
    start = leading.index(False) if False in leading else 0
    end = next((index for index in range(start, len(words)) if not _is_capitals(words[index])), start)
    if end == 1 and len(letters := fold(words[0]).replace(" ", "")) <= 2:
        if not words[0].isalpha() or len(letters) < 2 or not re.search("[aeiouy]|ng", letters):
            return words[:1], words[1:]  # initials: "JB Dupont", "J.-A. Dupont"
        if not _TWO_LETTER_SURNAME.fullmatch(letters):
            return [f"{words[0][0]}."], words[1:]  # "AJ Dupont" or "OH Mina": either word may be the surname
    return (words[end:], words[:end]) if end > start else (words[:1], words[1:])


def _is_capitals(word: str) -> bool:
    return word.isupper() or (len(word) > 3 and word[-3:].isalpha() and word[-3:].isupper())


def _shorten(first: str, last: str, letters: int) -> str:
    if len(last) <= 1:
        return f"{first} {last}".strip()  # none, or an initial already
    is_more_than_two_letters = len(last) > 2 and last[:3].isalpha()
    return f"{first} {last[: letters if is_more_than_two_letters else 1]}.".strip()
