"""Names fit for the public, since members may be children: a first name and an initial."""

import re
from collections import Counter
from collections.abc import Sequence

from games.competition.name_parts import NameOrder, NameParts
from games.names import fold

_PARTICLES = re.compile(r"^(?:de la |de l['’]|d['’]|(?:de|du|des|van|von|der|den) )+(?=\w)", re.IGNORECASE)


def short_names(names: Sequence[NameParts]) -> list[str]:
    """First name and initial, with a second letter or else a number to tell two apart. Never a surname."""
    initials, longer = ([short_name(parts, letters) for parts in names] for letters in (1, 2))
    bearers, bearers_of_longer = Counter(map(fold, initials)), Counter(map(fold, longer))
    return numbered(
        [
            long if bearers[fold(short)] > 1 and bearers_of_longer[fold(long)] == 1 else short
            for short, long in zip(initials, longer, strict=True)
        ]
    )


def numbered(names: Sequence[str]) -> list[str]:
    """Names that read alike get (1), (2) and so on, in the order given."""
    bearers, met = Counter(map(fold, names)), Counter[str]()
    shown = []
    for name in names:
        met[key := fold(name)] += 1
        shown.append(f"{name} ({met[key]})" if bearers[key] > 1 else name)
    return shown


def short_name(parts: NameParts, letters: int = 1) -> str:
    first = parts.first_name.partition(" ")[0]
    # A particle makes a poor initial: "de la Motte" is "M.", and so is any other before a capital.
    last = _PARTICLES.sub("", parts.last_name)
    last = last[next((index for index, letter in enumerate(last) if letter.isupper()), 0) :]
    if parts.name_order is NameOrder.DOUBTFUL:
        return " ".join(f"{word[0]}." for word in (first, last) if word)
    if len(last) <= 1:
        return f"{first} {last}".strip()  # no surname, or only an initial
    is_more_than_two_letters = len(last) > 2 and last[:3].isalpha()
    return f"{first} {last[: letters if is_more_than_two_letters else 1]}.".strip()
