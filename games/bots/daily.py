"""The daily deal's table: its bots answer the same moves in the same way, for everyone."""

from hashlib import sha256

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.rules.cards import Heads
from games.rules.game import GameState, Move, apply_move, start_game
from games.rules.sight import sight_of

PLAYERS_SEAT = 0
OPPONENTS = (Level.NORMAL, Level.EASY, Level.NORMAL)
SIZE = 1 + len(OPPONENTS)


def _drawn(seed: str, purpose: str) -> int:
    # A digest, so that a bot's luck tells it nothing of the deal.
    return int.from_bytes(sha256(f"{seed}:{purpose}".encode()).digest()[:8])


def first_seat(seed: str) -> int:
    return _drawn(seed, "first") % SIZE


def daily_move(level: Level, state: GameState, seat: int) -> Move:
    return choose_move(level, sight_of(state, seat), _drawn(state.seed, f"turn {state.turn}"))


def par_of(seed: str, heads: Heads) -> int:
    """The hearts that `hard` makes from the player's seat."""
    levels = (Level.HARD, *OPPONENTS)
    state = start_game(size=SIZE, first=first_seat(seed), seed=seed, heads=heads)
    while (seat := state.seat_to_move) is not None:
        state = apply_move(state, seat, daily_move(levels[seat], state, seat)).state
    return state.hearts[PLAYERS_SEAT]
