"""Changing and erasing a player's own details."""

from datetime import date, timedelta
from typing import TypedDict, Unpack
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import invalid
from games.models import IdempotencyKey, Player, User
from games.services.accounts import end_tokens
from games.services.changes import Change
from games.services.clubs.online import erase_memberships
from games.services.endings import stand_up
from games.services.names import clean_name
from games.services.players import lock_player
from games.services.renaming import rename, unfinished_tables
from games.services.saving import change_table

ANONYMOUS = "Anonymous"
_EARLIEST_BIRTH = date(1900, 1, 1)


class ProfileChanges(TypedDict, total=False):
    name: str
    birth_date: date | None


@transaction.atomic
def update_profile(*, player_id: UUID, **changes: Unpack[ProfileChanges]) -> None:
    player = lock_player(player_id)
    if "birth_date" in changes:
        born = changes["birth_date"]
        today_anywhere = timezone.now().date() + timedelta(days=1)
        if born is not None and not _EARLIEST_BIRTH <= born <= today_anywhere:
            raise invalid("birth_date", _("A birth date lies between 1900 and today."))
        player.birth_date = born
        player.save(update_fields=["birth_date"])
    if "name" in changes:
        rename(player, clean_name(changes["name"]))


@transaction.atomic
def erase_player(*, player_id: UUID) -> None:
    """The row stays, with nothing personal in it, so that other people's games stay whole."""
    player = lock_player(player_id)
    account = User.objects.select_for_update().filter(player=player).first()  # so that no login slips in

    def leave(change: Change) -> None:
        if (seat := change.table.seat_of(player_id)) is not None:
            stand_up(change, seat)

    rename(player, ANONYMOUS)
    for table in unfinished_tables(player):
        change_table(table, leave)
    erase_memberships(player_id=player_id)
    end_tokens(player.tokens.all())
    IdempotencyKey.objects.filter(player=player).delete()

    player.kind, player.birth_date, player.account = Player.Kind.ERASED, None, None
    player.save(update_fields=["kind", "birth_date", "account"])
    if account and not account.is_staff:  # a tap in a game must not cost a club its organiser
        account.delete()
