"""Entering, correcting and voiding score sheets."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.admin.clubs.grid import ROUNDS, SheetForm, cells_of, detail_of, preview_tables
from games.admin.clubs.history import changes, paper_of
from games.admin.forms import DayField, refusals_shown_on
from games.admin.scope import AdminRequest
from games.models import Game, League, ScoreSheet
from games.models.clubs.sheets import MAX_GAME_OR_TABLE
from games.queries.clubs.sheets import next_free_place, next_waiting, seated_elsewhere
from games.services.clubs.locks import refuse_if_closed
from games.services.clubs.sheets import (
    SheetDraft,
    StaleSheet,
    enter_sheet_with_newcomers,
    restore_sheet,
    void_sheet,
    why_read_only,
)

Status = ScoreSheet.Status


class PlaceForm(forms.Form):
    date = DayField(required=False)
    game = forms.IntegerField(required=False, min_value=1, max_value=MAX_GAME_OR_TABLE)
    table = forms.IntegerField(required=False, min_value=1, max_value=MAX_GAME_OR_TABLE)


@require_safe
def sheet_page(request: AdminRequest, sheet: ScoreSheet) -> HttpResponse:
    league = sheet.league
    if not (league.is_closed or why_read_only(sheet)):
        initial = {"detail": _usual_detail(league)} | cells_of(sheet)
        return _grid(request, league, SheetForm(None, club=league.club, initial=initial), sheet)
    context = {
        "tab": "meetings",
        "league": league,
        "sheet": sheet,
        "back": _list_holding(sheet),
        "paper": paper_of(sheet),
        "game": Game.objects.filter(pk=sheet.online_id, league=league).first() if sheet.online_id else None,
        "changes": changes(league.club, sheet.audit.all()),
    }
    return render(request, "clubs/sheet.html", context)


def enter(request: AdminRequest, league: League) -> HttpResponse:
    """A blank sheet. Every grid is sent here, so that a redraw that took its sheet loses nothing typed."""
    if request.method != "POST":
        return _blank(request, league)
    form = SheetForm(request.POST, club=league.club, initial={})
    form.is_valid()
    sheet_id = form.cleaned_data.get("sheet")
    stored = league.sheets.filter(pk=sheet_id).first() if sheet_id else None
    rival = None
    if form.is_valid():
        with refusals_shown_on(form):
            try:
                saved = _save(request, league, form, stored)
            except StaleSheet as stale:
                rival = stale.current
                form.data = {
                    **request.POST.dict(),
                    "version": rival.version,
                }  # once warned, they may overwrite it
                raise
            messages.success(request, _("%(sheet)s: saved.") % {"sheet": saved})
            _warn_if_seated_twice(request, saved)
            return redirect(_next_table(saved, stored) if "next" in request.POST else _list_holding(saved))
    return _grid(request, league, form, stored, rival)


@require_POST
def void(request: AdminRequest, sheet: ScoreSheet) -> HttpResponse:
    void_sheet(sheet=sheet, actor=request.user)
    messages.success(request, _("%(sheet)s no longer counts.") % {"sheet": sheet})
    return redirect(_list_holding(sheet))


@require_POST
def restore(request: AdminRequest, sheet: ScoreSheet) -> HttpResponse:
    restore_sheet(sheet=sheet, actor=request.user)
    messages.success(request, _("%(sheet)s counts again.") % {"sheet": sheet})
    return redirect(_list_holding(sheet))


def _save(request: AdminRequest, league: League, form: SheetForm, stored: ScoreSheet | None) -> ScoreSheet:
    typed = form.cleaned_data
    return enter_sheet_with_newcomers(
        league=league,
        draft=SheetDraft(typed["date"], typed["game"], typed["table"], [], form.scores, replaces=stored),
        players=form.players,
        version=typed["version"] or 0,
        actor=request.user,
    )


def _warn_if_seated_twice(request: AdminRequest, saved: ScoreSheet) -> None:
    if line := seated_elsewhere(saved):
        warning = _("%(name)s is also at table %(table)d in game %(game)d. Is the game's number right?")
        messages.warning(
            request, warning % {"name": line.member, "table": line.sheet.table, "game": saved.game}
        )


def _blank(request: AdminRequest, league: League) -> HttpResponse:
    """At the `date`, `game` and `table` of the query; by default today's next free table."""
    refuse_if_closed(league)
    asked = PlaceForm(request.GET)
    asked.is_valid()
    day = asked.cleaned_data.get("date") or league.club.today()
    game, free_table = next_free_place(league, day, asked.cleaned_data.get("game"))
    table = asked.cleaned_data.get("table") or free_table
    if sheet := league.paper_sheets.filter(date=day, game=game, table=table).first():
        return redirect("admin:sheet", sheet.pk)
    initial = {"date": day, "game": game, "table": table, "detail": _usual_detail(league)}
    return _grid(request, league, SheetForm(None, club=league.club, initial=initial), None)


def _grid(
    request: AdminRequest,
    league: League,
    form: SheetForm,
    sheet: ScoreSheet | None,
    rival: ScoreSheet | None = None,
) -> HttpResponse:
    day = form.cleaned_data.get("date") if form.is_bound else form.initial["date"]
    context = {
        "tab": "meetings",
        "league": league,
        "form": form,
        "sheet": sheet,
        "meeting": league.meetings.filter(date=day).first() if day else None,
        "rounds": ROUNDS,
        "tables": preview_tables(form.members),
        "rival": rival and paper_of(rival),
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
        return _list_holding(saved)  # the last of those drawn
    place = {"date": saved.date, "game": saved.game, "table": saved.table + 1}
    return reverse("admin:sheet_entry", args=[saved.league_id], query=place)


def _list_holding(sheet: ScoreSheet) -> str:
    if sheet.online_id:
        return reverse("admin:online_sheets", args=[sheet.league_id])
    return reverse("admin:meeting", args=[sheet.league.meetings.get(date=sheet.date).pk])
