"""Layouts whose row holds several scores.

Each is one function. Given a header, it returns a view of it for each score that a row may hold, or nothing
if the header isn't of its kind. A view reads like a header with one player and one score, so that all
that follows knows only that long form. To add a layout, write its function and list it in `arrange`.
"""

import copy
from collections import Counter
from collections.abc import Mapping, Sequence

from games.names import fold
from games.rules.seating import MIN_PLAYERS
from games.spreadsheets.answers import header_key
from games.spreadsheets.layouts.column_roles import (
    LOOSE_RANK,
    NAME_ROLES,
    Key,
    Meaning,
    Role,
    is_idle,
    meaning_of,
)
from games.spreadsheets.layouts.contents import are_dates, are_names
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.totals_and_footnotes import has_sum_word
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.values.cells import is_absent, is_spreadsheet_error
from games.spreadsheets.values.dates import is_like_a_date

_MOST_PLAYERS_ACROSS = 1_000


def arrange(header: Layout) -> None:
    for layout in (a_row_a_table, games_across, players_across):
        if views := layout(header):
            _spread(header, views, is_a_row_a_table=layout is not games_across)
            return


def a_row_a_table(header: Layout) -> list[Layout]:
    """Joueur 1, Score 1, Joueur 2, Score 2…"""
    series: dict[Key, dict[int, int]] = {role: _series(header, role) for role in (*NAME_ROLES, Role.HEARTS)}
    if not header.name_roles and not any(series[role] for role in NAME_ROLES):
        series[Role.PLAYER] = _series(header, Role.GAME)  # P1, P2, P3
    is_numbered = any(role in header.numbered for role in NAME_ROLES)
    if not series[Role.HEARTS] or not any(len(series[role]) > 2 - is_numbered for role in NAME_ROLES):
        return []
    seats = sorted({seat for columns in series.values() for seat in columns})
    return [_view(header, {role: series[role].get(seat) for role in series}) for seat in seats]


def games_across(header: Layout) -> list[Layout]:
    """Joueur, Table P1, Cœurs P1, Table P2…, or Joueur, Table, Partie 1, Partie 2…"""
    tables, hearts = _series(header, Role.TABLE), _series(header, Role.HEARTS)
    is_by_game = bool(tables) or all(
        header.meanings[c].nth and header.meanings[c].rank <= 0 for c in hearts.values()
    )
    # By themselves, "Score 1" and "Score 2" may be rounds. "Partie 1" holds hearts where nothing else does.
    hearts = header.numbered.get(Role.GAME, {}) | (hearts if is_by_game else {})
    if tables and not hearts:
        hearts = {game: header.columns[game][0] for game in header.rounds if game in header}
    if (
        not header.name_roles
        or Role.GAME in header
        or len(hearts) < 1 + (Role.HEARTS in header or bool(header.rounds))
    ):
        return []
    return [
        _view(
            header,
            {Role.HEARTS: hearts.get(game), **({Role.TABLE: tables.get(game)} if tables else {})},
            fixed={Role.GAME: str(game)},
        )
        for game in sorted({*hearts, *tables})
    ]


def players_across(header: Layout) -> list[Layout]:
    """Date, Léa, Noé, Zoé…, with hearts under those who sat at the row's table."""
    has_hearts = Role.HEARTS in header and header.rank(Role.HEARTS) < LOOSE_RANK
    has_names = header.name_roles or header.numbered.keys() & set(NAME_ROLES)
    if has_names or header.rounds or has_hearts or len(header.row.cells) > _MOST_PLAYERS_ACROSS:
        return []
    named = [
        column
        for column, text in header.row.cells.items()
        if column not in header.meanings and _may_be_a_name(text)
    ]
    if len(named) + len(answered := header.columns.get(Role.OWN_HEARTS, [])) < MIN_PLAYERS:
        return []
    samples = header.samples()
    scored = [column for column in named if _holds_scores(samples.get(column, []))]
    if answered:  # a header that follows each player, such as "Cumul", is nobody's name
        scored = [c for c in scored if header.names.counts[header_key(header.row.cells[c])] < MIN_PLAYERS]
    players = sorted({*scored, *answered})
    if sum(column in samples for column in players) < MIN_PLAYERS:
        return []
    if not answered and not _are_players(header, scored, samples):
        return []
    header.meanings.update({column: Meaning(Role.OWN_HEARTS, 0) for column in scored})
    names = _without_labels([header.row.cells.get(column, "") for column in players], header)
    return [
        _view(header, {Role.HEARTS: column}, fixed={Role.PLAYER: name})
        for column, name in zip(players, names, strict=True)
    ]


def _are_players(header: Layout, scored: list[int], samples: Mapping[int, list[str]]) -> bool:
    """Not if headers repeat, if a row has one score, or if the cells name enough people for a table."""
    headers = {spelling_key(header.row.cells[column]) for column in scored}
    rows = max(map(len, samples.values()))
    if len(headers) < len(scored) or sum(len(samples.get(column, [])) for column in scored) < 2 * rows:
        return False
    named = {
        spelling_key(cell)
        for column, cells in samples.items()
        if column not in header.meanings and not is_idle(header.row.cells.get(column, ""))
        if len(cells) * 2 > rows and are_names(cells)
        for cell in cells
    }
    words = {word for text in headers for word in text.split()}  # the dealer may go by a first name
    return sum(not words.issuperset(name.split()) for name in named) < MIN_PLAYERS


def shared_words(headers: Sequence[str]) -> list[str]:
    """The words that all the headers have, or all but one, as the first of them spells each."""
    words = [{fold(word): word for word in _words(text) if fold(word)} for text in headers]
    counts = Counter(key for found in words for key in found)
    spelt = {key: word for found in reversed(words) for key, word in found.items()}
    return [spelt[key] for key, count in counts.items() if count >= max(MIN_PLAYERS, len(headers) - 1)]


def _without_labels(headers: list[str], header: Layout) -> list[str]:
    """ "Odile Score" is Odile, where every header says "Score"."""
    labels = set()
    for word in shared_words(headers):
        keeps, meaning = header.answers.keeps(word), meaning_of(word)
        if keeps is False or (keeps is None and meaning and meaning.key is Role.HEARTS):
            labels.add(fold(word))
    shorter = (" ".join(word for word in _words(text) if fold(word) not in labels) for text in headers)
    return (
        [name.strip(" -–:()") or text for name, text in zip(shorter, headers, strict=True)]
        if labels
        else headers
    )


def _words(text: str) -> list[str]:
    return text.replace("_", " ").split()


def _series(header: Layout, role: Role) -> dict[int, int]:
    """By number, the columns headed "Score 1", "Score 2", or just "Score" again and again."""
    alike = header.columns.get(role, [])
    is_repeated = len(alike) > 1 and len({header_key(header.row.cells.get(c, "")) for c in alike}) == 1
    return dict(enumerate(alike if is_repeated else (), 1)) | header.numbered.get(role, {})


def _view(header: Layout, own: Mapping[Key, int | None], *, fixed: Mapping[Key, str] | None = None) -> Layout:
    view = copy.copy(header)
    view.own, view.fixed = own, fixed or {}
    present = {key: [column] for key, column in own.items() if column is not None}
    is_a_seat = Role.PLAYER in own or Role.PLAYER in view.fixed
    not_shared = {
        *own,
        *header.rounds,
        Role.OWN_HEARTS,
        *((Role.NUMBER, Role.VISITOR, Role.PUBLIC_NAME) if is_a_seat else ()),
    }
    shared = {key: columns for key, columns in header.columns.items() if key not in not_shared}
    view.use(shared | present | dict.fromkeys(view.fixed, next(iter(present.values()))))
    return view


def _spread(header: Layout, views: list[Layout], *, is_a_row_a_table: bool) -> None:
    """From here on, the header keeps only the columns that its views share."""
    header.views = {column: view for view in views for column in view.own.values() if column is not None}
    if Role.HEARTS in header and header.columns[Role.HEARTS][0] not in header.views:
        header.total_column = header.columns[Role.HEARTS][0]
    first = views[0]
    header.use(
        {key: at for key, at in first.columns.items() if key not in first.own and key not in first.fixed}
    )
    for layout in (header, *views):
        layout.is_a_row_a_table, layout.settled = is_a_row_a_table, header.settled


def _may_be_a_name(text: str) -> bool:
    is_other = has_sum_word(text) or is_idle(text) or is_like_a_date(text)
    return any(map(str.isalpha, text)) and not is_other


def _holds_scores(cells: list[str]) -> bool:
    figures = sum(
        any(map(str.isdigit, cell[:2])) or is_absent(cell) or is_spreadsheet_error(cell) for cell in cells
    )
    return figures * 2 >= len(cells) and not are_dates(cells)
