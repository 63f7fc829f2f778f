"""One round: a bet from each seat, then eight tricks."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from games.rules import bets
from games.rules.bets import Bet, BetRequest
from games.rules.cards import HAND_SIZE, Card, Heads
from games.rules.deal import Hands
from games.rules.errors import CardNotInHand, NotYourTurn, WrongPhase
from games.rules.tricks import Play, Trick, score_trick


class Phase(StrEnum):
    BETTING = "betting"
    PLAYING = "playing"


class RoundScore(NamedTuple):
    round: int
    bets: tuple[Bet, ...]
    goats: tuple[int, ...]
    hearts: tuple[int, ...]


class Round(NamedTuple):
    number: int
    first: int
    dealt: Hands
    bets: tuple[Bet | None, ...]
    tricks: tuple[Trick, ...] = ()
    open_trick: tuple[Play, ...] = ()

    @classmethod
    def begin(cls, number: int, first: int, dealt: Hands) -> Round:
        return cls(number, first, dealt, (None,) * len(dealt))

    @property
    def size(self) -> int:
        return len(self.dealt)

    @property
    def bets_placed(self) -> int:
        return sum(bet is not None for bet in self.bets)

    @property
    def phase(self) -> Phase:
        last_to_bet = (self.first - 1) % self.size
        return Phase.BETTING if self.bets[last_to_bet] is None else Phase.PLAYING

    @property
    def is_over(self) -> bool:
        return len(self.tricks) == HAND_SIZE

    @property
    def moves_made(self) -> int:
        return self.bets_placed + len(self.tricks) * self.size + len(self.open_trick)

    @property
    def seat_to_move(self) -> int | None:
        if self.phase is Phase.BETTING:
            return (self.first + self.bets_placed) % self.size
        if self.is_over:
            return None
        leader = self.tricks[-1].winner if self.tricks else self.first
        return (leader + len(self.open_trick)) % self.size

    @property
    def goats(self) -> tuple[int, ...]:
        goats = [0] * self.size
        for trick in self.tricks:
            goats[trick.winner] += trick.goats
        return tuple(goats)

    @property
    def tricks_won(self) -> tuple[int, ...]:
        winners = [trick.winner for trick in self.tricks]
        return tuple(winners.count(seat) for seat in range(self.size))

    @property
    def cards_left(self) -> tuple[int, ...]:
        left = [HAND_SIZE - len(self.tricks)] * self.size
        for play in self.open_trick:
            left[play.seat] -= 1
        return tuple(left)

    def hand(self, seat: int) -> tuple[Card, ...]:
        gone = {play.card for trick in self.tricks for play in trick.plays}
        gone.update(play.card for play in self.open_trick)
        return tuple(card for card in self.dealt[seat] if card not in gone)

    def legal_bets(self, seat: int) -> list[Bet]:
        return bets.legal_bets(self.bets) if self._may_move(seat, Phase.BETTING) else []

    def with_bet(self, seat: int, request: BetRequest) -> tuple[Round, Bet]:
        self._check_turn(seat, Phase.BETTING)
        bet = bets.fit_bet(request, self.bets)
        return self._replace(bets=(*self.bets[:seat], bet, *self.bets[seat + 1 :])), bet

    def legal_cards(self, seat: int) -> tuple[Card, ...]:
        return self.hand(seat) if self._may_move(seat, Phase.PLAYING) else ()

    def with_card(self, seat: int, card: Card, heads: Heads) -> Round:
        self._check_turn(seat, Phase.PLAYING)
        if card not in self.hand(seat):
            raise CardNotInHand(card)
        plays = (*self.open_trick, Play(seat, card))
        if len(plays) < self.size:
            return self._replace(open_trick=plays)
        trick = score_trick(self.number, len(self.tricks) + 1, plays, heads)
        return self._replace(tricks=(*self.tricks, trick), open_trick=())

    def score(self) -> RoundScore:
        placed = tuple(bet for bet in self.bets if bet is not None)
        hearts = tuple(bet.hearts_for(goats) for bet, goats in zip(placed, self.goats, strict=True))
        return RoundScore(self.number, placed, self.goats, hearts)

    def _may_move(self, seat: int, phase: Phase) -> bool:
        return self.phase is phase and self.seat_to_move == seat

    def _check_turn(self, seat: int, phase: Phase) -> None:
        seat_to_move = self.seat_to_move
        if seat_to_move is None or self.phase is not phase:
            raise WrongPhase
        if seat != seat_to_move:
            raise NotYourTurn(seat_to_move)
