"""The columns that could give what a header lacks, the likeliest first."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.rules.seating import MIN_PLAYERS, TABLE_SIZES
from games.spreadsheets.answers import role_label
from games.spreadsheets.layouts.column_roles import ANSWERED, NAME_ROLES, Role
from games.spreadsheets.layouts.contents import are_hearts, are_names, are_rounds, could_be, likelihood
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.notes import Choice

_MOST_OFFERED = 12
Samples = dict[int, list[str]]


def proposals_for(header: Layout, role: str) -> list[Choice]:
    samples = dict(sorted(header.samples().items()))
    free = {column: cells for column, cells in samples.items() if _is_free(header, column)}
    # With no column that fits, each is offered: its cells' errors then say what to mend.
    fitting = [column for column, cells in free.items() if could_be(role, cells)] or list(free)
    fitting = sorted(fitting, key=lambda column: likelihood(role, free[column]), reverse=True)[:_MOST_OFFERED]
    single = [header.choice(_label(header, column, free), {column: role}) for column in fitting]
    if Role.HEARTS not in header.wanted or role == "date":
        return single
    if seats := list(_seats(header, samples, free)):
        return [*seats, *single]
    named = {header.columns[each][0] for each in header.name_roles}  # "Last" may be a player
    unsure = {c: cells for c, cells in samples.items() if c in free or c in named}
    scored = [
        c
        for c, cells in unsure.items()
        if header.row.cells.get(c) == header.names.of(c) and are_hearts(cells)
    ]
    if role == "player" or (named and named.issubset(scored)):
        label = _("These are the players: %(columns)s") % {"columns": _names(header, scored)}
        across = [header.choice(label, dict.fromkeys(scored, "own hearts"))] * (len(scored) >= MIN_PLAYERS)
        has_names = any(are_names(cells) and len(set(cells)) >= MIN_PLAYERS for cells in free.values())
        return [*single, *across] if has_names else [*across, *single]
    series = [
        choice_for(header, columns, each)
        for column in fitting
        if (columns := header.siblings(column))[1:] and are_hearts(free[column])
        for each in series_of_hearts([cell for c in columns for cell in free.get(c, ())])
    ]
    return [*dict.fromkeys(series), *single]


def series_of_hearts(cells: Sequence[str]) -> list[str]:
    return ["round #", "hearts #"] if are_rounds(cells) else ["hearts #", "round #"]


def choice_for(header: Layout, columns: Sequence[int], role: str) -> Choice:
    """ "hearts #" numbers the columns, from the first game or seat that has no hearts yet."""
    if not role.endswith("#"):
        return header.choice(role_label(role), dict.fromkeys(columns, role))
    word = role.removesuffix(" #")
    roles = {c: f"{word} {nth}" for nth, c in enumerate(columns, header.next_of(Role(word)))}
    labels = {
        "hearts": _("A game in each: %(columns)s"),
        "round": _("A round in each: %(columns)s"),
        "table": _("Each game's table: %(columns)s"),
    }
    if word not in labels or not columns[1:] or header.is_a_row_a_table:
        return header.choice(", ".join(map(role_label, roles.values())), roles)
    return header.choice(labels[word] % {"columns": _names(header, columns)}, roles)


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
        # With the seats that are still empty, so that the week they are filled needs no answer.
        seats = max(seats, list(zip(*map(header.siblings, seats[0]), strict=False)), key=len)
        roles: dict[int, str] = {}
        for nth, (name, score) in enumerate(seats, 1):
            roles |= {name: f"player {nth}", score: f"hearts {nth}"}
        label = _("A player in each: %(columns)s") % {
            "columns": _names(header, [name for name, _score in seats])
        }
        yield header.choice(label, roles)


def _label(header: Layout, column: int, samples: Samples) -> str:
    name = header.names.of(column)
    return name[:60] if name == header.row.cells.get(column) else f"{name} ({samples[column][0][:20]}…)"


def _names(header: Layout, columns: Sequence[int]) -> str:
    return ", ".join(header.names.of(column)[:30] for column in columns[:_MOST_OFFERED])
