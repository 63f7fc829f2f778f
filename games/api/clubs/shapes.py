"""The shapes of the league routes' answers."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateField,
    DateTimeField,
    FloatField,
    IntegerField,
    ListField,
)

from games.api.schema.shapes import Page, Player, Shape


class Club(Shape):
    id = CharField()
    name = CharField()


class League(Shape):
    id = CharField()
    name = CharField()
    club = Club()
    published = BooleanField()
    closed = BooleanField()
    can_play = BooleanField(help_text="The caller is a member of the club, and the league is open.")
    scoring = CharField(help_text="What one game is worth: `places`, `hearts` or `custom`.")
    counting = CharField(help_text="How games add up: `sum`, `best` or `mean`.")
    best_games = IntegerField(allow_null=True, help_text="How many games count, under `best`.")
    min_games = IntegerField(allow_null=True, help_text="The games needed for a rank, under `mean`.")
    tie_breaks = ListField(child=CharField(), help_text="In order, among `wins` and `hearts_per_round`.")
    created_at = DateTimeField()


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


class Sheet(Shape):
    id = CharField()
    date = DateField()
    game = IntegerField(help_text="Its number at the meeting, or among that day's online games.")
    table = IntegerField()
    online = CharField(allow_null=True, help_text="The online game's id. Always null outside the club.")
    rounds = IntegerField()
    lines = SheetLine(many=True, help_text="By seat.")


class SheetPage(Page):
    results = Sheet(many=True)


class Membership(Shape):
    club = Club()
    name = CharField(help_text="The caller's name in that club.")
    number = CharField(allow_null=True)
