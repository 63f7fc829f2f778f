"""What is stored, and the constraints that guard it."""

from games.models.accounts.operator import Operator
from games.models.accounts.people import Player, User
from games.models.accounts.tokens import IdempotencyKey, RateCounter, Token
from games.models.accounts.transfers import TransferCode
from games.models.clubs.audit import AuditEntry
from games.models.clubs.clubs import Club, FormerName, Member
from games.models.clubs.joining import JoinLink, JoinRequest
from games.models.clubs.keys import ClubKey
from games.models.clubs.leagues import Adjustment, League, Meeting
from games.models.clubs.one_use_secrets import ClaimCode, Link
from games.models.clubs.pads import Pad
from games.models.clubs.sheets import ScoreSheet, SheetLine
from games.models.clubs.standings import FinalStanding
from games.models.clubs.tournaments import Entry, Stage
from games.models.clubs.uploads import KnownColumn, KnownSpelling, PastImport, Upload
from games.models.notices.devices import Device, PushKey
from games.models.notices.notices import Delivery, Notice
from games.models.play.daily import DailyCount, DailyDeal, DailyTry
from games.models.play.games import Deck, Game, Pulse, Seat
from games.models.play.invitations import Invitation, Removal
from games.models.play.moves import Bet, Event, Play, Round, Trick
from games.models.play.ratings import Rating
from games.models.play.requests import OpenStream
from games.models.play.safety import Bar, Block, Complaint

__all__ = [
    "Adjustment",
    "AuditEntry",
    "Bar",
    "Bet",
    "Block",
    "ClaimCode",
    "Club",
    "ClubKey",
    "Complaint",
    "DailyCount",
    "DailyDeal",
    "DailyTry",
    "Deck",
    "Delivery",
    "Device",
    "Entry",
    "Event",
    "FinalStanding",
    "FormerName",
    "Game",
    "IdempotencyKey",
    "Invitation",
    "JoinLink",
    "JoinRequest",
    "KnownColumn",
    "KnownSpelling",
    "League",
    "Link",
    "Meeting",
    "Member",
    "Notice",
    "OpenStream",
    "Operator",
    "Pad",
    "PastImport",
    "Play",
    "Player",
    "Pulse",
    "PushKey",
    "RateCounter",
    "Rating",
    "Removal",
    "Round",
    "ScoreSheet",
    "Seat",
    "SheetLine",
    "Stage",
    "Token",
    "TransferCode",
    "Trick",
    "Upload",
    "User",
]
