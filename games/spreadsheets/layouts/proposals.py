"""The columns that could give what a header lacks, the likeliest first."""

import re
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.rules.seating import MIN_PLAYERS, TABLE_SIZES
from games.spreadsheets.layouts.column_roles import ANSWERED, NAME_ROLES, Role
from games.spreadsheets.layouts.contents import are_hearts, are_names, could_be
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.notes import Choice

_MOST_OFFERED = 12
Samples = dict[int, list[str]]


def proposals_for(header: Layout, role: str) -> list[Choice]:
    samples = dict(sorted(header.samples().items()))
    free = {column: cells for column, cells in samples.items() if _is_free(header, column)}
    # With no column that fits, each is offered: its cells' errors then say what to mend.
    fitting = [column for column, cells in free.items() if could_be(role, cells)] or list(free)
    fitting.sort(key=lambda column: -len(set(free[column])))
    single = [
        header.choice(_label(header, column, free), {column: role}) for column in fitting[:_MOST_OFFERED]
    ]
    if Role.HEARTS not in header.wanted or role == "date":
        return single
    if seats := list(_seats(header, samples, free)):
        return [*seats, *single]
    if role == "player":
        across = list(_players_across(header, free))
        has_names = any(are_names(cells) and len(set(cells)) >= MIN_PLAYERS for cells in free.values())
        return [*single, *across] if has_names else [*across, *single]
    series = series_in(header, [column for column in fitting[:_MOST_OFFERED] if are_hearts(free[column])])
    readings = [(_("A game in each: %(columns)s"), "hearts"), (_("A round in each: %(columns)s"), "round")]
    return [*(series_choice(header, columns, *each) for columns in series for each in readings), *single]


def series_in(header: Layout, columns: Sequence[int]) -> list[list[int]]:
    """Groups of columns whose headers differ only by a number: "Runde 1", "Runde 2"."""
    groups = (_alike(header, column) for column in columns if "#" in _pattern(header, column))
    return list(map(list, dict.fromkeys(tuple(group) for group in groups if len(group) > 1)))


def _alike(header: Layout, column: int) -> list[int]:
    """With those that are still empty, so that the week they are filled needs no answer."""
    pattern = _pattern(header, column)
    return [other for other in header.row.cells if _pattern(header, other) == pattern][:_MOST_OFFERED]


def _pattern(header: Layout, column: int) -> str:
    return re.sub(r"\d+", "#", header.row.cells.get(column, ""))


def series_choice(header: Layout, columns: list[int], label: str, role: str) -> Choice:
    roles = {column: f"{role} {nth}" for nth, column in enumerate(columns, 1)}
    return header.choice(label % {"columns": _names(header, columns)}, roles)


def _is_free(header: Layout, column: int) -> bool:
    meaning = header.meanings.get(column)
    return (
        not meaning
        or meaning.key is Role.IGNORED
        or (meaning.key is Role.OWN_HEARTS and meaning.rank != ANSWERED)
    )


def _seats(header: Layout, samples: Samples, free: Samples) -> Iterator[Choice]:
    """A row for each table: as many columns of scores as of names, under any headers."""
    scores = [
        column
        for column, cells in samples.items()
        if (header.meanings[column].key is Role.HEARTS if column not in free else are_hearts(cells))
    ]
    names = [
        column
        for column, cells in samples.items()
        if (header.meanings[column].key in NAME_ROLES if column not in free else are_names(cells))
    ]
    beside = ([(n, n + step) for n in names if n + step in scores] for step in (1, -1))
    # Or all the names, then all the scores.
    seats = max(
        [*beside, list(zip(names, [s for s in scores if s > max(names, default=0)], strict=False))], key=len
    )
    if len(seats) in TABLE_SIZES:
        seats = max(seats, list(zip(*(_alike(header, column) for column in seats[0]), strict=False)), key=len)
        roles: dict[int, str] = {}
        for nth, (name, score) in enumerate(seats, 1):
            roles |= {name: f"player {nth}", score: f"hearts {nth}"}
        label = _("A player in each: %(columns)s") % {
            "columns": _names(header, [name for name, _score in seats])
        }
        yield header.choice(label, roles)


def _players_across(header: Layout, free: Samples) -> Iterator[Choice]:
    players = [column for column, cells in free.items() if column in header.row.cells and are_hearts(cells)]
    if len(players) >= MIN_PLAYERS:
        label = _("These are the players: %(columns)s") % {"columns": _names(header, players)}
        yield header.choice(label, dict.fromkeys(players, "own hearts"))


def _label(header: Layout, column: int, samples: Samples) -> str:
    name = header.names.of(column)
    return name[:60] if name == header.row.cells.get(column) else f"{name} ({samples[column][0][:20]}…)"


def _names(header: Layout, columns: Sequence[int]) -> str:
    return ", ".join(header.names.of(column)[:30] for column in columns[:_MOST_OFFERED])
