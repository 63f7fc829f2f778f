"""Django middleware of our own."""

from collections.abc import Callable
from functools import lru_cache

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation

from games.api.problems import as_refusal, problem_response, status_of
from games.services.common.failures import is_an_outage
from killbique_site.http.routing import match_for, skips_middleware

ROUTE = "killbique.route"  # in the WSGI environ: the pattern that matched, which holds no id or secret


@lru_cache(maxsize=256)
def language_for(accept_language: str) -> str:
    request = HttpRequest()  # with no cookie, which the admin's switch may have left
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    return translation.get_language_from_request(request)


def page_refusal(error: Exception) -> HttpResponse:
    """For a page that can't be served at all, and so can't use a template or a session."""
    refusal = as_refusal(error)
    headers = {"Retry-After": "1"} if refusal.code == "unavailable" else {}
    return HttpResponse(refusal.detail, "text/plain; charset=utf-8", status_of(refusal), headers=headers)


class ApiShortcut:
    """Answers API requests itself, sparing them the sessions, CSRF and messages that pages need."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = (
            self._answer(request) if skips_middleware(request.path_info) else self.get_response(request)
        )
        if request.resolver_match:
            request.META[ROUTE] = "/" + request.resolver_match.route
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return page_refusal(exception) if is_an_outage(exception) else None

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        translation.activate(language_for(request.META.get("HTTP_ACCEPT_LANGUAGE", "")))
        try:
            match = request.resolver_match = match_for(request.path_info)
            response: HttpResponseBase = match.func(request, *match.args, **match.kwargs)
        except Exception as error:
            response = problem_response(error)
        response.headers.setdefault(
            "Cache-Control", "private, no-cache" if "ETag" in response else "no-store"
        )
        response["X-Content-Type-Options"] = "nosniff"
        response._has_been_logged = True  # type: ignore[attr-defined]  # a failure was, with its cause
        return response
