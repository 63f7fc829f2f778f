"""A poll of a game that hasn't changed, answered with one small query and none of Django's request cycle.

Anything else, a refusal included, is left to the ordinary view, which gives the same 304 more slowly.
"""

import re
from uuid import UUID

from django import db

from games.queries.play.polls import current_etag
from killbique_site.http.middleware import ROUTE
from killbique_site.http.types import Answer, Environ

_GAME = re.compile(r"/api/v1/games/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/?")
_BEARER = "Bearer "


def unchanged(environ: Environ) -> Answer | None:
    known, authorization = environ.get("HTTP_IF_NONE_MATCH"), environ.get("HTTP_AUTHORIZATION", "")
    if not known or environ["REQUEST_METHOD"] != "GET" or not authorization.startswith(_BEARER):
        return None
    game = _GAME.fullmatch(environ["PATH_INFO"])
    if game is None:
        return None
    db.connection.close_if_unusable_or_obsolete()
    etag = current_etag(UUID(game[1]), authorization.removeprefix(_BEARER))
    if etag is None or etag != known.removeprefix("W/"):
        return None
    environ[ROUTE] = "/api/v1/games/<id:id>/"
    return Answer(304, [("ETag", etag), ("Cache-Control", "private, no-cache")])
