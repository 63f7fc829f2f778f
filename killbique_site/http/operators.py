"""The two addresses for operators' tools: /healthz and /metrics."""

import hmac
from functools import cache

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from prometheus_client import CONTENT_TYPE_LATEST

from games.api.problems import no_such_route
from games.errors import Refusal
from games.live.metrics import exposition
from games.queries.accounts.callers import not_authenticated
from games.services.common.refused_writes import refused_writes
from killbique_site.http.routing import on_api_threads


@on_api_threads
def health(request: HttpRequest) -> HttpResponse:
    if not _latest_migrations() <= MigrationRecorder(connection).applied_migrations().keys():
        raise Refusal("unavailable", _("The database isn't migrated."))
    if refused_writes.is_ongoing:
        raise Refusal("unavailable", _("The database refuses writes: its disk is full, or it is read-only."))
    return JsonResponse({"status": "ok"})


@on_api_threads
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.KILLBIQUE_METRICS_TOKEN:
        raise no_such_route()
    expected = f"Bearer {settings.KILLBIQUE_METRICS_TOKEN}"
    if not hmac.compare_digest(request.headers.get("Authorization", "").encode(), expected.encode()):
        raise not_authenticated()
    return HttpResponse(exposition(), content_type=CONTENT_TYPE_LATEST)


@cache
def _latest_migrations() -> frozenset[tuple[str, str]]:
    return frozenset(MigrationLoader(None).graph.leaf_nodes())
