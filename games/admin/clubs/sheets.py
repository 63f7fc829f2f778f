"""Entering, correcting and voiding score sheets."""

from django import forms
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.admin import concerns
from games.admin.clubs.grid import ROUNDS, SheetForm, cells_of, detail_of, preview_tables
from games.admin.clubs.history import changes, paper_of
from games.admin.forms import DayField, refusals_shown_on
from games.admin.meetings.under_way import ask, asks_before_dropping, dropped
from games.admin.scope import AdminRequest
from games.admin.versions import checks_version, show_changes
from games.models import AuditEntry, Game, League, ScoreSheet
from games.models.clubs.sheets import MAX_GAME_OR_TABLE
from games.queries.clubs.meetings import REPORTED, status_of
from games.queries.clubs.sheets import (
    next_free_place,
    next_waiting,
    players_mark,
    present_date,
    seated_elsewhere,
)
from games.services.clubs.locks import refuse_if_closed
from games.services.clubs.sheets import (
    StaleSheet,
    enter_sheet_with_newcomers,
    restore_sheet,
    void_sheet,
    why_read_only,
)
from games.services.clubs.storing import SheetDraft
from games.services.clubs.under_way import UnderWay

Action, Status = AuditEntry.Action, ScoreSheet.Status


class PlaceForm(forms.Form):
    date = DayField(required=False)
    game = forms.IntegerField(required=False, min_value=1, max_value=MAX_GAME_OR_TABLE)
    table = forms.IntegerField(required=False, min_value=1, max_value=MAX_GAME_OR_TABLE)
    sheet = forms.UUIDField(required=False)
    version = forms.IntegerField(required=False)
    who = forms.CharField(required=False)  # the players' mark, in a printed code

    def find(self, league: League) -> tuple[ScoreSheet | None, ScoreSheet | None]:
        """The sheet named by its id, and the sheet that now holds that date, game and table."""
        self.is_valid()
        place = {name: self.cleaned_data.get(name) for name in ("date", "game", "table")}
        named = league.sheets.filter(pk=pk).first() if (pk := self.cleaned_data.get("sheet")) else None
        return named, league.paper_sheets.filter(**place).first() if all(place.values()) else None


@require_safe
def sheet_page(request: AdminRequest, sheet: ScoreSheet) -> HttpResponse:
    league = sheet.league
    if not (league.is_closed or why_read_only(sheet)):
        initial = {"detail": _usual_detail(league)} | cells_of(sheet)
        return _grid(request, league, SheetForm(request, league=league, initial=initial), sheet)
    context = {
        "tab": "meetings",
        "league": league,
        "sheet": sheet,
        "back": _list_holding(sheet),
        "paper": paper_of(sheet),
        "game": Game.objects.filter(pk=sheet.game_id, league=league).first() if sheet.game_id else None,
        "changes": changes(league.club, sheet.audit.all()),
    }
    return render(request, "clubs/sheet.html", context)


def _typed_sheet(request: AdminRequest, league: League) -> Q:
    """The history that concerns the opened sheet or, if there is none, the date and table typed."""
    typed = PlaceForm(request.POST)
    stored, holder = typed.find(league)
    if stored and stored.version == typed.cleaned_data.get("version"):
        return Q(pk=None)
    day = typed.cleaned_data.get("date")
    moved = Q(league=league, action=Action.MEETING_MOVED, before__date=str(day))
    if stored:
        return (
            moved
            | concerns.sheet(request, stored)
            | Q(action=Action.MEMBERS_MERGED, member__lines__sheet=stored)
            | Q(action=Action.IMPORT_UNDONE, league=league)
        )
    at_meeting, game = Q(league=league, meeting__date=day), typed.cleaned_data.get("game") or 0
    # Without its stage, a final's sheet would give points.
    moved |= at_meeting & Q(action__in=[Action.STAGE_SEATED, Action.STAGE_REMOVED], after__game=game)
    if holder and holder.status == Status.WAITING:
        return moved | at_meeting & Q(action=Action.TABLES_CHANGED)
    return moved | Q(sheet=holder) if holder else moved


@checks_version(_typed_sheet, is_form=True)
def enter(request: AdminRequest, league: League) -> HttpResponse:
    """Enter a sheet. Every grid posts here, so nothing typed is lost if a redraw removed its sheet."""
    if request.method != "POST":
        return _blank(request, league)
    stored, holder = PlaceForm(request.POST).find(league)
    form = SheetForm(request, league=league, initial=cells_of(stored) if stored else {})
    if form.is_valid():
        with refusals_shown_on(form):
            try:
                saved = _save(request, league, form, stored, holder)
            except StaleSheet as stale:
                stored = stale.current
                show_changes(request, stored.audit.all()[:1])
                raise
            except UnderWay as under_way:
                return ask(request, under_way)
            messages.success(request, _("%(sheet)s: saved.") % {"sheet": saved})
            _warn_if_seated_twice(request, saved)
            return redirect(_next_table(saved, stored) if "next" in request.POST else _list_holding(saved))
    is_stopped = request.conflict or form.losses or form.has_error(NON_FIELD_ERRORS, "stale_sheet")
    if is_stopped and (rival := stored or holder):
        if "sheet" not in form.initial:
            form.tell_that_it_replaces(rival)
        form.data = dict(form.data.items()) | {"version": rival.version, "overrules": rival.pk}
    return _grid(request, league, form, stored)


@require_POST
@checks_version(concerns.sheet)
@asks_before_dropping
def void(request: AdminRequest, sheet: ScoreSheet) -> HttpResponse:
    reason, version = request.POST.get("reason", ""), dropped(request).get(sheet.pk)
    void_sheet(sheet=sheet, actor=request.user, reason=reason, version=version)
    messages.success(request, _("%(sheet)s no longer counts.") % {"sheet": sheet})
    return redirect(_list_holding(sheet))


@require_POST
@checks_version(concerns.sheet)
def restore(request: AdminRequest, sheet: ScoreSheet) -> HttpResponse:
    restore_sheet(sheet=sheet, actor=request.user)
    messages.success(request, _("%(sheet)s counts again.") % {"sheet": sheet})
    return redirect(_list_holding(sheet))


def _save(
    request: AdminRequest,
    league: League,
    form: SheetForm,
    stored: ScoreSheet | None,
    holder: ScoreSheet | None,
) -> ScoreSheet:
    typed, rival = form.cleaned_data, stored or holder
    overrules = rival is not None and rival.pk == typed["overrules"]
    is_only_drawn = stored is not None and stored.status == Status.WAITING and "seen" in request.POST
    place = typed["date"], typed["game"], typed["table"]
    # A report fills the form, so whoever corrects one has seen it.
    corrected = {stored.pk: typed["version"]} if stored and status_of(stored) == REPORTED else {}
    return enter_sheet_with_newcomers(
        league=league,
        draft=SheetDraft(
            *place, [], form.scores, replaces=rival if overrules else stored, reason=typed["reason"]
        ),
        players=form.players,
        # A pad's draft raises the version too, but only a report stops the form.
        version=stored.version if is_only_drawn and stored else typed["version"] or 0,
        actor=request.user,
        restores=overrules,
        dropping={**corrected, **dropped(request)},
    )


def _warn_if_seated_twice(request: AdminRequest, saved: ScoreSheet) -> None:
    if line := seated_elsewhere(saved):
        warning = _("%(name)s is also at table %(table)d in game %(game)d. Is the game's number right?")
        messages.warning(
            request, warning % {"name": line.member, "table": line.sheet.table, "game": saved.game}
        )


def _blank(request: AdminRequest, league: League) -> HttpResponse:
    """The grid for the query's `sheet`, or `date`, `game` and `table`, or else today's next free table."""
    asked = PlaceForm(request.GET)
    if sheet := asked.find(league)[0]:
        return redirect("admin:sheet", sheet.pk)
    typed = asked.cleaned_data
    day = present_date(league, typed["date"]) if typed.get("date") else league.club.today()
    game, free_table = next_free_place(league, day, typed.get("game"))
    table = typed.get("table") or free_table
    if typed.get("game") not in (None, game):  # a stage, where only a drawn table can be opened
        is_drawn = league.paper_sheets.filter(
            date=day, game=typed["game"], table=typed.get("table") or 0
        ).exists()
        game, table = (typed["game"], table) if is_drawn else (game, free_table)
    initial: dict[str, object] = {"date": day, "game": game, "table": table, "detail": _usual_detail(league)}
    if sheet := league.paper_sheets.filter(date=day, game=game, table=table).first():
        if typed.get("who") in (None, "", players_mark(sheet.lines.values_list("member", flat=True))):
            return redirect("admin:sheet", sheet.pk)
        warning = _(
            "This table's players have changed since the paper was printed. Check the names against it."
        )
        messages.warning(request, warning)
        if sheet.status != Status.WAITING:
            return redirect("admin:sheet", sheet.pk)
        initial |= {"overrules": sheet.pk, "version": sheet.version}
    refuse_if_closed(league)
    return _grid(request, league, SheetForm(request, league=league, initial=initial), None)


def _grid(request: AdminRequest, league: League, form: SheetForm, sheet: ScoreSheet | None) -> HttpResponse:
    day = form.cleaned_data.get("date") if form.is_bound else form.initial["date"]
    context = {
        "tab": "meetings",
        "league": league,
        "form": form,
        "sheet": sheet,
        "meeting": league.meetings.filter(date=day).first() if day else None,
        "rounds": ROUNDS,
        "tables": preview_tables(form.members),
        # The address names the sheet even once it is gone, since the browser keeps its draft under it.
        "draft_of": sheet.pk if sheet else request.GET.get("sheet", ""),
        "changes": changes(league.club, sheet.audit.all()) if sheet else [],
    }
    return render(request, "clubs/grid.html", context)


def _usual_detail(league: League) -> str:
    last = league.paper_sheets.filter(status=Status.FILLED).order_by("updated_at").last()
    return detail_of(scores) if last and (scores := last.scores) else "totals"


def _next_table(saved: ScoreSheet, before: ScoreSheet | None) -> str:
    if following := next_waiting(saved):
        return reverse("admin:sheet", args=[following.pk])
    if before and before.status == Status.WAITING:
        return _list_holding(saved)  # that was the last drawn sheet
    place = {"date": saved.date, "game": saved.game, "table": saved.table + 1}
    return reverse("admin:sheet_entry", args=[saved.league_id], query=place)


def _list_holding(sheet: ScoreSheet) -> str:
    if sheet.online_id:
        return reverse("admin:online_sheets", args=[sheet.league_id])
    return reverse("admin:meeting", args=[sheet.league.meetings.get(date=sheet.date).pk])
