"""What the requests on games may hold."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.api.fields import LARGEST_INTEGER, OPTIONAL, Flag, Input, Integer, OneOf, Several, SeveralOf, Text
from games.api.paging import Limit, PageQuery
from games.bots.levels import Level
from games.models import Complaint, Game
from games.rules.bets import Edge
from games.rules.cards import CARDS
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS, Colour
from games.services.play.joining import DEFAULT_BOT_PAUSE_MS, DEFAULT_TURN_SECONDS
from games.services.play.timing import SLOW_SEEK_SECONDS

TURN = "The view's `turn.number`. It makes the move safe to send twice."
WEEK_SECONDS = 7 * 24 * 3600
MOST_INVITED_AT_ONCE = 20


class Sized(Input):
    size = Integer(MIN_PLAYERS, MAX_PLAYERS)


def _is_a_seeks_clock(seconds: int) -> None:
    if seconds not in (DEFAULT_TURN_SECONDS, SLOW_SEEK_SECONDS):
        choices = f"{DEFAULT_TURN_SECONDS}, {SLOW_SEEK_SECONDS}"
        raise ValidationError(_("One of these is needed: %(choices)s.") % {"choices": choices})


class Seek(Input):
    size = Integer(MIN_PLAYERS, MAX_PLAYERS, required=False, help_text="With none, a game starts in seconds.")
    turn_seconds = Integer(
        required=False,
        validators=[_is_a_seeks_clock],
        help_text="With a `size`: 60, the default, or 86400 for a slow game.",
    )


class Join(Input):
    colour = OneOf(Colour, **OPTIONAL)


class JoinByCode(Join):
    code = Text(100)


class NewGame(Sized, Join):
    visibility = OneOf(Game.Visibility.values, default=Game.Visibility.PRIVATE.value)
    auto_start = Flag(default=False)
    hints = Flag(default=False, help_text="Let every player ask the coach. Private, and not for a league.")
    auto_last_card = Flag(default=False, help_text="Play each person's last card of a round for them.")
    invite = Several(Text(100), MOST_INVITED_AT_ONCE, required=False, help_text="Ids of past opponents.")
    bots = Several(OneOf(Level), MAX_PLAYERS - 1, required=False)
    bot_pause_ms = Integer(0, 5000, default=DEFAULT_BOT_PAUSE_MS)
    turn_seconds = Integer(
        2, WEEK_SECONDS, **OPTIONAL, help_text="Null for no clock. Left out: null when private, else 60."
    )
    league = Text(100, **OPTIONAL, help_text="The id of a league in which the game counts.")


class Invitation(Input):
    player = Text(100, help_text="An id.")


class NewComplaint(Input):
    player = Text(100, help_text="The id of someone who sat at that table.")
    game = Text(100)
    reason = OneOf(Complaint.Reason.values)


class Bot(Input):
    level = OneOf(Level)
    seat = Integer(
        **OPTIONAL, help_text="The first free seat, as last seen: `stale_seat` if it no longer is."
    )


class SeatQuery(Input):
    player = Text(
        100, required=False, help_text="The id of whom to remove: `stale_seat` if another sits there."
    )
    colour = OneOf(Colour, required=False, help_text="The same check by colour, which suits a bot too.")


class Start(Input):
    first_seat = Integer(0, MAX_PLAYERS - 1, **OPTIONAL)
    first_colour = OneOf(
        Colour, **OPTIONAL, help_text="In place of `first_seat`: `stale_seat` if nobody has it."
    )


class Hurry(Input):
    turn = Integer()


class NewBet(Input):
    edge = OneOf(Edge, **OPTIONAL, help_text="Left out, the edge that fits: left before right.")
    low = Integer(-LARGEST_INTEGER)
    high = Integer(-LARGEST_INTEGER, **OPTIONAL, help_text="Null at the top.")
    hearts = Integer(-LARGEST_INTEGER, **OPTIONAL, help_text="Checked if given.")
    turn = Integer(**OPTIONAL, help_text=TURN)


class NewPlay(Input):
    card = Integer(CARDS[0], CARDS[-1])
    turn = Integer(**OPTIONAL, help_text=TURN)


class GamesQuery(PageQuery):
    mine = serializers.BooleanField(default=False)
    my_turn = serializers.BooleanField(default=False)
    invited = serializers.BooleanField(
        default=False, help_text="Only waiting tables to which the caller is invited."
    )
    open = serializers.BooleanField(
        default=False, help_text="Only others' tables with a seat for the caller, or in play and not paused."
    )
    status = SeveralOf(Game.Status.values, required=False)


# One status stays a plain string for generated clients.
_STATUS = {"type": "string", "enum": Game.Status.values}
STATUSES = OpenApiParameter(
    "status",
    {"anyOf": [_STATUS, {"type": "array", "items": _STATUS}]},
    description="Repeat it, or use commas, for several.",
)


class EventsQuery(Input):
    after = serializers.IntegerField(min_value=0, max_value=LARGEST_INTEGER, default=0)
    limit = Limit()


class StreamQuery(Input):
    after = serializers.IntegerField(min_value=0, max_value=LARGEST_INTEGER, required=False)
    background = serializers.BooleanField(default=False, help_text="Nobody is looking: hold no notice back.")
    ticket = Text(required=False, help_text="In place of the Authorization header.")
