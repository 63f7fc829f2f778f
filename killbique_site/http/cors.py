"""Cross-origin access to the API. It sits outside Django, so that the gate's refusals carry it too."""

from django.conf import settings

from killbique_site.http.types import Answer, Environ, Headers

_EXPOSED = ("Access-Control-Expose-Headers", "ETag, Retry-After, X-Request-Id")


def preflight(environ: Environ) -> Answer | None:
    if environ["REQUEST_METHOD"] != "OPTIONS" or "HTTP_ACCESS_CONTROL_REQUEST_METHOD" not in environ:
        return None
    # The API has no cookies, so no header can do harm.
    asked = environ.get("HTTP_ACCESS_CONTROL_REQUEST_HEADERS", "authorization, content-type")
    allowed = [
        ("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE"),
        ("Access-Control-Allow-Headers", asked),
    ]
    return Answer(200, [*allowed, ("Access-Control-Max-Age", "86400")])


def headers_for(environ: Environ) -> Headers:
    origins = settings.KILLBIQUE_CORS_ORIGINS
    if "*" in origins:
        return [("Access-Control-Allow-Origin", "*"), _EXPOSED]
    if (origin := environ.get("HTTP_ORIGIN")) in origins:
        return [("Access-Control-Allow-Origin", str(origin)), _EXPOSED, ("Vary", "Origin")]
    return [("Vary", "Origin")]
