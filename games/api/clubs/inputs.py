"""What the requests of the club API may hold."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.api.fields import LARGEST_INTEGER, OPTIONAL, Day, Flag, Input, Integer, OneOf, Several, Text
from games.api.paging import PageQuery
from games.competition.draw.meeting import GAME_COUNTS, PLAYER_COUNTS
from games.competition.scoring import Counting, Scoring, TieBreak
from games.models import League
from games.models.clubs.sheets import MAX_GAME_OR_TABLE
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS, rounds_in_game
from games.services.clubs.entries import MAX_CATEGORIES
from games.services.clubs.meetings.online import TURN_SECONDS, USUAL_TURN_SECONDS

_ROUNDS = rounds_in_game(MAX_PLAYERS)
_VERSION = "The table's, as last read."


def _game(**options: Any) -> Integer:
    return Integer(GAME_COUNTS[0], GAME_COUNTS[-1], **options)


def _size() -> Integer:
    return Integer(MIN_PLAYERS, MAX_PLAYERS, **OPTIONAL, help_text="The preferred table size.")


def _cell(**options: Any) -> Integer:
    """A cell of a sheet. It takes any integer, so that the rules can say what is wrong with it."""
    return Integer(-LARGEST_INTEGER, allow_null=True, **options)


class Points(serializers.FloatField):
    def to_internal_value(self, data: object) -> float:
        if not isinstance(data, int | float) or isinstance(data, bool) or abs(data) > LARGEST_INTEGER:
            raise ValidationError(_("A number is needed."))
        return data


class LeaguesQuery(PageQuery):
    mine = serializers.BooleanField(
        default=False, help_text="Only those of clubs where the caller is a member."
    )


class OnlineGamesQuery(PageQuery):
    status = OneOf(("reported", "filled", "void"), required=False, help_text="Only those that have it.")


class StandingsQuery(Input):
    category = Text(required=False, help_text="Its players alone, ranked again from 1.")


class Claim(Input):
    code = Text(help_text="From an organiser. Case, spaces and hyphens don't matter.")


class MemberChanges(Input):
    name = Text(required=False, help_text="As the club writes it. With its parts, it must be made of them.")
    first_name = Text(required=False, allow_blank=True)
    last_name = Text(required=False, allow_blank=True, help_text="Both parts confirm the name's order.")
    number = Text(**OPTIONAL, allow_blank=True, help_text="Needed to add a namesake of another member.")
    birth_date = Day(**OPTIONAL)
    visitor = Flag(required=False)
    active = Flag(required=False)


class NewMember(MemberChanges):
    """A new member needs `name`, or its parts."""


class BornBetween(Input):
    name = Text()
    born_from = Day(**OPTIONAL)
    born_until = Day(**OPTIONAL)


class LeagueChanges(Input):
    name = Text(required=False)
    kind = OneOf(League.Kind.values, required=False)
    scoring = OneOf(Scoring, required=False)
    points_by_place = serializers.DictField(
        child=Several(Points(), MAX_PLAYERS),
        required=False,
        help_text='For `custom`, by table size: "3" to "6".',
    )
    counting = OneOf(Counting, required=False)
    best_games = Integer(**OPTIONAL)
    min_games = Integer(**OPTIONAL)
    tie_breaks = Several(OneOf(TieBreak), len(TieBreak), required=False)
    team_size = Integer(required=False)
    age_categories = Several(BornBetween(), MAX_CATEGORIES, required=False)
    public_entries = Flag(required=False)
    pads = OneOf(League.Reports.values, required=False)
    online_games = OneOf(League.Reports.values, required=False)
    published = Flag(required=False)
    closed = Flag(required=False)


class NewLeague(LeagueChanges):
    name = Text()


class EntryChanges(Input):
    categories = Several(Text(), MAX_CATEGORIES, required=False)
    team = Text(**OPTIONAL, allow_blank=True)
    withdrawn = Flag(required=False)


class TableRead(Input):
    game = Integer(1, MAX_GAME_OR_TABLE)
    table = Integer(1, MAX_GAME_OR_TABLE)
    version = Integer(help_text=_VERSION)


class Reseating(Input):
    drop_scores = Several(
        TableRead(),
        PLAYER_COUNTS[-1],
        **OPTIONAL,
        help_text="Tables under way that may be changed all the same.",
    )


class Draw(Reseating):
    members = Several(
        Text(100), PLAYER_COUNTS[-1], help_text="Everyone who is here. The withdrawn aren't seated."
    )
    games = _game(help_text="In all, those before `from_game` included.")
    size = _size()
    from_game = _game(**OPTIONAL, help_text="Left out, the first that no table has begun.")


class ComingOrGoing(Reseating):
    member = Text(100)
    from_game = _game()


class OnlineDeal(Input):
    game = Integer(1, MAX_GAME_OR_TABLE)
    turn_seconds = Integer(TURN_SECONDS[0], TURN_SECONDS[-1], default=USUAL_TURN_SECONDS)
    tables = Several(
        Integer(1, MAX_GAME_OR_TABLE), PLAYER_COUNTS[-1], **OPTIONAL, help_text="Left out, all of them."
    )


class NewStage(Input):
    name = Text()
    size = _size()
    top = Integer(1, PLAYER_COUNTS[-1], **OPTIONAL)
    per_table = Integer(1, MAX_PLAYERS, **OPTIONAL)
    members = Several(Text(100), PLAYER_COUNTS[-1], **OPTIONAL)


class TypedBet(Input):
    low = Integer(-LARGEST_INTEGER)
    high = Integer(-LARGEST_INTEGER, **OPTIONAL)


class PadLine(Input):
    hearts = _cell(required=False)
    round_hearts = Several(_cell(), _ROUNDS, **OPTIONAL)
    bets = Several(TypedBet(allow_null=True), _ROUNDS, **OPTIONAL)
    goats = Several(_cell(), _ROUNDS, **OPTIONAL)


class NewLine(PadLine):
    member = Text(100)


class Reasoned(Input):
    reason = Text(**OPTIONAL, allow_blank=True, help_text="For the history.")


class NewSheet(Reasoned):
    lines = Several(NewLine(), 100, help_text="By seat.")
    version = Integer(**OPTIONAL, help_text=f"{_VERSION} Needed to replace a result, or a pad's scores.")


class Verdict(Reasoned):
    version = Integer(help_text=_VERSION)


class OnlineVerdict(Reasoned):
    version = Integer(**OPTIONAL, help_text="The game's, as last listed. If given, it must still be so.")


class OnlineApproval(OnlineVerdict):
    lift = Several(Text(100), MAX_PLAYERS, **OPTIONAL, help_text="The members whose forfeit to lift.")


class PadEntry(Input):
    lines = Several(PadLine(), 100, help_text="By seat. Until `done`, any cell may be null.")
    version = Integer(help_text=_VERSION)
    done = Flag()
