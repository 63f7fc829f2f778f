"""The audit trail in words: who changed what and when, with the old values."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import floatformat
from django.utils.formats import localize
from django.utils.translation import gettext_lazy as _

from games.admin.clubs.grid import span_text
from games.admin.clubs.league_forms import COUNTINGS, KINDS, REPORTS, SCORINGS, TIE_BREAKS
from games.admin.meetings.under_way import line_text
from games.admin.paging import newest_first
from games.admin.scope import AdminRequest
from games.competition.forfeits import places
from games.models import AuditEntry, Club, FormerName, ScoreSheet, User
from games.services.clubs.audit import Values, stored_values
from games.wording import spell_date

LABELS = {
    "name": _("Name"),
    "number": _("Member number"),
    "birth_date": _("Birth date"),
    "is_visitor": _("Visitor"),
    "points": _("Points"),
    "reason": _("Reason"),
    "kept": _("Entry kept"),
    "merged": _("Entry merged into it"),
    "sheets_moved": _("Sheets moved"),
    "scoring": _("Points for one game"),
    "points_by_place": _("My own points for each place"),
    "counting": _("Points for the season"),
    "best_games": _("Number of best games that count"),
    "min_games": _("Games needed to be ranked"),
    "tie_breaks": _("Tie-breaks, in order"),
    "is_published": _("Published"),
    "is_closed": _("Closed"),
    "time_zone": _("Time zone"),
    "day_first": _("Day before month"),
    "full_names": _("Show full names in public"),
    "public_ratings": _("Show ratings in public"),
    "first_name": _("First name"),
    "last_name": _("Family name"),
    "name_order": _("Order of the names"),
    "public_name": _("Public name"),
    "account": _("Organiser"),
    "date": _("Date"),
    "game": _("Game"),
    "drawn_from": _("Drawn from game"),
    "swapped": _("Players swapped between tables"),
    "removed_table": _("Table removed"),
    "table": _("Table"),
    "reported": _("Hearts reported"),
    "dealt": _("Tables dealt online"),
    "pad_scores": _("Scores on the pad"),
    "arrived": _("Arrived"),
    "left": _("Left"),
    "is_active": _("Active"),
    "categories": _("Categories"),
    "team": _("Team"),
    "is_withdrawn": _("Withdrawn"),
    "kind": _("Kind of league"),
    "team_size": _("Players who count for a team"),
    "age_categories": _("Categories by birth date"),
    "public_entries": _("Show categories and teams in public"),
    "pads": _("Score pads"),
    "online_games": _("Online games"),
    "room_link": _("Link for the room"),
    "file": _("Imported file"),
    "imported_on": _("Imported on"),
    "sheets_undone": _("Sheets removed or put back"),
    "cards": _("Heads by card"),
}
_CHOICES: dict[str, Mapping[Any, object]] = {
    "scoring": SCORINGS,
    "counting": COUNTINGS,
    "kind": KINDS,
    "name_order": {"told": _("confirmed"), "assumed": _("assumed"), "doubtful": _("in doubt")},
    "pads": REPORTS,
    "online_games": REPORTS,
}


class PaperLine(NamedTuple):
    name: str
    rounds: list[tuple[int, str, int | None]]  # hearts, bet, goats
    total: int | None
    rank: int | None
    forfeit: bool = False
    server_moves: int | None = None


class Paper(NamedTuple):
    """A sheet to display, as it is or as it was."""

    date: date
    game: int
    table: int
    lines: list[PaperLine]


class Change(NamedTuple):
    entry: AuditEntry
    papers: list[Paper]  # before, then after
    fields: list[tuple[object, str | None, str | None]]  # label, before, after


def club_history(request: AdminRequest, club: Club) -> HttpResponse:
    page = newest_first(request, club.audit.only("id", "club"))
    shown = changes(club, club.audit.filter(pk__in=[entry.pk for entry in page.rows]))
    return render(request, "clubs/history.html", {"tab": "club", "page": page, "changes": shown})


def changes(club: Club | None, entries: QuerySet[AuditEntry]) -> list[Change]:
    names, told = _names(club) if club else {}, []
    for entry in entries.select_related("actor", "key", "sheet", "member", "league", "meeting"):
        if entry.sheet_id:
            told.append(
                Change(entry, [_paper(side, names) for side in (entry.before, entry.after) if side], [])
            )
        else:
            keys = (key for key in LABELS if key in entry.before or key in entry.after)
            fields = [
                (LABELS[key], _text(key, entry.before, names), _text(key, entry.after, names)) for key in keys
            ]
            told.append(Change(entry, [], list(fields)))
    return told


def paper_of(sheet: ScoreSheet) -> Paper:
    lines = list(sheet.lines.select_related("member"))
    names = {str(line.member_id): str(line.member) for line in lines}
    if sheet.status == ScoreSheet.Status.WAITING:
        return Paper(
            sheet.date, sheet.game, sheet.table, [PaperLine(name, [], None, None) for name in names.values()]
        )
    paper = _paper(stored_values(sheet), names)
    pairs = zip(paper.lines, lines, strict=True)
    return paper._replace(lines=[shown._replace(server_moves=line.server_moves) for shown, line in pairs])


def _names(club: Club) -> dict[str, str]:
    names = {str(member.pk): str(member) for member in club.members.all()}
    merged = FormerName.objects.filter(member__club=club)
    return names | {str(former.pk): former.name or names[str(former.member_id)] for former in merged}


def _paper(values: Values, names: Mapping[str, str]) -> Paper:
    lines, forfeits = [], values.get("forfeits", ())
    ranks = places(values["totals"], forfeits)
    for seat, member_id in enumerate(values["members"]):
        hearts = values["hearts"][seat] if values["hearts"] else []
        bets = map(span_text, values["bets"][seat]) if values["bets"] else [""] * len(hearts)
        goats = values["goats"][seat] if values["goats"] else [None] * len(hearts)
        rounds = list(zip(hearts, bets, goats, strict=True))
        name = names.get(member_id, str(_("(deleted)")))
        lines.append(PaperLine(name, rounds, values["totals"][seat], ranks[seat], seat in forfeits))
    return Paper(date.fromisoformat(values["date"]), values["game"], values["table"], lines)


def _age_category(rule: Mapping[str, str]) -> str:
    days = (rule["born_from"], rule["born_until"])
    return (
        f"{rule['name']} ({' – '.join(spell_date(date.fromisoformat(day)) if day else '…' for day in days)})"
    )


def _text(key: str, values: Values, names: Mapping[str, str]) -> str | None:
    if key not in values:
        return None
    value = values[key]
    if isinstance(value, bool):
        return str(_("yes") if value else _("no"))
    if key == "account":
        return str(User.objects.filter(pk=value).first() or _("(deleted)"))
    if key in ("arrived", "left"):
        return names.get(value, str(_("(deleted)")))
    if key == "pad_scores":
        value = " ; ".join(f"{names.get(member, _('(deleted)'))} {line_text(line)}" for member, line in value)
    if key == "age_categories":
        value = list(map(_age_category, value))
    if key == "tie_breaks":
        value = " → ".join(str(TIE_BREAKS[step]) for step in value)
    if key == "points_by_place":
        value = " / ".join(
            " ".join(localize(Decimal(points)) for points in scale) for scale in value.values()
        )
    if key == "points":
        value = "+" * (Decimal(value) > 0) + floatformat(value, "-2")
    if key in ("date", "birth_date", "imported_on") and value:
        value = spell_date(date.fromisoformat(value))
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    return "—" if value in (None, "") else str(_CHOICES.get(key, {}).get(value, value))
