"""Finding a table among strangers, and playing again with the same company."""

from datetime import datetime
from uuid import UUID

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import Game, Player, Seat
from games.queries.tables import Table, load_table, require_seat
from games.services.changes import Change
from games.services.players import lock_player
from games.services.saving import change_table
from games.services.seats import free_colours, free_seat
from games.services.tables import DEFAULT_TURN_SECONDS, TableOptions, open_table, sit_down
from games.services.timing import SEEKER_PATIENCE

_SEEK_LOCK = 0x5EE4


@transaction.atomic
def seek_table(*, player_id: UUID, size: int) -> Table:
    player = lock_player(player_id)
    with connection.cursor() as cursor:
        # Seekers of one size take turns, or two at once would each open a table.
        cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_SEEK_LOCK, size])
    sought = Game.objects.filter(
        status=Game.Status.WAITING, visibility=Game.Visibility.PUBLIC, opened_by_seek=True, size=size
    )
    oldest = (
        sought.select_for_update(no_key=True, of=["self"]).order_by("created_at").values_list("id", flat=True)
    )
    game_id = oldest.filter(seats__player=player).first() or oldest.first()
    if game_id is None:
        options = TableOptions(
            size=size,
            visibility=Game.Visibility.PUBLIC.value,
            auto_start=True,
            turn_seconds=DEFAULT_TURN_SECONDS,
            opened_by_seek=True,
        )
        return open_table(player_id=player_id, options=options)
    table = change_table(load_table(game_id), lambda change: sit_down(change, player, None, invited=True))
    note_presence(table=table, player_id=player_id)
    return table


def note_presence(*, table: Table, player_id: UUID) -> None:
    if table.is_waiting and table.opened_by_seek:
        Seat.objects.filter(game_id=table.id, player_id=player_id).update(seen_at=timezone.now())


def seekers_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(
        game__status=Game.Status.WAITING, game__opened_by_seek=True, player__isnull=False
    )


def free_absent_seekers(*, table: Table) -> None:
    def edit(change: Change) -> None:
        if not change.table.is_waiting:
            return
        seats = seekers_seats().filter(game_id=table.id)
        streaming = seats.filter(
            player__tokens__streams__game=table.id, player__tokens__streams__expires_at__gt=change.now
        )
        seen: dict[UUID | None, datetime] = dict(seats.values_list("player_id", "seen_at"))
        seen |= dict.fromkeys(streaming.values_list("player_id", flat=True), change.now)
        expiries = []
        for seat, sitter in reversed(change.table.people.items()):
            expiry = seen.get(sitter.player_id, change.now) + SEEKER_PATIENCE
            if expiry <= change.now:
                free_seat(change, seat)
            else:
                expiries.append(expiry)
        change.update(due_at=min(expiries, default=None))

    change_table(table, edit)


@transaction.atomic
def rematch(*, table: Table, player_id: UUID) -> Table:
    player = lock_player(player_id)
    old = _locked_table(table.id)
    colour = old.seats[require_seat(old, player_id)].colour
    if not old.has_ended or old.state is None:
        raise Refusal("wrong_phase", _("A rematch follows a game that was played and has ended."))

    offered = old.rematch_id and _locked_table(old.rematch_id)
    if offered and not (offered.has_ended and offered.state is None):
        own_colour = colour if colour in free_colours(offered) else None
        return change_table(offered, lambda change: sit_down(change, player, own_colour, invited=True))
    return _offer_rematch(old, player, colour)


def _offer_rematch(old: Table, player: Player, colour: str) -> Table:
    bots = [sitter for sitter in old.seats if sitter.bot]
    new = open_table(
        player_id=player.id,
        options=TableOptions(
            size=old.size, auto_start=True, turn_seconds=old.turn_seconds, bot_pause_ms=old.bot_pause_ms
        ),
        colour=colour,
        bots=[bot.bot for bot in bots],
        bot_colours=[bot.colour for bot in bots],
    )

    def edit(change: Change) -> None:
        change.update(rematch_id=new.id)
        change.emit("rematch_offered", game=str(new.id))

    change_table(old, edit)
    return new


def _locked_table(game_id: UUID) -> Table:
    Game.objects.select_for_update(no_key=True).values_list("id").get(id=game_id)
    return load_table(game_id)
