"""Playing a game that has bots, in a test whose clock is the `time` fixture."""

from games.bots.choose import choose_move
from games.models.play.moves import By
from games.queries.play.snapshots import load_snapshot
from games.rules.sight import sight_of
from games.services.play.saving import change_game
from games.services.play.timing import is_a_bots_turn
from games.services.play.turns import play


def easy_move(state, seat):
    return choose_move("easy", sight_of(state, seat), state.turn)


def play_out(time, game_id, choose=easy_move):
    """The runner moves for bots and for those who are away, and `choose` for the others."""

    def one_move(change):
        state = change.game.state
        play(change, state.seat_to_move, choose(state, state.seat_to_move), By.PLAYER)

    game = load_snapshot(game_id)
    while game.in_play:
        if is_a_bots_turn(game):
            time.run(seconds=7)
            game = load_snapshot(game_id)
        else:
            game = change_game(game, one_move)
    return game
