"""Prometheus figures. With PROMETHEUS_MULTIPROC_DIR, which `serve` sets, the workers' counts add up."""

import os
from collections.abc import Iterator

from django.db.models import Min
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from games.models import Game, OpenStream
from games.models.clock import database_now

_OWN = CollectorRegistry()
MOVES = Counter("killbique_moves", "Moves committed.", ["by"], registry=_OWN)
LATENCY = Histogram(
    "killbique_request_seconds", "From a request's head to its answer.", ["route", "status"], registry=_OWN
)
RUNNER_LAG = Histogram("killbique_runner_lag_seconds", "From a game's due time to its move.", registry=_OWN)


class _DatabaseFigures(Collector):
    def collect(self) -> Iterator[Metric]:
        now = database_now()
        streams = OpenStream.objects.filter(expires_at__gt=now, awaits_resume=False).count()
        yield GaugeMetricFamily("killbique_streams", "Open streams, on all servers of the database.", streams)
        oldest = Game.objects.filter(due_at__lt=now).aggregate(at=Min("due_at"))["at"] or now
        overdue = (now - oldest).total_seconds()
        yield GaugeMetricFamily("killbique_runner_overdue_seconds", "The longest wait for a runner.", overdue)


def exposition() -> bytes:
    shared = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    registry = CollectorRegistry()
    registry.register(MultiProcessCollector(None, shared) if shared else _OWN)  # type: ignore[no-untyped-call]
    registry.register(_DatabaseFigures())
    return generate_latest(registry)
