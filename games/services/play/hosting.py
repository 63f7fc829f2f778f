"""What the host alone may do, while the game waits."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import Refusal, invalid
from games.models import Removal
from games.models.play.snapshot import GameSnapshot
from games.queries.play.snapshots import require_seat
from games.rules.seating import MIN_PLAYERS
from games.services.play.changes import Change, Edit
from games.services.play.refusals import out_of_phase
from games.services.play.saving import change_game
from games.services.play.seats import deal_first_round, free_seat, take_seat


def add_bot(*, game: GameSnapshot, player_id: UUID, level: str, seat: int | None = None) -> GameSnapshot:
    """Seat a bot. `seat` is the first free seat as the host saw it, which makes a retry harmless."""

    def edit(change: Change) -> None:
        if change.game.league_id:
            raise invalid("level", _("A league game has no bots."))
        if seat not in (None, len(change.game.seats)):
            raise _stale_seat()
        take_seat(change, level)

    return as_host(game, player_id, edit)


@transaction.atomic
def remove_seat(
    *,
    game: GameSnapshot,
    player_id: UUID,
    seat: int,
    occupant_id: UUID | None = None,
    colour: str | None = None,
) -> GameSnapshot:
    """Free a seat. `occupant_id` and `colour` say whom the host saw there, since seats close up."""
    removed_id: UUID | None = None

    def edit(change: Change) -> None:
        nonlocal removed_id
        if seat >= len(change.game.seats):
            raise Refusal("not_found", _("Nobody sits in that seat."))
        sitter = change.game.seats[seat]
        if occupant_id not in (None, sitter.player_id) or colour not in (None, sitter.colour):
            raise _stale_seat()
        if seat == change.game.host:
            raise invalid("seat", _("To free your own seat, leave the table."))
        if change.game.opened_by_seek and not sitter.bot:
            raise Refusal("not_host", _("This table is for whoever seeks a game: nobody can be removed."))
        removed_id = sitter.player_id
        free_seat(change, seat)

    game = as_host(game, player_id, edit)
    if removed_id:
        Removal.objects.get_or_create(game_id=game.id, player_id=removed_id)
    return game


def start_game(
    *, game: GameSnapshot, player_id: UUID, first_seat: int | None = None, first_colour: str | None = None
) -> GameSnapshot:
    """Start the game. `first_colour` names the first player in a way that holds when seats close up."""

    def edit(change: Change) -> None:
        seats = change.game.seats
        if len(seats) < MIN_PLAYERS:
            detail = _("A game needs %(least)d players, and this table has %(seated)d.")
            raise Refusal("too_few_players", detail % {"least": MIN_PLAYERS, "seated": len(seats)})
        first = first_seat
        if first_colour is not None:
            first = next((seat for seat, sitter in enumerate(seats) if sitter.colour == first_colour), None)
            if first is None or first_seat not in (None, first):
                raise _stale_seat()
        if first is not None and first >= len(seats):
            raise invalid("first_seat", _("Nobody sits in that seat."))
        deal_first_round(change, first)

    return as_host(game, player_id, edit)


def _stale_seat() -> Refusal:
    return Refusal("stale_seat", _("Someone has just come or gone. Check the seats, and try again."))


def as_host(game: GameSnapshot, player_id: UUID, edit: Edit) -> GameSnapshot:
    def checked_edit(change: Change) -> None:
        if require_seat(change.game, player_id) != change.game.host:
            raise Refusal("not_host", _("Only the host can do this."))
        if not change.game.is_waiting:
            raise out_of_phase(change.game)
        edit(change)

    return change_game(game, checked_edit)
