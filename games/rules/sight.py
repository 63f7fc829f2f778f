"""What one seat may know: its own cards, and what everyone saw. Other hands stop here."""

from typing import NamedTuple

from games.rules.bets import Bet
from games.rules.cards import Card, Heads
from games.rules.game import GameState
from games.rules.rounds import Phase, RoundScore
from games.rules.tricks import Play, Trick


class Sight(NamedTuple):
    seat: int
    hand: tuple[Card, ...]
    legal_bets: list[Bet]
    legal_cards: tuple[Card, ...]
    size: int
    heads: Heads
    round: int
    first: int
    phase: Phase
    bets: tuple[Bet | None, ...]
    goats: tuple[int, ...]
    tricks: tuple[Trick, ...]
    open_trick: tuple[Play, ...]
    scores: tuple[RoundScore, ...]


def sight_of(state: GameState, seat: int) -> Sight:
    round_ = state.round
    return Sight(
        seat=seat,
        hand=round_.hand(seat),
        legal_bets=round_.legal_bets(seat),
        legal_cards=round_.legal_cards(seat),
        size=round_.size,
        heads=state.heads,
        round=round_.number,
        first=round_.first,
        phase=round_.phase,
        bets=round_.bets,
        goats=round_.goats,
        tricks=round_.tricks,
        open_trick=round_.open_trick,
        scores=state.scores,
    )
