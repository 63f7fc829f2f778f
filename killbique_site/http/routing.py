"""Which view a path leads to, and which thread pool that view asks for."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from django.conf import settings
from django.urls import Resolver404, ResolverMatch, resolve

API_PREFIX = "/api/"
OPERATORS_PATHS = ("/healthz", "/healthz/", "/metrics", "/metrics/")
_LONGEST_CACHED_PATH = 100

View = TypeVar("View", bound=Callable[..., Any])


def on_api_threads(view: View) -> View:
    """For a function, what `thread_pool` is for an API endpoint."""
    vars(view)["thread_pool"] = "api"
    return view


def skips_middleware(path: str) -> bool:
    return path.startswith(API_PREFIX) or path in OPERATORS_PATHS


def match_for(path: str) -> ResolverMatch:
    """With or without its final slash. Cached, since all the moves of a game come by two paths."""
    find = _cached_resolve if len(path) <= _LONGEST_CACHED_PATH else resolve
    return find(path.removesuffix("/") + "/")


def thread_pool_for(path: str) -> str:
    if path.startswith(settings.STATIC_URL):  # served by a middleware, so there is no view to ask
        return "api"
    try:
        view = match_for(path).func
    except Resolver404:
        return "api" if skips_middleware(path) else "pages"
    return getattr(getattr(view, "view_class", view), "thread_pool", "pages")


@lru_cache(maxsize=2048)
def _cached_resolve(path: str) -> ResolverMatch:
    return resolve(path)
