"""A club's results, members and standings as tables, headed in the active language."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.competition.name_parts import NameOrder
from games.competition.scoring import Scoring
from games.models import Club, League, Member, ScoreSheet, SheetLine
from games.queries.clubs.entries import entries_of, players_of
from games.queries.clubs.stages import stages_of
from games.queries.clubs.standings import league_standings
from games.rules.seating import MAX_PLAYERS, rounds_in_game
from games.spreadsheets.layouts.league_tabs import ADJUSTMENTS, ENTRIES, NAME_COLUMNS, SCORING, STAGES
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
    """The sheets. With `league_tabs`, it is all that the standings are made of."""
    lines = (
        SheetLine.objects.filter(sheet__league=league, sheet__status=ScoreSheet.Status.FILLED)
        .order_by("sheet__date", "sheet__game", "sheet__table", "sheet__online_id", "seat")
        .values_list(
            *("sheet__date", "sheet__game", "sheet__table", "member__name", "member__number", "hearts"),
            *("round_hearts", "sheet__online_id", "member__is_visitor", "member"),
        )
    )
    halves = {member.pk: _name_cells(member) for member in league.club.members.all()}
    rows: list[list[Value]] = [
        [
            *(day, game, table, name, number, hearts),
            *[*(rounds or ()), *[None] * _ROUNDS][:_ROUNDS],
            *(str(online_id or ""), _visitor_cell(name, is_visitor), *halves.get(member, ("", ""))),
        ]
        for day, game, table, name, number, hearts, rounds, online_id, is_visitor, member in lines
    ]
    title, columns, _no_rows = results_template()
    columns = [*columns, Column(pgettext("column", "online"), str), _visitor_column()]
    return _less_empty_columns(
        Spreadsheet(title, [*columns, *_name_columns()], rows), optional=[4, *range(6, len(columns))]
    )


def league_tabs(league: League) -> list[Spreadsheet]:
    """What a workbook holds beside the sheets."""
    adjustments: list[list[Value]] = [
        [made.date, *_who_cells(who), made.points, made.reason, *_name_cells(who)]
        for made in league.adjustments.filter(is_void=False).select_related("member")
        for who in [made.member]
    ]
    tabs = [SCORING.filled(list(scoring_settings(league).items())), ADJUSTMENTS.filled(adjustments)]
    stages: list[list[Value]] = [
        [day, row.game, row.name, row.top, row.per_table]
        for row, day, _played in stages_of(league)
        if row.sheets.filter(status=ScoreSheet.Status.FILLED).exists()
    ]
    return [tab for tab in (*tabs, ENTRIES.filled(_entry_rows(league)), STAGES.filled(stages)) if tab.rows]


def _entry_rows(league: League) -> list[list[Value]]:
    """With the categories by age, since the birth dates stay out of a results workbook."""
    entered, yes = set(league.entries.values_list("member", flat=True)), pgettext("cell", "yes")
    return [
        [*_who_cells(who), category, team, yes * is_withdrawn, *_name_cells(who)]
        for who, categories, team, is_withdrawn, _given in entries_of(league, players_of(league))
        if categories or who.pk in entered
        for category in categories or [""]
    ]


def lost_in_csv(league: League) -> str:
    """A sentence on the tabs that differ from a new league's, or "" if CSV loses nothing."""
    usual = SCORING.filled(list(scoring_settings(League()).items()))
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
        Spreadsheet(title, [*columns, _visitor_column(), *_name_columns()], rows), optional=[3]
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
        (rank, member.name, member.number, *figures, *_name_cells(member))
        for rank, member, *figures in league_standings(league)
    ]
    return _less_empty_columns(Spreadsheet(pgettext("tab", "Standings"), columns, rows), optional=[2])


def _who_cells(member: Member) -> tuple[str, str, str]:
    return member.name, member.number, _visitor_cell(member.name, member.is_visitor)


def _name_columns() -> list[Column]:
    return [Column(str(header), kind) for header, kind in NAME_COLUMNS]


def _name_cells(member: Member) -> tuple[str, str]:
    """Empty while the order is in doubt, or an import would take the guess for a fact, and publish it."""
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
    empty = {index for index in optional if all(row[index] in (None, "") for row in table.rows)}
    kept = [index for index in range(len(table.columns)) if index not in empty]
    return Spreadsheet(
        table.title, [table.columns[i] for i in kept], [[row[i] for i in kept] for row in table.rows]
    )
