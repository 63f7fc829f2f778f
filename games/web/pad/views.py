"""The page and its files, which a phone may keep: a hall's Wi-Fi is plain HTTP, with no service worker.

Static files are kept for a minute only, so the pad's are served here, under a digest of them all.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

import games
from games.web.pad.rules import rules_as_data

_STATIC = Path(games.__file__).parent / "static"
_PATTERNS = ("pad/**/*.js", "pad/*.css", "shared/*.js", "common/goat.svg")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_WORKER = "pad/worker.js"
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "max-age=86400",
    "Referrer-Policy": "no-referrer",
}


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    modules = [name for name in _files() if name.endswith(".js") and name != _WORKER]
    context = {"edition": _edition(), "modules": modules, "rules": rules_as_data()}
    return HttpResponse(render_to_string("pad/page.html", context), headers=_PAGE_HEADERS)


@require_safe
def file(request: HttpRequest, edition: str, name: str) -> HttpResponse:
    if name not in _files():
        raise Http404
    keeping = "max-age=31536000, immutable" if edition == _edition() else "no-cache"
    kind = f"{_TYPES[Path(name).suffix]}; charset=utf-8"
    return HttpResponse(_files()[name], content_type=kind, headers={"Cache-Control": keeping})


def worker(request: HttpRequest) -> HttpResponse:
    """The pad's service worker, served beside the page since a worker covers only its own folder."""
    return file(request, "", _WORKER)


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for pattern in _PATTERNS for path in _STATIC.glob(pattern))
    return {path.relative_to(_STATIC).as_posix(): path.read_bytes() for path in paths}


@cache
def _edition() -> str:
    return sha256(b"".join(_files().values())).hexdigest()[:12]
