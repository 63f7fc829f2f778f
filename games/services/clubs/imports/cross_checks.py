"""What shows only when a file's sheets are set beside each other, or beside the club's other leagues."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from games.errors import InvalidInput
from games.models import League, ScoreSheet, SheetLine
from games.services.clubs.imports.comparing import Step, identity
from games.services.clubs.imports.scoring import CheckedSheet
from games.services.clubs.meetings.dates import clean_date
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.results import FileSheet
from games.spreadsheets.notes import WHOLE_FILE, Notes, quoted


def check_dates(sheets: list[FileSheet], notes: Notes) -> None:
    for day, sheet in {sheet.date: sheet for sheet in reversed(sheets)}.items():
        try:
            clean_date(day)
        except InvalidInput as refusal:
            notes.error(sheet.lines[0].place(Role.DATE), refusal.errors[0].detail)


def each_once(sheets: Iterable[CheckedSheet], notes: Notes) -> list[CheckedSheet]:
    """A tab is often a copy of another, and a meeting is sometimes pasted twice."""
    by_identity: dict[object, CheckedSheet] = {}
    by_result: dict[object, CheckedSheet] = {}
    for sheet in sheets:
        key, place = identity(sheet.source), sheet.source.place
        first = by_identity.setdefault(key, sheet)
        twin = by_result.setdefault(sheet.played.result, sheet)
        if first is not sheet and first.played.tells_nothing_new(sheet.played):
            by_identity[key] = sheet
        elif first is not sheet and not sheet.played.tells_nothing_new(first.played):
            text = _("This date, game and table are also at %(place)s, with other players or hearts.")
            notes.error(place, text % {"place": first.source.place})
            continue
        if first is not sheet:
            notes.warn(
                place, _("This sheet is also at %(place)s, and counts once.") % {"place": first.source.place}
            )
        elif twin is not sheet:
            text = _("This sheet has the same players and hearts as %(place)s. Both count.")
            notes.warn(place, text % {"place": twin.source.place})
    return list(by_identity.values())


def warn_of_double_seats(sheets: Iterable[CheckedSheet], notes: Notes) -> None:
    """A player at two tables in one game is the sign of a wrong name, or of two namesakes."""
    tables: dict[object, int] = {}
    for source, played, _scores in sheets:
        if source.online_id or Role.GAME not in source.lines[0].layout:
            continue
        for person, line in zip(played.players, source.lines, strict=True):
            if (table := tables.setdefault((source.date, source.game, person), source.table)) != source.table:
                text = _("%(name)s is also at table %(table)d in this game. Check the name and the game.")
                notes.warn(line.place(Role.PLAYER), text % {"name": quoted(person.name), "table": table})


def warn_of_other_leagues(league: League, writes: Sequence[Step], notes: Notes) -> None:
    """Last season's rows are often still at the top of this season's file."""
    lines = SheetLine.objects.filter(
        sheet__league__in=league.club.leagues.exclude(pk=league.pk),
        sheet__date__in={step.new.source.date for step in writes},
        sheet__status=ScoreSheet.Status.FILLED,
    )
    elsewhere = defaultdict(set)
    for *sheet, member_id, hearts in lines.values_list(
        "sheet__league__name", "sheet__date", "sheet", "member", "hearts"
    ):
        elsewhere[tuple(sheet)].add((member_id, hearts))
    results = {
        (step.new.source.date, frozenset((person.id, total) for person, total in step.new.played.lines))
        for step in (writes if elsewhere else ())
    }
    held = Counter(
        name for (name, day, _id), seats in elsewhere.items() if (day, frozenset(seats)) in results
    )
    for name, count in held.items():
        text = _("The league %(league)s already holds %(count)d of these sheets. Is this the right league?")
        notes.warn(WHOLE_FILE, text % {"league": quoted(str(name)), "count": count})
