"""Seeded games between the real bots and one seat that the benchmark plays."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from games.bots.choose import BOTS, move_of
from games.bots.coach.question import Question
from games.bots.levels import Level
from games.rules.cards import DEFAULT_HEADS
from games.rules.game import GameState, Move, apply_move, start_game
from games.rules.sight import sight_of

MIXTURE = "mixture"  # each seat has any level, and the coach isn't told which
TABLES = (*(level.value for level in Level), MIXTURE)


class Game(NamedTuple):
    table: str
    size: int
    seat: int
    seed: int
    number: int

    def play(self, choose: Callable[[Question, GameState], Move | None]) -> GameState:
        """The game's end. `hard` makes the seat's last cards, and any move that `choose` leaves to it."""
        drawn = np.random.default_rng([self.seed, self.number]).integers(len(Level), size=self.size)
        levels = [list(Level)[each] if self.table == MIXTURE else Level(self.table) for each in drawn]
        told = {
            seat: level for seat, level in enumerate(levels) if seat != self.seat and self.table != MIXTURE
        }
        levels[self.seat] = Level.HARD
        state = start_game(
            size=self.size, first=0, seed=f"coach {self.seed} {self.number}", heads=DEFAULT_HEADS
        )
        while (mover := state.seat_to_move) is not None:
            sight, rng = sight_of(state, mover), np.random.default_rng([self.seed, self.number, state.turn])
            chosen = mover == self.seat and len(sight.hand) > 1 and choose(Question(sight, told), state)
            state = apply_move(state, mover, chosen or move_of(BOTS[levels[mover]], sight, rng)).state
        return state
