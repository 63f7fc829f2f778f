"""A whole game: rounds in a row, and what each move brings about."""

from __future__ import annotations

from typing import NamedTuple

from games.rules.bets import Bet, BetRequest
from games.rules.cards import HAND_SIZE, Card, Heads
from games.rules.deal import deal
from games.rules.ranking import ranks
from games.rules.rounds import Round, RoundScore
from games.rules.seating import TABLE_SIZES, rounds_in_game
from games.rules.tricks import Trick

Move = BetRequest | Card


class Result(NamedTuple):
    hearts: tuple[int, ...]
    ranks: tuple[int, ...]


class GameState(NamedTuple):
    seed: str
    heads: Heads
    round: Round  # the last one stays once the game is over
    scores: tuple[RoundScore, ...] = ()
    last_trick: Trick | None = None  # the latest one won, even in the round before

    @property
    def size(self) -> int:
        return self.round.size

    @property
    def turn(self) -> int:
        """The number of the next move, counted from 1 through the whole game."""
        moves_in_round = self.size * (1 + HAND_SIZE)
        return (self.round.number - 1) * moves_in_round + self.round.moves_made + 1

    @property
    def seat_to_move(self) -> int | None:
        return self.round.seat_to_move

    @property
    def hearts(self) -> tuple[int, ...]:
        return tuple(sum(score.hearts[seat] for score in self.scores) for seat in range(self.size))

    @property
    def result(self) -> Result | None:
        if len(self.scores) < rounds_in_game(self.size):
            return None
        return Result(self.hearts, ranks(self.hearts))


class Step(NamedTuple):
    """One move, the state that it leads to, and all that it settled on the way."""

    state: GameState
    made: Bet | Card
    trick_won: Trick | None = None
    round_scored: RoundScore | None = None
    round_started: Round | None = None


def start_game(*, size: int, first: int, seed: str, heads: Heads) -> GameState:
    if size not in TABLE_SIZES or first not in range(size):
        raise ValueError(f"No game has {size} players with seat {first} first.")
    return GameState(seed, heads, Round.begin(1, first, deal(seed, 1, size)))


def apply_move(state: GameState, seat: int, move: Move) -> Step:
    if isinstance(move, BetRequest):
        round_, bet = state.round.with_bet(seat, move)
        return Step(state._replace(round=round_), bet)
    return _play_card(state, seat, move)


def _play_card(state: GameState, seat: int, card: Card) -> Step:
    round_ = state.round.with_card(seat, card, state.heads)
    if round_.open_trick:
        return Step(state._replace(round=round_), card)

    trick = round_.tricks[-1]
    state = state._replace(round=round_, last_trick=trick)
    if not round_.is_over:
        return Step(state, card, trick)

    score = round_.score()
    state = state._replace(scores=(*state.scores, score))
    if state.result is not None:
        return Step(state, card, trick, score)

    number = round_.number + 1
    following = Round.begin(number, (round_.first + 1) % state.size, deal(state.seed, number, state.size))
    return Step(state._replace(round=following), card, trick, score, following)
