"""The devices on which a player is signed in."""

from games.models import Token
from games.queries.accounts.callers import Caller
from games.queries.common.json_values import Json, stamp


def tokens_of(caller: Caller, *, before: int | None, limit: int) -> list[Json]:
    """A page of the caller's tokens, newest first."""
    tokens = Token.objects.filter(player=caller.player_id).order_by("-id")
    if before is not None:
        tokens = tokens.filter(id__lt=before)
    return [
        {"id": str(pk), "created_at": stamp(at), "current": pk == caller.token_id, "platform": platform}
        for pk, at, platform in tokens.values_list("id", "created_at", "device__platform")[:limit]
    ]
