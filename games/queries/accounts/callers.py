"""Who holds a token or a stream ticket."""

import hmac
import re
from datetime import datetime, timedelta
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import Token, prepared
from games.models.play import statements

TICKET_LIFE = timedelta(hours=12)
_TICKET = re.compile(r"([0-9]{1,18})\.([0-9]{1,12})\.[0-9a-f]{64}")


class Caller(NamedTuple):
    token_id: int
    player_id: UUID
    token_digest: str

    # As `request.user`, for DRF's permissions and throttles.
    @property
    def is_authenticated(self) -> bool:
        return True

    @property
    def pk(self) -> UUID:
        return self.player_id


def not_authenticated() -> Refusal:
    return Refusal("not_authenticated", _("Send a valid token, as “Authorization: Bearer TOKEN”."))


def digest_of(token: str) -> str:
    # A token is 256 random bits, so a fast hash is enough.
    return sha256(token.encode()).hexdigest()


def caller_with_token(token: str) -> Caller:
    return _caller(digest_of(token))


def ticket_for(caller: Caller, game_id: UUID | None, issued_at: datetime) -> str:
    """A stream ticket, for one game or else all the caller's. It is signed with the token's digest, so it
    needs no row, any server can check it, and it ends with the token.
    """
    return _ticket(caller.token_id, caller.token_digest, game_id, int((issued_at + TICKET_LIFE).timestamp()))


def caller_with_ticket(ticket: str, game_id: UUID | None) -> Caller:
    if parts := _TICKET.fullmatch(ticket):
        token_id, expires = int(parts[1]), int(parts[2])
        digest = Token.objects.filter(id=token_id).values_list("digest", flat=True).first()
        is_genuine = digest and hmac.compare_digest(ticket, _ticket(token_id, digest, game_id, expires))
        if digest and is_genuine and timezone.now().timestamp() < expires:
            return _caller(digest)
    raise Refusal("not_authenticated", _("This ticket has ended, or is for another game. Ask for a new one."))


def ticket_ends_within(ticket: str, seconds: float) -> bool:
    parts = _TICKET.fullmatch(ticket)
    return parts is not None and int(parts[2]) <= timezone.now().timestamp() + seconds


def _ticket(token_id: int, digest: str, game_id: UUID | None, expires: int) -> str:
    signature = hmac.new(digest.encode(), f"stream:{game_id}:{expires}".encode(), sha256).hexdigest()
    return f"{token_id}.{expires}.{signature}"


def _caller(digest: str) -> Caller:
    for token_id, player_id in prepared.run(statements.CALLER, {"digest": digest}):
        return Caller(token_id, player_id, digest)
    raise not_authenticated()
