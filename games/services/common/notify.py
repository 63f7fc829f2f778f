"""Telling streams and runners that something was committed.

This is only ever a hint to look at the database, and a slow poll stands behind it.
"""

from collections.abc import Callable
from typing import NamedTuple

from django.db import connection, transaction

from games.models.play.snapshot import GameSnapshot, Logged

CHANNEL = "killbique"
# Any other word of a notification is a game's id.
TOKENS_ENDED = "tokens"
WRITES_REFUSED = "refused"


class News(NamedTuple):
    game: GameSnapshot
    events: list[Logged]


Relay = Callable[[News | str], object]


def _notify_directly(news: News | str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_notify(%s, %s)", [CHANNEL, str(news.game.id if isinstance(news, News) else news)]
        )


_relay: Relay = _notify_directly


def relay_through(relay: Relay | None) -> None:
    """Hand this process's news to `relay`, which passes them on to other processes in batches."""
    global _relay
    _relay = relay or _notify_directly


def announce(news: News | str) -> None:
    # After the commit, since NOTIFY inside a transaction holds a global lock while it commits.
    transaction.on_commit(lambda: _relay(news), robust=True)
