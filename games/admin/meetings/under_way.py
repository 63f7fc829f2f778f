"""The one page that shows an organiser a pad's scores before they are dropped."""

from collections.abc import Mapping, Sequence
from functools import wraps
from itertools import zip_longest
from typing import Any
from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from games.admin.clubs.grid import span_text
from games.admin.scope import AdminRequest, View, page_before
from games.errors import invalid
from games.models import ScoreSheet
from games.services.clubs.under_way import Dropping, UnderWay

_OWN_FIELDS = ("drop", "told", "back")


class MayBeSpared(UnderWay):
    """A question that also offers to make the change while leaving the tables under way alone."""


def asks_before_dropping(view: View) -> View:
    """Ask before a view drops a pad's scores. The question resends the same form, with the answer."""

    @wraps(view)
    def asking(request: AdminRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except UnderWay as under_way:
            return ask(request, under_way)

    return asking


def ask(request: AdminRequest, under_way: UnderWay) -> HttpResponse:
    back = request.POST.get("back", "")
    context = {
        "tab": "meetings",
        "league": under_way.sheets[0].league,
        "tables": [(sheet, scores_on_pad(sheet)) for sheet in under_way.sheets],
        "may_be_spared": isinstance(under_way, MayBeSpared),
        "sent": [
            (name, value) for name, sent in request.POST.lists() if name not in _OWN_FIELDS for value in sent
        ],
        "back": back
        if url_has_allowed_host_and_scheme(back, request.get_host())
        else resolve_url(page_before(request)),
    }
    return render(request, "meetings/under_way.html", context)


def dropped(request: AdminRequest, spared: Sequence[ScoreSheet] = ()) -> Dropping:
    """The scores that the organiser agreed to drop. `spared` are tables under way left out of the change."""
    try:
        dropping = {UUID(pk): int(version) for pk, version in map(str.split, request.POST.getlist("drop"))}
    except ValueError:
        raise invalid("", _("Reload the page, then try again.")) from None
    told = request.POST.getlist("told")
    spared = [sheet for sheet in spared if not sheet.is_played_online]  # no answer could reseat those
    if any(
        str(sheet.pk) not in told or dropping.get(sheet.pk, sheet.version) != sheet.version
        for sheet in spared
    ):
        raise MayBeSpared(spared)
    return dropping


def scores_on_pad(sheet: ScoreSheet) -> list[tuple[str, str]]:
    return [(str(line.member), line_text(sheet.pad.lines[line.seat])) for line in sheet.lines.all()]


def line_text(line: Mapping[str, Any]) -> str:
    """A pad's line, round by round, in the finest detail that it has."""

    def shown(cell: Any) -> str:
        return (
            "–"
            if cell is None
            else span_text((cell["low"], cell["high"]))
            if isinstance(cell, dict)
            else str(cell)
        )

    rounds = zip_longest(line["bets"] or (), line["goats"] or ())
    bets = [f"{shown(bet)} → {shown(goats)}" for bet, goats in rounds if (bet, goats) != (None, None)]
    return " · ".join(bets or map(shown, line["round_hearts"] or [line["hearts"]]))
