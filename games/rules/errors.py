"""Why the rules refuse a move. They carry facts, and leave the wording to the caller."""

from dataclasses import dataclass


class RuleError(Exception):
    pass


class MalformedMove(RuleError):
    """The move could never be made, in any game."""


class IllegalMove(RuleError):
    """The move is well formed, but not allowed now."""


class NoSuchBet(MalformedMove):
    pass


@dataclass
class WrongHearts(MalformedMove):
    pays: int


class WrongPhase(IllegalMove):
    pass


@dataclass
class NotYourTurn(IllegalMove):
    seat_to_move: int


@dataclass
class BetOverlaps(IllegalMove):
    seat_in_the_way: int


@dataclass
class CardNotInHand(IllegalMove):
    card: int
