"""What the host alone may do, while the table waits."""

from uuid import UUID

from django.utils.translation import gettext as _

from games.errors import Refusal, invalid
from games.models.play.snapshot import GameSnapshot
from games.queries.play.snapshots import require_seat
from games.rules.seating import MIN_PLAYERS
from games.services.play.changes import Change, Edit
from games.services.play.refusals import out_of_phase
from games.services.play.saving import change_table
from games.services.play.seats import deal_first_round, free_seat, take_seat


def add_bot(*, table: GameSnapshot, player_id: UUID, level: str) -> GameSnapshot:
    def edit(change: Change) -> None:
        if change.table.league_id:
            raise invalid("level", _("A league game has no bots."))
        take_seat(change, level)

    return _as_host(table, player_id, edit)


def remove_seat(*, table: GameSnapshot, player_id: UUID, seat: int) -> GameSnapshot:
    def edit(change: Change) -> None:
        if seat >= len(change.table.seats):
            raise Refusal("not_found", _("Nobody sits in that seat."))
        if seat == change.table.host:
            raise invalid("seat", _("To free your own seat, leave the table."))
        free_seat(change, seat)

    return _as_host(table, player_id, edit)


def start_table(*, table: GameSnapshot, player_id: UUID, first_seat: int | None = None) -> GameSnapshot:
    def edit(change: Change) -> None:
        seated = len(change.table.seats)
        if seated < MIN_PLAYERS:
            detail = _("A game needs %(least)d players, and this table has %(seated)d.")
            raise Refusal("too_few_players", detail % {"least": MIN_PLAYERS, "seated": seated})
        if first_seat is not None and first_seat >= seated:
            raise invalid("first_seat", _("Nobody sits in that seat."))
        deal_first_round(change, first_seat)

    return _as_host(table, player_id, edit)


def _as_host(table: GameSnapshot, player_id: UUID, edit: Edit) -> GameSnapshot:
    def checked_edit(change: Change) -> None:
        if require_seat(change.table, player_id) != change.table.host:
            raise Refusal("not_host", _("Only the host can do this."))
        if not change.table.is_waiting:
            raise out_of_phase(change.table)
        edit(change)

    return change_table(table, checked_edit)
