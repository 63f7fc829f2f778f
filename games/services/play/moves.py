"""A person's bets and cards."""

from uuid import UUID

from django.db import transaction

from games.models import Bet, Play
from games.models.play.moves import By
from games.models.play.snapshot import GameSnapshot
from games.queries.play.snapshots import require_seat
from games.rules import bets
from games.rules.game import Move
from games.services.accounts.locks import lock_player
from games.services.play.changes import Change
from games.services.play.joining import admit_to_one_more_game
from games.services.play.refusals import stale_turn
from games.services.play.saving import change_game
from games.services.play.seats import come_back
from games.services.play.turns import play


def make_move(*, game: GameSnapshot, player_id: UUID, move: Move, turn: int | None) -> GameSnapshot:
    """Make a person's move. With `turn`, a retry is harmless."""

    def edit(change: Change) -> None:
        seat = require_seat(change.game, player_id)
        state = change.game.in_play
        if turn is not None and (state is None or turn != state.turn):
            if _was_made(change.game, turn, seat, move):
                return
            raise stale_turn(change.game, turn)
        come_back(change, seat)
        play(change, seat, move, By.PLAYER)

    if not (game.in_play and game.seats[require_seat(game, player_id)].has_left):
        return change_game(game, edit)
    # A move by an absent player takes their seat back, so it meets the same limit on games as joining.
    with transaction.atomic():
        player = lock_player(player_id)

        def edit_and_admit(change: Change) -> None:
            edit(change)
            if change.move and change.before.seats[require_seat(change.before, player_id)].has_left:
                admit_to_one_more_game(player)

        return change_game(game, edit_and_admit)


def _was_made(game: GameSnapshot, turn: int, seat: int, move: Move) -> bool:
    # Only turns in this snapshot count: the answer is built from it, and must show the move.
    if game.state is None or turn >= game.state.turn:
        return False
    if not isinstance(move, bets.BetRequest):
        return Play.objects.filter(round__game=game.id, turn=turn, seat=seat, card=move).exists()
    bet = Bet.objects.filter(round__game=game.id, turn=turn, seat=seat).first()
    return bet is not None and move.names(bets.Bet(bets.Edge(bet.edge), bet.low, bet.high))
