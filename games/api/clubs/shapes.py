"""The shapes of the league routes' answers."""

from drf_spectacular.utils import extend_schema_serializer
from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateField,
    DateTimeField,
    DictField,
    FloatField,
    IntegerField,
    ListField,
)

from games.api.schema.shapes import Page, Player, Profile, Shape


class Club(Shape):
    id = CharField()
    name = CharField()


class ClubPage(Page):
    results = Club(many=True)


class AgeCategory(Shape):
    name = CharField()
    born_from = DateField(allow_null=True)
    born_until = DateField(allow_null=True)


class MemberId(Shape):
    id = CharField(help_text="It never changes.")


class NamedMember(MemberId):
    name = CharField()


class Member(NamedMember):
    first_name = CharField(help_text="The first word of `name`, unless something told its order.")
    last_name = CharField()
    number = CharField(allow_null=True)
    birth_date = DateField(allow_null=True)
    visitor = BooleanField()
    active = BooleanField()


class MemberPage(Page):
    results = Member(many=True)


class League(Shape):
    id = CharField()
    name = CharField()
    club = Club()
    published = BooleanField()
    closed = BooleanField()
    can_play = BooleanField(
        help_text="The league is open, takes online games, and admits the caller to them."
    )
    scoring = CharField(help_text="What one game is worth: `places`, `hearts` or `custom`.")
    counting = CharField(help_text="How games add up: `sum`, `best` or `mean`.")
    best_games = IntegerField(allow_null=True, help_text="How many games count, under `best`.")
    min_games = IntegerField(allow_null=True, help_text="The games needed for a rank, under `mean`.")
    tie_breaks = ListField(child=CharField(), help_text="In order, among `wins` and `hearts_per_round`.")
    points_by_place = DictField(child=ListField(child=FloatField()), help_text="By table size, for `custom`.")
    kind = CharField(help_text="`season` or `tournament`.")
    team_size = IntegerField()
    age_categories = AgeCategory(many=True)
    public_entries = BooleanField()
    pads = CharField(help_text="`approve`, `trust` or `off`.")
    online_games = CharField(help_text="`approve`, `trust` or `off`, as for `pads`.")
    created_at = DateTimeField()


class WaitingReport(Shape):
    date = DateField()
    game = IntegerField()
    table = IntegerField()
    online = CharField(allow_null=True, help_text="The online game's id, or null for a pad's report.")


class ChangedLeague(League):
    reports_left_out = WaitingReport(
        many=True,
        required=False,
        help_text="Only when `closed` was sent as true: the reports that don't count.",
    )


class LeaguePage(Page):
    results = League(many=True)


class Standing(Shape):
    rank = IntegerField(allow_null=True, help_text="Null while short of the league's `min_games`.")
    player = Player()
    points = FloatField()
    games = IntegerField()
    wins = IntegerField()
    hearts = IntegerField()
    hearts_per_round = FloatField()
    rating = FloatField(help_text="Over all the club's leagues. It starts at 0, and may be negative.")
    member = MemberId()
    stage = CharField(allow_null=True, help_text="The name of the last that they reached.")
    tie_break = CharField(
        allow_null=True, help_text="What broke a tie: one of `tie_breaks`, or `earlier_rank`."
    )
    categories = ListField(child=CharField(), help_text="Empty for a caller who may not see entries.")
    team = CharField(allow_null=True)


class Standings(Shape):
    results = Standing(many=True)


class SheetBet(Shape):
    low = IntegerField()
    high = IntegerField(allow_null=True)


class SheetLine(Shape):
    player = Player()
    visitor = BooleanField()
    hearts = IntegerField()
    rank = IntegerField()
    points = FloatField(help_text="What this game is worth in the league.")
    round_hearts = ListField(child=IntegerField(), allow_null=True, help_text="Null on a sheet of totals.")
    bets = ListField(child=SheetBet(), allow_null=True, help_text="By round, if the sheet has them.")
    goats = ListField(child=IntegerField(), allow_null=True, help_text="By round, with `bets`.")
    server_moves = IntegerField(
        allow_null=True, help_text="Online: the moves that the server made for this seat."
    )
    forfeit = BooleanField(help_text="If so, `hearts` are as played but don't count, and `rank` is last.")


class Sheet(Shape):
    id = CharField()
    date = DateField()
    game = IntegerField(help_text="Its number at the meeting, or among that day's online games.")
    table = IntegerField()
    online = CharField(allow_null=True, help_text="The online game's id. Always null outside the club.")
    stage = CharField(allow_null=True, help_text="A stage's sheet gives no points.")
    rounds = IntegerField()
    lines = SheetLine(many=True, help_text="By seat.")


class SheetPage(Page):
    results = Sheet(many=True)


class OnlineGameLine(SheetLine):
    member = MemberId()


class OnlineGame(Sheet):
    id = CharField(help_text="The online game's.")
    status = CharField(help_text="`reported`, `filled` or `void`. Only `filled` counts. Others may appear.")
    version = IntegerField()
    lines = OnlineGameLine(many=True, help_text="By seat. `points` are what it is worth once it counts.")


class OnlineGamePage(Page):
    results = OnlineGame(many=True)


class Membership(Shape):
    id = CharField(help_text="The member's.")
    club = Club()
    name = CharField(help_text="The caller's name in that club.")
    number = CharField(allow_null=True)


class Entry(Shape):
    member = NamedMember()
    categories = ListField(child=CharField(), help_text="Those given, then those of the birth date.")
    team = CharField(allow_null=True)
    withdrawn = BooleanField()


class EntryPage(Page):
    results = Entry(many=True)


class Team(Shape):
    rank = IntegerField()
    team = CharField()
    points = FloatField()


class Teams(Shape):
    results = Team(many=True)


class TableLine(Shape):
    member = NamedMember()
    hearts = IntegerField(allow_null=True)
    round_hearts = ListField(child=IntegerField(allow_null=True), allow_null=True)
    bets = ListField(child=SheetBet(allow_null=True), allow_null=True)
    goats = ListField(child=IntegerField(allow_null=True), allow_null=True)
    forfeit = BooleanField()


class Table(Shape):
    game = IntegerField()
    table = IntegerField()
    stage = CharField(allow_null=True)
    status = CharField(help_text="`waiting`, `reported`, `filled` or `void`. Others may appear.")
    under_way = BooleanField(help_text="It is being played online, or its pad holds a score.")
    online = CharField(
        allow_null=True, help_text="The id of the game dealt to it, for the club's own people."
    )
    version = IntegerField()
    pad = CharField(
        allow_null=True, help_text="Its code, for organisers and for linked members seated there."
    )
    lines = TableLine(many=True, help_text="By seat. Only who gets `pad` sees what doesn't count yet.")


class PadTable(Table):
    league = CharField(help_text="Its name.")
    date = DateField()
    needs_approval = BooleanField()


class MeetingDate(Shape):
    date = DateField()


class MeetingPage(Page):
    results = MeetingDate(many=True)


class Meeting(MeetingDate):
    tables = Table(many=True, help_text="By game, then table.")


@extend_schema_serializer(component_name="Profile")  # its released name, which generated clients use
class Me(Profile):
    memberships = Membership(many=True)
