"""What the gate needs to know of a path's view, before that view runs.

A view may declare, as attributes:
- `thread_pool`: whose threads it runs on.
- `credential`: what tells its callers apart. See `callers.CREDENTIALS`.
- `lane`: what its writes wait for, as a kind and the route's argument that names it. See `lanes`.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.urls import Resolver404, ResolverMatch, resolve

API_PREFIX = "/api/"
OPERATORS_PATHS = ("/healthz", "/healthz/", "/metrics", "/metrics/")
_LONGEST_CACHED_PATH = 100

View = TypeVar("View", bound=Callable[..., Any])


class Route(NamedTuple):
    pattern: str  # for logs and metrics, since it holds no id and no secret
    thread_pool: str
    credential: str | None = None
    lane: tuple[str, ...] = ()
    arguments: Mapping[str, Any] = {}


STATIC_FILE = Route("other", "api")  # served by a middleware, so there is no view to ask


def on_api_threads(view: View) -> View:
    """Run a function view on the API's threads, as `thread_pool` does for an endpoint."""
    vars(view)["thread_pool"] = "api"
    return view


def match_for(path: str) -> ResolverMatch:
    """Resolve a path, with or without its final slash."""
    try:
        return resolve(path)
    except Resolver404:
        return resolve(path + "/")


def route_of(path: str) -> Route:
    """The path's route. Cached, since all the moves of a game come by two paths."""
    if path.startswith(settings.STATIC_URL):
        return STATIC_FILE
    return (_cached_route if len(path) <= _LONGEST_CACHED_PATH else _route)(path)


def _route(path: str) -> Route:
    try:
        match = match_for(path)
    except Resolver404:
        return Route("other", "api" if path.startswith(API_PREFIX) else "pages")
    view = getattr(match.func, "view_class", match.func)
    usual_credential = "token" if getattr(view, "authentication_classes", None) else None
    return Route(
        f"/{match.route}",
        getattr(view, "thread_pool", "pages"),
        getattr(view, "credential", usual_credential),
        getattr(view, "lane", ()),
        match.kwargs,
    )


_cached_route = lru_cache(maxsize=2048)(_route)
