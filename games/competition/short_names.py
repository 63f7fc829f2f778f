"""Names fit for the public, since members may be children: a first name and an initial."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, takewhile

from games.names import fold

_PARTICLES = re.compile(r"^(?:de la |de l['’]|d['’]|(?:de|du|des|van|von|der|den) )+(?=\w)", re.IGNORECASE)


def short_names(names: Sequence[str]) -> list[str]:
    """With more letters where two would look alike. Namesakes keep their initial, and are numbered."""
    parts = [_first_and_last(name) for name in names]
    letters = _letters_needed(parts)
    shown = [_shorten(first, last, letters[fold(first), fold(last)]) for first, last in parts]
    alike: defaultdict[str, list[int]] = defaultdict(list)
    for index, name in enumerate(shown):
        alike[fold(name)].append(index)
    for group in alike.values():
        for count, index in enumerate(group if len(group) > 1 else (), 1):
            shown[index] += f" ({count})"
    return shown


def _first_and_last(name: str) -> tuple[str, str]:
    words = name.split()
    before, comma, after = name.partition(",")
    if comma and after.split():
        words = [*after.split(), *before.split()]
    # French lists put the family name first, in capitals: "DUPONT Léa".
    first = next((index for index, word in enumerate(words) if not word.isupper()), 0)
    if first == 1 and sum(letter.isalpha() for letter in words[0]) <= 2:
        first = 0  # initials, as in "JB Dupont"
    # A particle makes a poor initial: "de la Motte" is "M.", and so is any other before a capital.
    last = _PARTICLES.sub("", " ".join(words[:first] + words[first + 1 :]))
    return words[first], last[next((index for index, letter in enumerate(last) if letter.isupper()), 0) :]


def _letters_needed(parts: Sequence[tuple[str, str]]) -> dict[tuple[str, str], int]:
    keys = sorted({(fold(first), fold(last)) for first, last in parts})
    needed = dict.fromkeys(keys, 1)
    for one, other in pairwise(keys):
        if one[0] == other[0]:
            alike = takewhile(lambda pair: pair[0] == pair[1], zip(one[1], other[1], strict=False))
            apart = len(list(alike)) + 1
            needed[one], needed[other] = max(needed[one], apart), apart
    return needed


def _shorten(first: str, last: str, letters: int) -> str:
    cuts = (cut for cut in range(1, len(last)) if len(fold(last[:cut])) >= letters)
    cut = next(cuts, None)
    return f"{first} {last}".strip() if cut is None else f"{first} {last[:cut]}."
