"""Edits to a game's seats, shared by the services that seat, start and leave."""

import secrets
from uuid import UUID

from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import Game, Player
from games.models.play.snapshot import GameSnapshot, Sitter
from games.queries.play.shown_names import with_shown_names
from games.rules.game import start_game
from games.rules.seating import Colour, youngest_seats
from games.services.play.changes import Change
from games.services.play.refusals import colour_name, out_of_phase


def free_colours(game: GameSnapshot) -> list[str]:
    taken = {sitter.colour for sitter in game.seats}
    return [colour.value for colour in Colour if colour not in taken]


def no_free_seat(game: GameSnapshot) -> Refusal:
    why = _("Every seat at this table is taken.") if game.is_waiting else out_of_phase(game).detail
    return Refusal("game_full", why)


def take_seat(
    change: Change, occupant: Player | str, colour: str | None = None, *, matched: bool = False
) -> None:
    """Seat a player, or a bot of the given level. `matched`: nobody chose this seat for them."""
    game = change.game
    if game.is_full:
        raise no_free_seat(game)
    if not game.is_waiting:
        raise out_of_phase(game)
    free = free_colours(game)
    if colour is not None and colour not in free:
        raise Refusal("colour_taken", _("%(colour)s is already taken.") % {"colour": colour_name(colour)})

    if isinstance(occupant, Player):
        sitter = Sitter(occupant.id, occupant.name, "", colour or free[0], is_matched=matched)
        close_invitation(change, occupant.id)
    else:
        sitter = Sitter(None, None, occupant, colour or free[0], is_matched=matched)
    change.update(seats=(*game.seats, sitter))
    change.game = with_shown_names(change.game)
    player = sitter.player_id and str(sitter.player_id)
    change.emit(
        "seat_taken", seat=len(game.seats), player=player, bot=sitter.bot or None, colour=sitter.colour
    )
    if game.auto_start and change.game.is_full:
        deal_first_round(change, None)


def close_invitation(change: Change, player_id: UUID) -> None:
    """Close the player's invitation, if any, so that the host expects no other answer."""
    game = change.game
    answered = {guest._replace(is_awaited=False) for guest in game.guests if guest.player_id == player_id}
    change.update(invited=game.invited - {player_id}, guests=game.guests_but(player_id) | answered)


def free_seat(change: Change, seat: int) -> None:
    seats = change.game.seats
    change.update(seats=seats[:seat] + seats[seat + 1 :])
    change.emit("seat_freed", seat=seat)
    change.update(host=min(change.game.people, default=0))  # the person who has sat longest
    if not change.game.people:
        abandon(change)


def go_away(change: Change, seat: int) -> None:
    if not change.game.seats[seat].away:
        change.update_seat(seat, away=True)
        change.emit("seat_away", seat=seat)


def come_back(change: Change, seat: int) -> None:
    sitter = change.game.seats[seat]
    if change.game.in_play and (sitter.away or sitter.missed_turns):
        change.update_seat(seat, away=False, has_left=False, missed_turns=0)
        if sitter.away:
            change.emit("seat_back", seat=seat)


def abandon(change: Change) -> None:
    if not change.game.has_ended:
        change.update(
            status=Game.Status.ABANDONED.value, ended_at=change.now, invited=frozenset(), guests=frozenset()
        )
        change.emit("game_abandoned")


def deal_first_round(change: Change, first_seat: int | None) -> None:
    game = change.game
    size = len(game.seats)
    first = secrets.choice(_youngest(game) or range(size)) if first_seat is None else first_seat
    state = start_game(size=size, first=first, seed=game.seed, heads=game.heads)
    change.update(
        status=Game.Status.PLAYING.value, size=size, state=state, invited=frozenset(), guests=frozenset()
    )
    change.emit("game_started", size=size)
    change.emit("round_started", round=1, first=first)


def _youngest(game: GameSnapshot) -> list[int]:
    # Among strangers, who starts would give away a child's age.
    if game.visibility == Game.Visibility.PUBLIC:
        return []
    seats = {sitter.player_id: seat for seat, sitter in game.people.items()}
    birth_dates = Player.objects.filter(id__in=seats).values_list("id", "birth_date")
    return youngest_seats({seats[player_id]: born for player_id, born in birth_dates})
