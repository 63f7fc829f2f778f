"""The two files under /.well-known/ by which Apple and Google let this site's links open an app."""

from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

NAMES = ("apple-app-site-association", "assetlinks.json")


@require_safe
def app_link_file(request: HttpRequest, name: str) -> HttpResponse:
    file = Path(settings.KILLBIQUE_WELL_KNOWN_DIR, name)
    if not settings.KILLBIQUE_WELL_KNOWN_DIR or not file.is_file():
        raise Http404
    return HttpResponse(file.read_bytes(), content_type="application/json")


urlpatterns = [path(name, app_link_file, {"name": name}) for name in NAMES]
