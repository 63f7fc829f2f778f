"""The meeting on paper: who sits where, and a score sheet for each table."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.addresses import server_address
from games.admin.meetings.panel import SIZE_CHOICES, game_choices
from games.admin.meetings.progress import changed_since
from games.admin.meetings.qr_codes import Site, qr_code
from games.admin.meetings.sharing import tables_path
from games.admin.scope import AdminRequest
from games.models import Meeting, Member, ScoreSheet
from games.queries.clubs.access import clubs_run_by
from games.queries.clubs.meetings import MeetingSheets, live_pad, seated_at, sheets_of
from games.queries.clubs.sheets import players_mark
from games.rules.bets import HEARTS_AT_AN_END, HEARTS_BY_ROWS, TOP
from games.rules.seating import rounds_in_game

Value = TypeVar("Value")

PARTS = [
    ("all", _("Seating and score sheets")),
    ("seating", _("Seating only")),
    ("sheets", _("Score sheets only")),
    ("blank", _("A blank sheet")),
]


class Paper(NamedTuple):
    title: str
    names: Sequence[str]
    url: str
    has_pad: bool = False

    @property
    def rounds(self) -> range:
        return range(1, rounds_in_game(len(self.names)) + 1)

    @property
    def code(self) -> str:
        return qr_code(self.url)


@require_safe
def print_page(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    drawn, site = sheets_of(meeting), Site(server_address(request))
    waiting = sorted({sheet.game for sheet in drawn.waiting})
    choices = forms.Form()
    part = _choose(request, choices, "part", _("To print"), PARTS, "all" if waiting else "blank")

    def entry_url(**place: int | str) -> str:
        # By its place, not its id, so that the code still leads to its table after a redraw.
        query = {"date": meeting.date.isoformat(), **place}
        return site.url + reverse("admin:sheet_entry", args=[meeting.league_id], query=query)

    def paper_for(sheet: ScoreSheet) -> Paper:
        title = " · ".join(filter(None, (drawn.stages.get(sheet.game), str(sheet))))
        seated = seated_at(sheet)
        if pad := live_pad(sheet, meeting.league):
            url = f"{site.url}{reverse('pad:page')}#{pad.code}"  # browsers send no fragment, so no log has it
        else:
            url = entry_url(game=sheet.game, table=sheet.table, who=players_mark(one.pk for one in seated))
        return Paper(title, list(map(str, seated)), url, has_pad=pad is not None)

    seating, papers = MeetingSheets([]), []
    if part == "blank":
        size = _choose(request, choices, "size", _("Players"), SIZE_CHOICES, meeting.table_size)
        papers = [Paper(gettext("Game ____, table ____"), [""] * size, entry_url())]
    elif waiting:
        # After a redraw, the games that it didn't touch are already on the tables.
        first = next((game for game in waiting if game >= drawn.first_open_game), waiting[0])
        first = _choose(request, choices, "from", _("Starting at"), game_choices(waiting), first)
        wanted = _wanted(request, choices, meeting, first)
        if part != "sheets":
            games = {sheet.game for sheet in drawn.sheets if wanted(sheet)}
            seating = MeetingSheets([sheet for sheet in drawn.sheets if sheet.game in games], drawn.stages)
        if part != "seating":
            papers = [paper_for(sheet) for sheet in drawn.waiting if wanted(sheet)]
    tables = tables_path(meeting.league, meeting.date)
    context = {
        "tables_code": qr_code(site.url + tables) if tables and seating.sheets else "",
        "meeting": meeting,
        "choices": choices,
        "site": site,
        "games": seating.games,
        "whereabouts": _whereabouts(seating),
        "papers": papers,
        "pays": sorted(HEARTS_BY_ROWS.items(), reverse=True),
        "end_pays": HEARTS_AT_AN_END,
        "top": TOP,
    }
    return render(request, "meetings/print.html", context)


def sheet_of_pad(request: AdminRequest, code: str) -> HttpResponse:
    """Where the pad sends an organiser who scanned a table's code."""
    theirs = {} if request.user.is_superuser else {"league__club__in": clubs_run_by(request.user)}
    if code.isprintable() and (sheet := ScoreSheet.objects.filter(pad__code=code, **theirs).first()):
        return redirect("admin:sheet", sheet.pk)
    why = _("No sheet of your clubs has this code. If the table's players changed, use the meeting's page.")
    messages.warning(request, why)
    raise Http404


def _wanted(
    request: AdminRequest, form: forms.Form, meeting: Meeting, first: int
) -> Callable[[ScoreSheet], bool]:
    """The query's `only` is "game", or the entry of the history since which sheets have changed."""
    asked = request.GET.get("only", "")
    ways = [("", _("And the games after it")), ("game", _("This game only"))]
    ways += [(asked, _("Only the sheets that changed"))] if asked.isdecimal() and len(asked) < 19 else []
    only = _choose(request, form, "only", _("Games"), ways, "")
    if only.isdecimal():
        changed = changed_since(meeting, int(only))
        return lambda sheet: f"{sheet.game}/{sheet.table}" in changed
    return lambda sheet: sheet.game == first if only else sheet.game >= first


def _choose(
    request: AdminRequest,
    form: forms.Form,
    name: str,
    label: Any,
    choices: Sequence[tuple[Value, Any]],
    usual: Value,
) -> Value:
    """Add a list to the toolbar, and give what the address picks in it."""
    picked = next((value for value, _label in choices if str(value) == request.GET.get(name)), usual)
    form.fields[name] = forms.ChoiceField(label=label, choices=choices, initial=picked)
    return picked


def _whereabouts(drawn: MeetingSheets) -> list[tuple[Member, list[int | None]]]:
    """By name, each player's table in each game."""
    games = [{member: s.table for s in sheets for member in seated_at(s)} for _game, sheets in drawn.games]
    everyone = sorted({member for game in games for member in game}, key=lambda m: (m.name_key, m.number))
    return [(member, [game.get(member) for game in games]) for member in everyone]
