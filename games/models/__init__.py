"""What is stored, and the constraints that guard it."""

from games.models.access import IdempotencyKey, OpenStream, RateCounter, Token
from games.models.people import Player, User
from games.models.play import Bet, Event, Play, Round, Trick
from games.models.tables import Deck, Game, Pulse, Seat

__all__ = [
    "Bet",
    "Deck",
    "Event",
    "Game",
    "IdempotencyKey",
    "OpenStream",
    "Play",
    "Player",
    "Pulse",
    "RateCounter",
    "Round",
    "Seat",
    "Token",
    "Trick",
    "User",
]
