"""The page for an address whose record is gone. It tells nobody whether another club has that record."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

_BY_ARGUMENT = {
    "member": _("This member has been deleted, or belongs to another club."),
    "league": _("This league has been deleted, or belongs to another club."),
    "meeting": _("This meeting or day has been deleted, or belongs to another club."),
    "sheet": _("This sheet went with a redraw, a removed table or an undone import, or is another club's."),
    "upload_id": _("This file has been discarded, or has waited too long. Send it again."),
}
_OTHERWISE = _("This page doesn't exist any more, or belongs to another club.")


def gone_page(request: HttpRequest, argument: str) -> HttpResponse:
    """The 404 page. `argument` is the part of the route whose record is gone."""
    context = {
        "title": _("Not saved") if request.method == "POST" else _("Nothing here"),
        "why": _BY_ARGUMENT.get(argument, _OTHERWISE),
    }
    return render(request, "common/missing.html", context, status=404)
