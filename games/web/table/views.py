from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.queries.common.wifi import is_over_wifi

SERVICE_WORKER = Path(__file__).parents[2] / "static" / "table" / "service-worker.js"
CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "worker-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        # The browser then refuses innerHTML and its kin, so a name can never become markup.
        "require-trusted-types-for 'script'",
        "trusted-types service-worker",  # the policy that gives the worker's address
    ]
)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    response = render(request, "table/page.html", {"is_over_wifi": is_over_wifi()})
    response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    response["Cache-Control"] = "no-cache"
    return response


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """The service worker, served beside the page since a worker covers only its own folder."""
    headers = {"Cache-Control": "no-cache"}
    return HttpResponse(SERVICE_WORKER.read_bytes(), "text/javascript; charset=utf-8", headers=headers)
