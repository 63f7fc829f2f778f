"""Django middleware of our own, and the answers to requests that reach no view."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from games.api.problems import as_refusal, problem_response, server_error, status_of
from games.services.common.failures import is_an_outage
from killbique_site.http.routing import API_PREFIX, OPERATORS_PATHS, match_for


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response


class OperatorsRoutes(Middleware):
    """A load balancer calls /healthz and /metrics on plain HTTP, under a host name that we don't know."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path_info not in OPERATORS_PATHS:
            return self.get_response(request)
        try:
            response: HttpResponseBase = match_for(request.path_info).func(request)
        except Exception as error:
            response = problem_response(error)
        response["Cache-Control"] = "no-store"
        return response


class ApiConventions(Middleware):
    """In the API, the final slash is optional, cookies are ignored, and no shared cache keeps an answer."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(API_PREFIX):
            return self.get_response(request)
        request.path_info, request.COOKIES = request.path_info.removesuffix("/") + "/", {}
        response = self.get_response(request)
        response.headers.setdefault(
            "Cache-Control", "private, no-cache" if "ETag" in response else "no-store"
        )
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return refusal_at(request.path_info, exception) if is_an_outage(exception) else None


def refusal_at(path: str, error: Exception) -> HttpResponse:
    """A page's refusal is plain text, since the template's database or session may be what failed."""
    if path.startswith(API_PREFIX):
        return problem_response(error)
    refusal = as_refusal(error)
    wait = getattr(refusal, "retry_after", 1 if refusal.code == "unavailable" else None)
    headers = {"Retry-After": wait} if wait else {}
    return HttpResponse(refusal.detail, "text/plain; charset=utf-8", status_of(refusal), headers=headers)


def problem_or(page: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Wrap Django's `handler400` and its like, so that an error under /api/ is answered as problem+json."""

    def handler(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
        if request.path_info.startswith(API_PREFIX):
            return problem_response(exception or server_error())
        return page(request, exception) if exception else page(request)

    return handler
