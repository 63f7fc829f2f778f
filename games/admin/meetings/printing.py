"""The meeting on paper: who sits where, and a score sheet for each table."""

import re
from collections.abc import Collection, Sequence
from itertools import starmap
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from games.addresses import server_address
from games.admin.meetings.panel import SIZE_CHOICES, game_choices
from games.admin.meetings.qr_codes import Site, qr_code
from games.admin.meetings.sharing import tables_path
from games.admin.scope import AdminRequest
from games.models import Meeting, Member, ScoreSheet
from games.queries.clubs.access import clubs_run_by
from games.queries.clubs.audience import Audience
from games.queries.clubs.meetings import MeetingSheets, live_pad, seated_at, sheets_of
from games.queries.clubs.papers import SEATING, outdated_papers, paper_key, paper_marks
from games.queries.clubs.sheets import players_mark
from games.rules.bets import HEARTS_AT_AN_END, HEARTS_BY_ROWS, TOP
from games.rules.seating import rounds_in_game
from games.services.clubs.meetings.printing import note_printed

Value = TypeVar("Value")

PARTS = [
    ("all", _("Seating and score sheets")),
    ("seating", _("Seating only")),
    ("sheets", _("Score sheets only")),
    ("blank", _("A blank sheet")),
]
CHANGED = ("changed", _("What changed since it was printed"))
_MARK = re.compile(r"\b([0-9]{1,4}/[0-9]{1,4})=([0-9a-f]{12})\b")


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
    outdated = outdated_papers(meeting, drawn)
    parts = [*PARTS, CHANGED] if any(outdated) or request.GET.get("part") == "changed" else PARTS
    part = _choose(request, choices, "part", _("To print"), parts, "all" if waiting else "blank")

    anyone = Audience(meeting.league)

    def on_paper(member: Member) -> str:
        """The printed name, with the pad's, such as "Marie D. (2)", if its owner couldn't guess that one."""
        return " · ".join(filter(None, (str(member), anyone.name_to_point_out(member))))

    def entry_url(**place: int | str) -> str:
        # Name the sheet by date, game and table, not by id, so that the code still works after a redraw.
        query = {"date": meeting.date.isoformat(), **place}
        return site.url + reverse("admin:sheet_entry", args=[meeting.league_id], query=query)

    def paper_for(sheet: ScoreSheet) -> Paper:
        seated = seated_at(sheet)
        if pad := live_pad(sheet, meeting.league):
            url = f"{site.url}{reverse('pad:page')}#{pad.code}"  # browsers send no fragment, so no log has it
        else:
            url = entry_url(game=sheet.game, table=sheet.table, who=players_mark(one.pk for one in seated))
        return Paper(str(sheet), list(map(on_paper, seated)), url, has_pad=pad is not None)

    games: Collection[int] = ()
    sheets: list[ScoreSheet] = []
    blanks = []
    if part == "blank":
        size = _choose(request, choices, "size", _("Players"), SIZE_CHOICES, meeting.table_size)
        blanks = [Paper(gettext("Game ____, table ____"), [""] * size, entry_url())]
    elif part == "changed":
        sheets, games, _gone = outdated
    elif waiting:
        wanted = _games_wanted(request, choices, drawn, waiting)
        games = wanted if part != "sheets" else ()
        sheets = [
            sheet
            for sheet in drawn.waiting
            if sheet.game in wanted and not sheet.dealt_id and part != "seating"
        ]
    seating = MeetingSheets([sheet for sheet in drawn.sheets if sheet.game in games], drawn.stages)
    marks = paper_marks(drawn, meeting.league)
    places = [(game, SEATING) for game, _sheets in seating.games] + [(s.game, s.table) for s in sheets]
    tables = tables_path(meeting.league, meeting.date)
    context = {
        "tables_code": qr_code(site.url + tables) if tables and seating.sheets else "",
        "meeting": meeting,
        "choices": choices,
        "site": site,
        "games": [(drawn.title_of(game), tables) for game, tables in seating.games],
        "whereabouts": [(on_paper(member), tables) for member, tables in _whereabouts(seating)],
        "papers": blanks or list(map(paper_for, sheets)),
        "marks": " ".join(f"{key}={marks[key]}" for key in starmap(paper_key, places)),
        "pays": sorted(HEARTS_BY_ROWS.items(), reverse=True),
        "end_pays": HEARTS_AT_AN_END,
        "top": TOP,
    }
    return render(request, "meetings/print.html", context)


@require_POST
def printed(request: AdminRequest, meeting: Meeting) -> HttpResponse:
    """Note what was printed. The print page calls this as it goes to the printer, not when it opens."""
    note_printed(meeting=meeting, marks=dict(_MARK.findall(request.POST.get("marks", ""))))
    return HttpResponse(status=204)


def sheet_of_pad(request: AdminRequest, code: str) -> HttpResponse:
    """Where the pad sends an organiser who scanned a table's code."""
    theirs = {} if request.user.is_superuser else {"league__club__in": clubs_run_by(request.user)}
    if code.isprintable() and (sheet := ScoreSheet.objects.filter(pad__code=code, **theirs).first()):
        return redirect("admin:sheet", sheet.pk)
    why = _(
        "No sheet of your clubs has this code. "
        "If the table's players changed, use the page of the meeting or day."
    )
    messages.warning(request, why)
    raise Http404


def _games_wanted(
    request: AdminRequest, form: forms.Form, drawn: MeetingSheets, waiting: list[int]
) -> Collection[int]:
    # The papers of a game that has begun are already on its tables.
    first = next((game for game in waiting if game >= drawn.next_game), waiting[0])
    first = _choose(request, form, "from", _("Starting at"), game_choices(drawn, waiting), first)
    ways = [("", _("And the games after it")), ("game", _("This game only"))]
    only = _choose(request, form, "only", _("Games"), ways, "")
    return [first] if only else range(first, drawn.last_game + 1)


def _choose(
    request: AdminRequest,
    form: forms.Form,
    name: str,
    label: Any,
    choices: Sequence[tuple[Value, Any]],
    usual: Value,
) -> Value:
    """Add a drop-down list to the toolbar, and return the choice that the query string makes in it."""
    picked = next((value for value, _label in choices if str(value) == request.GET.get(name)), usual)
    form.fields[name] = forms.ChoiceField(label=label, choices=choices, initial=picked)
    return picked


def _whereabouts(drawn: MeetingSheets) -> list[tuple[Member, list[int | None]]]:
    """Each player's table in each game, in order of name."""
    games = [{member: s.table for s in sheets for member in seated_at(s)} for _game, sheets in drawn.games]
    everyone = sorted({member for game in games for member in game}, key=lambda m: (m.name_key, m.number))
    return [(member, [game.get(member) for game in games]) for member in everyone]
