"""One game as it stands, secrets included. Clients get it only through `queries.play.visibility`."""

from datetime import date, datetime
from typing import Any, NamedTuple
from uuid import UUID

from games.models.play.games import Game
from games.rules.cards import Heads
from games.rules.game import GameState


class Sitter(NamedTuple):
    player_id: UUID | None
    name: str | None  # as this game shows it
    bot: str  # the level, or empty for a person
    colour: str
    away: bool = False
    has_left: bool = False
    missed_turns: int = 0
    is_matched: bool = False  # seated by a seek or by the server
    rating_change: int | None = None


class Guest(NamedTuple):
    """Someone who was invited, as the host knows of them."""

    player_id: UUID
    name: str
    is_awaited: bool


class GameSnapshot(NamedTuple):
    id: UUID
    version: int
    status: str
    visibility: str
    code: str
    size: int
    host: int
    auto_start: bool
    opened_by_seek: bool
    turn_seconds: int | None
    bot_pause_ms: int
    seed: str
    commitment: str
    rematch_id: UUID | None
    league_id: UUID | None
    turn_started_at: datetime | None
    deadline: datetime | None
    due_at: datetime | None
    created_at: datetime
    ended_at: datetime | None
    heads: Heads
    seats: tuple[Sitter, ...]
    state: GameState | None  # None until the first deal
    active_at: datetime | None = None  # when the version last rose
    hints: bool = False
    auto_last_card: bool = False
    by_invitation: bool = False
    sheet_id: UUID | None = None  # the meeting's drawn table that it is played for
    starts_at: datetime | None = None  # for a seek with no size: when bots take the empty seats
    daily: date | None = None  # the day whose deal this is
    invited: frozenset[UUID] = frozenset()  # empty once the game stops waiting
    club_players: frozenset[UUID] = frozenset()  # in a league: its club's online members and organisers
    guests: frozenset[Guest] = frozenset()  # all who were invited, across a block too; emptied like `invited`

    @property
    def is_waiting(self) -> bool:
        return self.status == Game.Status.WAITING

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= self.size

    @property
    def has_ended(self) -> bool:
        return self.ended_at is not None

    @property
    def was_called_off(self) -> bool:
        return self.has_ended and self.state is None

    @property
    def shows_its_cards(self) -> bool:
        """Whether the seed and every hand are open. The daily deal's are only for those who finish it."""
        return self.status == Game.Status.FINISHED if self.daily else self.has_ended

    @property
    def is_rated(self) -> bool:
        """Whether nobody picked their opponents."""
        return self.opened_by_seek and bool(self.seats) and all(sitter.is_matched for sitter in self.seats)

    @property
    def in_play(self) -> GameState | None:
        return None if self.has_ended else self.state

    @property
    def people(self) -> dict[int, Sitter]:
        return {number: sitter for number, sitter in enumerate(self.seats) if not sitter.bot}

    @property
    def player_ids(self) -> set[UUID]:
        return {sitter.player_id for sitter in self.seats if sitter.player_id}

    @property
    def awaited(self) -> set[UUID]:
        return {guest.player_id for guest in self.guests if guest.is_awaited}

    def guests_but(self, player_id: UUID) -> frozenset[Guest]:
        return frozenset(guest for guest in self.guests if guest.player_id != player_id)

    @property
    def screens_names(self) -> bool:
        """Whether names are screened, as for strangers. Keep `statements.SCREENS_NAMES` in step."""
        return self.by_invitation or self.visibility == Game.Visibility.PUBLIC

    def seat_of(self, player_id: UUID) -> int | None:
        for number, sitter in enumerate(self.seats):
            if sitter.player_id == player_id:
                return number
        return None

    def is_visible_to(self, player_id: UUID) -> bool:
        if self.seat_of(player_id) is not None:
            return True
        # A league game's hearts match a published sheet, and so would lead from a nickname to a member.
        if self.league_id and player_id not in self.club_players:
            return False
        return self.visibility == Game.Visibility.PUBLIC or player_id in self.invited


class Logged(NamedTuple):
    seq: int
    type: str
    at: datetime
    data: dict[str, Any]


# The fields that are columns of the game's row. `statements` is built from these.
LOADED_COLUMNS = tuple(
    field
    for field in GameSnapshot._fields
    if field not in ("heads", "seats", "state", "invited", "club_players", "guests")
)
CHANGING_COLUMNS = (
    *("version", "status", "size", "host", "rematch_id", "by_invitation"),
    *("turn_started_at", "deadline", "due_at", "ended_at"),
)
