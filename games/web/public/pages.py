"""What all public pages share: who may see them, their language, their frame and their headers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.crypto import constant_time_compare
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import conditional_page, require_safe

from games.models import League
from games.queries.clubs.revisions import Revision
from games.queries.clubs.standings import Standing, shared_standings

FRAMES = ("embed", "screen")  # inside the club's own site; on a projector
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self'; "
        "base-uri 'none'; form-action 'none'"
    ),
    "Cache-Control": "no-cache",  # a correction shows at once, and so does unpublishing
    "Access-Control-Allow-Origin": "*",  # so that a sandboxed frame can refresh itself
    "X-Robots-Tag": "noindex",  # members may be children
    "Referrer-Policy": "no-referrer",  # a room's link is a secret
}


@dataclass(frozen=True, slots=True)
class Page:
    league: League
    revision: Revision
    frame: str
    language: str  # as asked in the address, since no cookie can remember it
    category: str = ""
    room: str = ""  # the secret that opened a private league's page; such a page links to no other

    @property
    def query(self) -> str:
        """What links must carry for the next page to look like this one."""
        return _query(view="embed" if self.frame == "embed" else "", lang=self.language)

    @property
    def screen_query(self) -> str:
        return _query(view="screen", lang=self.language, room=self.room)

    @property
    def other_language_query(self) -> str:
        return _query(lang="en" if translation.get_language() == "fr" else "fr", room=self.room)

    @property
    def standings(self) -> list[Standing]:
        return shared_standings(self.revision, self.league)

    def render(self, template: str, **context: object) -> HttpResponse:
        # Rendered without the request, so that nothing can touch the session or set a cookie.
        context |= {"page": self, "league": self.league, "tab": template}
        return HttpResponse(render_to_string(f"public/{template}.html", context))


def public_page(
    view: Callable[..., HttpResponse], *, for_the_room: bool = False
) -> Callable[..., HttpResponse]:
    @xframe_options_exempt
    @require_safe
    @conditional_page
    @wraps(view)
    def answer(request: HttpRequest, league_id: UUID, **arguments: Any) -> HttpResponse:
        frame, asked = request.GET.get("view", ""), request.GET.get("lang", "")
        frame = frame if frame in FRAMES else ""
        asked = asked if asked in dict(settings.LANGUAGES) else ""
        language = asked or translation.get_language()
        room = ""
        with translation.override(language):
            try:
                revision = Revision(league_id)
                league = League.objects.select_related("club").get(pk=league_id)
                room = "" if league.is_published else _room_secret(request, league, for_the_room)
                page = Page(league, revision, frame, asked, request.GET.get("category", ""), room)
                response = _shared(page, view, arguments)
            except (League.DoesNotExist, Http404):
                # Show the 404 in its frame, since the page fills itself in once the league is published.
                absent = {"frame": frame, "room": for_the_room and "room" in request.GET and not room}
                response = HttpResponse(render_to_string("public/missing.html", {"page": absent}), status=404)
        for name, value in (HEADERS | {"Content-Language": language}).items():
            response[name] = value
        if "room" in request.GET:
            response["Cache-Control"] = "private, no-cache"
        return response

    vars(answer)["thread_pool"] = "readers"
    return answer


room_page = partial(public_page, for_the_room=True)  # a private league's room link opens it too


def _shared(page: Page, view: Callable[..., HttpResponse], arguments: dict[str, Any]) -> HttpResponse:
    subject = (view, *arguments.values(), page.frame, page.language, page.category, page.room)

    def encoded() -> bytes:
        response = view(page, **arguments)
        if isinstance(response, HttpResponseRedirect):
            raise _Moved(response)
        return response.content

    try:
        return HttpResponse(page.revision.once(subject, encoded))
    except _Moved as moved:
        return moved.response


class _Moved(Exception):
    def __init__(self, response: HttpResponse) -> None:
        self.response = response


def _room_secret(request: HttpRequest, league: League, for_the_room: bool) -> str:
    given = request.GET.get("room", "")
    if not (for_the_room and given and constant_time_compare(given, league.room_secret)):
        raise Http404
    return given


def _query(**values: str) -> str:
    given = {name: value for name, value in values.items() if value}
    return f"?{urlencode(given)}" if given else ""
