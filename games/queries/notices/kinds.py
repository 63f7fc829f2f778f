"""Every kind of notice. To add one, write who is due it and put it in KINDS: nothing else names a kind."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from games.models import Bet, Game, Invitation, Seat
from games.models.play.moves import By
from games.queries.play.social import open_invitations

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

TURN_WAIT = timedelta(seconds=5)
LONG_CLOCK_SECONDS = 3600
# A client may resume its stream with nobody looking. Whoever lets a turn wait this long is told regardless.
LONGEST_HOLD = timedelta(minutes=5)


class Kind(NamedTuple):
    # Given the time, rows with a `game` and a `player`. A notice is made once for each of them and each
    # turn, and is stale as soon as its row leaves this set.
    due: Callable[[datetime], QuerySet[Any]]
    title: "StrPromise"
    body: "StrPromise"  # `others` stands for the other players' names
    # Whether the notice is made as its game ends, since ended games are too many to search. They are searched
    # only when a stream that was open at the end turns out to have been dead.
    at_the_end: bool = False
    # For an event that can recur within a turn: the row's field that holds its latest time.
    renewed_at: str | None = None
    once_a_game: bool = False  # and not once a turn
    calls_for_a_move: bool = False  # then a stream holds it back only for LONGEST_HOLD of the turn


def _to_move() -> QuerySet[Seat]:
    return Seat.objects.filter(
        game__status=Game.Status.PLAYING, number=F("game__seat_to_move"), player__isnull=False, away=False
    )


def _kept_waiting(now: datetime) -> QuerySet[Seat]:
    return _to_move().filter(game__turn_started_at__lte=now - TURN_WAIT)


def _short_of_time(now: datetime) -> QuerySet[Seat]:
    a_quarter = (F("game__deadline") - F("game__turn_started_at")) / 4
    return _to_move().filter(game__turn_seconds__gte=LONG_CLOCK_SECONDS, game__deadline__lte=now + a_quarter)


def _invited(now: datetime) -> QuerySet[Invitation]:
    return open_invitations().filter(created_at__lte=now)


def _yet_to_sit_down(now: datetime) -> QuerySet[Seat]:
    own_bets = Bet.objects.filter(round__game=OuterRef("game"), seat=OuterRef("number"), by=By.PLAYER)
    dealt = Seat.objects.filter(game__status=Game.Status.PLAYING, game__sheet__isnull=False, has_left=False)
    return dealt.filter(~Exists(own_bets))


def _stayed_to_the_end(now: datetime) -> QuerySet[Seat]:
    return Seat.objects.filter(game__status=Game.Status.FINISHED, player__isnull=False, has_left=False)


KINDS = {
    "your_turn": Kind(
        _kept_waiting,
        _("Your turn"),
        _("Your game with %(others)s is waiting for you."),
        calls_for_a_move=True,
    ),
    "deadline_near": Kind(
        _short_of_time,
        _("Time is running out"),
        _("Play soon in your game with %(others)s, or the clock will."),
        calls_for_a_move=True,
    ),
    "invited": Kind(
        _invited, _("An invitation"), _("You are invited to play with %(others)s."), renewed_at="created_at"
    ),
    "game_dealt": Kind(
        _yet_to_sit_down,
        _("Your table is ready"),
        _("Your club has dealt you a game with %(others)s."),
        once_a_game=True,
    ),
    "game_finished": Kind(
        _stayed_to_the_end,
        _("The game is over"),
        _("See how your game with %(others)s ended."),
        at_the_end=True,
    ),
}
