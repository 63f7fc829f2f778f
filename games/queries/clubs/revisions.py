"""What many readers ask of a league is worked out once for each revision of its club.

A revision is the club's and not one league's, since names and ratings are shared by all its leagues.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Sum
from django.utils import timezone, translation

from games.models import Club, League

T = TypeVar("T")

# When the read being served reached the server, on the monotonic clock. None during a write.
asked_at: ContextVar[float | None] = ContextVar("asked_at", default=None)
KEPT_BYTES = 8_000_000
_ASSUMED_BYTES = 500_000  # of what isn't bytes, such as a league's standings
_KEY_BYTES = 2000
_QUARTER_SECONDS = 900
_LEAGUES_KNOWN = 1000

_latest: dict[UUID, tuple[Hashable, float]] = {}  # each league's revision, and when it was read
_lock = threading.Lock()
_kept: OrderedDict[tuple[Hashable, ...], tuple[Any, int]] = OrderedDict()  # the least recently used first


class Revision:
    """A league's cache key. Make it before reading the league, so that cached values are never older."""

    def __init__(self, league_id: UUID) -> None:
        """A revision that was read after `asked_at` is fresh enough.

        So a queue of readers shares a revision, where it could otherwise never catch up with the saves.
        """
        self._league_id = league_id
        self._number, read_at = _latest.get(league_id, (None, 0.0))
        if (asked := asked_at.get()) is None or read_at <= asked:
            read_at, self._number = time.monotonic(), _number_of(league_id)
            if len(_latest) >= _LEAGUES_KNOWN:
                _latest.clear()
            _latest[league_id] = self._number, read_at

    def once(self, subject: Hashable, work_out: Callable[[], T]) -> T:
        """Compute once for this revision and language. The result is shared, so it must not be changed."""
        key = (self._league_id, self._number, translation.get_language(), subject)
        with _lock:
            if key in _kept:
                _kept.move_to_end(key)
                return _kept[key][0]  # type: ignore[no-any-return]
        result = work_out()
        with _lock:
            for old in [old for old in _kept if old[0] == self._league_id and old[1] != self._number]:
                del _kept[old]
            _kept[key] = result, _KEY_BYTES + (len(result) if isinstance(result, bytes) else _ASSUMED_BYTES)
            excess = sum(size for _result, size in _kept.values()) - KEPT_BYTES
            while excess > 0:
                excess -= _kept.popitem(last=False)[1][1]
        return result


def _number_of(league_id: UUID) -> Hashable:
    clubs = Club.objects.filter(pk__in=League.objects.filter(pk=league_id).values("club"))
    stored = clubs.values_list("revision").annotate(Sum("leagues__revision")).order_by("pk").first()
    # The day in play depends on the time, and every zone's midnight is on a quarter of an hour.
    return stored, timezone.now().timestamp() // _QUARTER_SECONDS
