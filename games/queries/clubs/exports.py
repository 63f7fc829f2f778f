"""A club's results, members and standings as tables, headed in the active language."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.competition.name_parts import NameOrder
from games.competition.scoring import Scoring
from games.models import Club, League, Member, ScoreSheet, SheetLine
from games.queries.clubs.as_closed import entrants_in, seats_left_unplayed, visitors_in
from games.queries.clubs.stages import stages_of
from games.queries.clubs.standings import league_standings
from games.rules.seating import MAX_PLAYERS, rounds_in_game
from games.spreadsheets.layouts.league_tabs import (
    ADJUSTMENTS,
    CLOSED,
    ENTRIES,
    NAME_COLUMNS,
    SCORING,
    STAGES,
    UNPLAYED,
)
from games.spreadsheets.layouts.totals_and_footnotes import has_sum_word, is_sentence
from games.spreadsheets.writing import Column, Spreadsheet, Value

_ROUNDS = rounds_in_game(MAX_PLAYERS)


def results_template() -> Spreadsheet:
    columns = [
        Column(pgettext("column", "date"), date),
        Column(pgettext("column", "game")),
        Column(pgettext("column", "table")),
        Column(pgettext("column", "player"), str),
        Column(pgettext("column", "number"), str),
        Column(pgettext("column", "hearts")),
        *(Column(pgettext("column", "round %(number)d") % {"number": n + 1}) for n in range(_ROUNDS)),
    ]
    return Spreadsheet(pgettext("tab", "Results"), columns, [])


def players_template() -> Spreadsheet:
    columns = [
        Column(pgettext("column", "name"), str),
        Column(pgettext("column", "number"), str),
        Column(pgettext("column", "birth date"), date),
    ]
    return Spreadsheet(pgettext("tab", "Members"), columns, [])


def results_table(league: League) -> Spreadsheet:
    """The tab of sheets. With `league_tabs`, it holds all that the standings are made of."""
    lines = (
        SheetLine.objects.filter(sheet__league=league, sheet__status=ScoreSheet.Status.FILLED)
        .order_by("sheet__date", "sheet__game", "sheet__table", "sheet__online_id", "seat")
        .values_list(
            *("sheet__date", "sheet__game", "sheet__table", "member__name", "member__number", "hearts"),
            *("round_hearts", "sheet__online_id", "member", "forfeit"),
        )
    )
    names = {member.pk: _name_cells(member) for member in league.club.members.all()}
    visitors, yes = visitors_in(league), pgettext("cell", "yes")
    rows: list[list[Value]] = [
        [
            *(day, game, table, name, number, hearts),
            *[*(rounds or ()), *[None] * _ROUNDS][:_ROUNDS],
            *(str(online_id or ""), _visitor_cell(name, member in visitors), yes * forfeit),
            *names.get(member, ("", "", "")),
        ]
        for day, game, table, name, number, hearts, rounds, online_id, member, forfeit in lines
    ]
    title, columns, _no_rows = results_template()
    online, forfeit_column = (
        Column(pgettext("column", "online"), str),
        Column(pgettext("column", "forfeit"), str),
    )
    columns = [*columns, online, _visitor_column(), forfeit_column]
    return _less_empty_columns(
        Spreadsheet(title, [*columns, *_name_columns()], rows), optional=[4, *range(6, len(columns)), -1]
    )


def league_tabs(league: League) -> list[Spreadsheet]:
    """What a workbook holds beside the sheets."""
    visitors, unplayed = visitors_in(league), seats_left_unplayed(league)
    adjustments: list[list[Value]] = [
        [made.date, *_who_cells(who, visitors), made.points, made.reason, *_halves_alone(who)]
        for made in league.adjustments.filter(is_void=False).select_related("member")
        for who in [made.member]
    ]
    seats: list[list[Value]] = [
        [
            line.sheet.date,
            line.sheet.game,
            line.sheet.table,
            *_who_cells(line.member, visitors),
            *_halves_alone(line.member),
        ]
        for line in unplayed
    ]
    stages: list[list[Value]] = [
        [day, row.game, row.name, row.top, row.per_table]
        for row, day, played in stages_of(league)
        if any(table.hearts or league.is_closed for table in played.tables)
    ]
    tabs = [
        _scoring_tab(league),
        ADJUSTMENTS.filled(adjustments),
        ENTRIES.filled(_entry_rows(league, visitors)),
        STAGES.filled(stages),
        UNPLAYED.filled(seats),
    ]
    return [tab for tab in tabs if tab.rows]


def _scoring_tab(league: League) -> Spreadsheet:
    closed = {CLOSED: pgettext("cell", "yes")} if league.is_closed else {}
    return SCORING.filled(list((scoring_settings(league) | closed).items()))


def _entry_rows(league: League, visitors: set[UUID]) -> list[list[Value]]:
    """The entries' rows, with age categories spelt out, since a results workbook has no birth dates."""
    entered, yes = set(league.entries.values_list("member", flat=True)), pgettext("cell", "yes")
    return [
        [*_who_cells(who, visitors), category, team, yes * is_withdrawn, *_halves_alone(who)]
        for who, categories, team, is_withdrawn, _given in entrants_in(league)
        if categories or team or who.pk in entered
        for category in categories or [""]
    ]


def lost_in_csv(league: League) -> str:
    """A sentence on the tabs that differ from a new league's, or "" if CSV loses nothing."""
    usual = _scoring_tab(League(is_closed=league.is_closed))
    lost = ", ".join(tab.title.lower() for tab in league_tabs(league) if tab != usual)
    text = _("CSV holds the sheets alone. Only an Excel workbook also keeps this league's: %(tabs)s.")
    return text % {"tabs": lost} if lost else ""


def scoring_settings(league: League) -> dict[str, str]:
    settings = {
        name: str(getattr(league, name)) for name in ("scoring", "counting", "best_games", "min_games")
    }
    scales = league.points_by_place if league.scoring == Scoring.CUSTOM else {}
    by_size = {f"points_{size}": " ".join(scale) for size, scale in scales.items()}
    return (
        settings | {"tie_breaks": " ".join(league.tie_breaks), "team_size": str(league.team_size)} | by_size
    )


def members_table(club: Club) -> Spreadsheet:
    members = club.members.filter(is_anonymous=False)
    rows = [
        (m.name, m.number, m.birth_date, _visitor_cell(m.name, m.is_visitor), *_name_cells(m))
        for m in members
    ]
    title, columns, _no_rows = players_template()
    return _less_empty_columns(
        Spreadsheet(title, [*columns, _visitor_column(), *_name_columns()], rows), optional=[3, -1]
    )


def standings_table(league: League) -> Spreadsheet:
    columns = [
        Column(pgettext("column", "rank")),
        Column(pgettext("column", "player"), str),
        Column(pgettext("column", "number"), str),
        Column(pgettext("column", "points"), Decimal),
        Column(pgettext("column", "games")),
        Column(pgettext("column", "wins")),
        Column(pgettext("column", "hearts")),
        Column(pgettext("column", "hearts per round"), Decimal),
        Column(pgettext("column", "rating"), Decimal),
        *_name_columns(),
    ]
    rows: list[Sequence[Any]] = [
        (rank, member.name, member.number, *figures[:6], *_name_cells(member))
        for rank, member, *figures in league_standings(league)
    ]
    return _less_empty_columns(Spreadsheet(pgettext("tab", "Standings"), columns, rows), optional=[2, -1])


def _who_cells(member: Member, visitors: set[UUID]) -> tuple[str, str, str]:
    return member.name, member.number, _visitor_cell(member.name, member.pk in visitors)


def _name_columns() -> list[Column]:
    halves = [Column(str(header), kind) for header, kind in NAME_COLUMNS]
    return [*halves, Column(pgettext("column", "public name"), str)]


def _name_cells(member: Member) -> tuple[str, str, str]:
    return (*_halves(member), member.public_name)


def _halves_alone(member: Member) -> tuple[str, str]:
    """In a tab with no public name. Whoever has chosen one and is nowhere else is imported as initials."""
    return ("", "") if member.public_name else _halves(member)


def _halves(member: Member) -> tuple[str, str]:
    """First name and surname. Empty while their order is in doubt, or an import would publish the guess."""
    first_name, last_name, order = member.name_parts
    return ("", "") if order is NameOrder.DOUBTFUL else (first_name, last_name)


def _visitor_column() -> Column:
    return Column(pgettext("column", "visitor"), str)


def _visitor_cell(name: str, is_visitor: bool) -> str:
    """A "no" tells the import that a member named "Total" is a person."""
    if is_visitor:
        return pgettext("cell", "yes")
    return pgettext("cell", "no") if has_sum_word(name) or is_sentence(name) else ""


def _less_empty_columns(table: Spreadsheet, *, optional: Sequence[int]) -> Spreadsheet:
    empty = {
        index % len(table.columns)
        for index in optional
        if all(row[index] in (None, "") for row in table.rows)
    }
    kept = [index for index in range(len(table.columns)) if index not in empty]
    return Spreadsheet(
        table.title, [table.columns[i] for i in kept], [[row[i] for i in kept] for row in table.rows]
    )
