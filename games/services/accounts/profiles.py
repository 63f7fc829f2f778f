"""Changing and erasing a player's own details."""

from datetime import date
from typing import TypedDict, Unpack
from uuid import UUID

from django.db import transaction

from games.models import IdempotencyKey, Player, Rating, User
from games.names import ERASED_NAME
from games.services.accounts.credentials import end_tokens
from games.services.accounts.locks import lock_player
from games.services.accounts.renaming import rename
from games.services.accounts.signals import player_erased
from games.services.common.birth_dates import clean_birth_date
from games.services.common.names import clean_name


class ProfileChanges(TypedDict, total=False):
    name: str
    birth_date: date | None
    listed: bool


@transaction.atomic
def update_profile(*, player_id: UUID, **changes: Unpack[ProfileChanges]) -> None:
    player = lock_player(player_id)
    if "birth_date" in changes:
        player.birth_date = clean_birth_date(changes["birth_date"])
        player.save(update_fields=["birth_date"])
    if "name" in changes:
        rename(player, clean_name(changes["name"]))
    if "listed" in changes:  # after the name, which locks games: games are always locked before ratings
        Rating.objects.update_or_create(player=player, defaults={"is_listed": changes["listed"]})


@transaction.atomic
def erase_player(*, player_id: UUID) -> None:
    """Erase the player's personal data. The row stays, so that other people's games stay whole."""
    player = lock_player(player_id)
    account = User.objects.select_for_update().filter(player=player).first()  # so that no login slips in

    rename(player, ERASED_NAME)
    player_erased.send(Player, player=player)
    end_tokens(player.tokens.all())
    IdempotencyKey.objects.filter(caller=player.pk).delete()

    player.kind, player.birth_date, player.account = Player.Kind.ERASED, None, None
    player.save(update_fields=["kind", "birth_date", "account"])
    if account and not account.is_staff:  # an organiser keeps their way into the admin
        account.delete()
