"""Telling an organiser at once what their change did to a podium, or to who qualifies for a stage."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import League
from games.queries.clubs.audience import Audience
from games.queries.clubs.podiums import podiums_of
from games.queries.clubs.qualifiers import Drift, drifts
from games.queries.clubs.stages import is_decided, stage_rows


@contextmanager
def consequences_told(request: HttpRequest, league: League | None) -> Iterator[None]:
    """Tell what the block did to the podium and the qualifiers, which only a league with stages has."""
    if league is None or league.is_closed or not stage_rows(league):
        yield
        return
    podiums_before, drifts_before = _podiums(league), drifts(league)
    yield
    if (current := League.objects.filter(pk=league.pk).first()) is None:
        return
    for title, steps in _podiums(current).items():
        if podiums_before and steps != podiums_before.get(title):
            told = _("This changes a podium (%(title)s). It is now: %(now)s. It was: %(before)s.")
            before = podiums_before.get(title, "—")
            messages.warning(request, told % {"title": title, "now": steps, "before": before})
    for drift in drifts(current):
        if drift not in drifts_before:
            messages.warning(request, _drift_told(drift))


def _podiums(league: League) -> dict[str, str]:
    if not is_decided(league):
        return {}
    podiums = podiums_of(league, Audience(league, full_names=True), with_entries=True)
    return {title: ", ".join(f"{step.rank}. {step.name}" for step in steps) for title, steps in podiums}


def _drift_told(drift: Drift) -> str:
    told = [
        _("This changes who qualifies for “%(stage)s”. Nobody has been replaced.") % {"stage": drift.stage}
    ]
    for label, members in (
        (_("Would now qualify:"), drift.missing),
        (_("Would no longer qualify:"), drift.extra),
    ):
        if members:
            told.append(f"{label} {', '.join(map(str, members))}.")
    return " ".join(told)
