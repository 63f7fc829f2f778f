"""The lock on a player, which makes their own calls take turns. It is always taken before any game's."""

from uuid import UUID

from games.models import Player, User
from games.queries.accounts.callers import Caller, not_authenticated


def lock_player(player_id: UUID) -> Player:
    present = Player.objects.select_for_update(no_key=True).exclude(kind=Player.Kind.ERASED)
    player = present.filter(id=player_id).first()
    if player is None:
        raise not_authenticated()
    return player


def lock_account(account: User, **unchanged: str) -> bool:
    """Lock the account, and say whether it is still there with these values."""
    # Every service locks a player before their account, so that none deadlocks.
    Player.objects.select_for_update(no_key=True).filter(account=account).first()
    return User.objects.select_for_update(no_key=True).filter(id=account.id, **unchanged).exists()


def lock_caller(caller: Caller) -> Player:
    """Lock the caller's player. Their token then lasts the transaction, so rows may refer to it."""
    player = lock_player(caller.player_id)
    if not player.tokens.filter(id=caller.token_id).exists():
        raise not_authenticated()
    return player
