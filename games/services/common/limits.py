"""Rate limits, counted in Postgres so that they are exact however many processes serve."""

import ipaddress
import math
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from hashlib import sha256
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.db.models import F
from django.utils.translation import gettext as _

from games.errors import RateLimited
from games.models import RateCounter
from games.models.accounts.people import username_key
from games.models.clock import database_now

# The ORM has no atomic "insert, or add one".
_COUNT = """
    INSERT INTO games_ratecounter AS c (key, count, expires_at) VALUES (%(key)s, 1, %(expires_at)s)
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN c.expires_at > %(now)s THEN c.count + 1 ELSE 1 END,
        expires_at = CASE WHEN c.expires_at > %(now)s AND c.count > 0
            THEN c.expires_at ELSE %(expires_at)s END
    WHERE c.count < %(limit)s OR c.expires_at <= %(now)s
"""


class Attempt:
    """One use of a limit. It is counted before it is tried, so that attempts made at once can't slip past.

    Make it outside any transaction that may roll back.
    """

    def __init__(self, *subject: str, limit: int, window: timedelta) -> None:
        self._key = sha256(repr(subject).encode()).hexdigest()
        if not settings.KILLBIQUE_RATE_LIMITS:
            return
        now = database_now()
        with connection.cursor() as cursor:
            cursor.execute(_COUNT, {"key": self._key, "now": now, "expires_at": now + window, "limit": limit})
            if cursor.rowcount:
                return
        until = RateCounter.objects.filter(key=self._key).values_list("expires_at", flat=True).first() or now
        raise RateLimited(max(1, math.ceil((until - now).total_seconds())))

    def forgive(self) -> None:
        if settings.KILLBIQUE_RATE_LIMITS:
            RateCounter.objects.filter(key=self._key, count__gt=0).update(count=F("count") - 1)


def password_attempt(*, username: str, address: str) -> Attempt:
    """Count a password attempt. Call `forgive` on it if the password was right."""
    subject = ("password", username_key(username), network_of(address))
    return Attempt(*subject, limit=settings.KILLBIQUE_MAX_WRONG_PASSWORDS, window=_guess_window())


def code_attempt(*, address: str) -> Attempt:
    """Count an attempt at a code. Call `forgive` on it if the code was right."""
    return Attempt(
        "code", network_of(address), limit=settings.KILLBIQUE_MAX_WRONG_CODES, window=_guess_window()
    )


@contextmanager
def counting_new_player(*, address: str) -> Iterator[None]:
    limit = settings.KILLBIQUE_MAX_NEW_PLAYERS
    attempt = Attempt("new player", network_of(address), limit=limit, window=timedelta(hours=1))
    try:
        yield
    except Exception:
        attempt.forgive()
        raise


def count_new_game(*, player_id: UUID) -> None:
    """Count a new game. Call it in the transaction that opens the game, so a refused one is free."""
    Attempt("new game", str(player_id), limit=settings.KILLBIQUE_MAX_NEW_GAMES, window=timedelta(hours=1))


def count_sign_in(*, player_id: UUID) -> None:
    """Count a further token for a player, in the transaction that makes it."""
    Attempt("sign-in", str(player_id), limit=settings.KILLBIQUE_MAX_SIGN_INS, window=timedelta(hours=1))


def count_write(*, player_id: UUID) -> None:
    Attempt("write", str(player_id), limit=settings.KILLBIQUE_MAX_WRITES, window=timedelta(hours=1))


def count_report(*, sheet_id: UUID) -> None:
    """Count a pad's report, in the transaction that adds it to the history."""
    try:
        Attempt("report", str(sheet_id), limit=settings.KILLBIQUE_MAX_PAD_REPORTS, window=timedelta(hours=1))
    except RateLimited as refusal:
        detail = _("This table has sent its result too many times. Give it to an organiser.")
        raise RateLimited(refusal.retry_after, detail) from None


def _guess_window() -> timedelta:
    return timedelta(seconds=settings.KILLBIQUE_GUESS_WINDOW_SECONDS)


def network_of(address: str) -> str:
    """The key that limits count an address under. For IPv6 it is the /64, which one customer holds."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
