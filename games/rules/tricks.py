"""A trick: who wins it, and how far their goat advances."""

from typing import NamedTuple

from games.rules.cards import Card, Heads


class Play(NamedTuple):
    seat: int
    card: Card


class Trick(NamedTuple):
    round: int
    number: int
    plays: tuple[Play, ...]
    winner: int
    heads: int
    lowest: Card

    @property
    def goats(self) -> int:
        return self.heads + self.lowest


def score_trick(round_number: int, number: int, plays: tuple[Play, ...], heads: Heads) -> Trick:
    cards = [play.card for play in plays]
    winner = plays[cards.index(max(cards))].seat
    return Trick(round_number, number, plays, winner, sum(heads[card - 1] for card in cards), min(cards))
