"""What is stored, and the constraints that guard it."""

from games.models.access import IdempotencyKey, OpenStream, RateCounter, Token
from games.models.clubs import Club, FormerName, Member
from games.models.leagues import Adjustment, League, Meeting
from games.models.people import Player, User
from games.models.play import Bet, Event, Play, Round, Trick
from games.models.sheets import ScoreSheet, SheetLine
from games.models.tables import Deck, Game, Pulse, Seat
from games.models.trust import AuditEntry, ClaimCode, Link
from games.models.uploads import Upload

__all__ = [
    "Adjustment",
    "AuditEntry",
    "Bet",
    "ClaimCode",
    "Club",
    "Deck",
    "Event",
    "FormerName",
    "Game",
    "IdempotencyKey",
    "League",
    "Link",
    "Meeting",
    "Member",
    "OpenStream",
    "Play",
    "Player",
    "Pulse",
    "RateCounter",
    "Round",
    "ScoreSheet",
    "Seat",
    "SheetLine",
    "Token",
    "Trick",
    "Upload",
    "User",
]
