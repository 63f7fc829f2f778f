"""The club API's answers. Those about sheets take `context=context_for(league, audience)`."""

from datetime import datetime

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

from games import models
from games.api.schema.shapes import Page
from games.competition.scoring import Counting, to_show
from games.queries.clubs.admission import can_play
from games.queries.clubs.audience import Audience
from games.queries.clubs.meetings import is_under_way, live_pad, pad_of, sheets_by_place, status_of
from games.queries.clubs.played_sheets import Outcome, outcomes_of
from games.queries.clubs.stages import stage_names, stage_of
from games.queries.clubs.standings_json import MemberId
from games.queries.common.json_values import Json, stamp
from games.queries.common.shapes import Answer, NullIfEmpty, Player
from games.services.clubs.lines import FIELDS, Line, lines_from


def context_for(league: models.League, audience: Audience) -> Json:
    return {"league": league, "formula": league.formula, "stages": stage_names(league), "audience": audience}


class Stamp(DateTimeField):
    def to_representation(self, value: datetime) -> str:
        return stamp(value)


class Club(Answer):
    id = CharField()
    name = CharField()


class ClubPage(Page):
    results = Club(many=True)


class AgeCategory(Answer):
    name = CharField()
    born_from = DateField(allow_null=True)
    born_until = DateField(allow_null=True)


class NamedMember(MemberId):
    name = CharField()


class Member(NamedMember):
    first_name = CharField(help_text="The first word of `name`, unless something told its order.")
    last_name = CharField()
    number = NullIfEmpty()
    birth_date = DateField(allow_null=True)
    visitor = BooleanField(source="is_visitor")
    active = BooleanField(source="is_active")


class MemberPage(Page):
    results = Member(many=True)


class League(Answer):
    id = CharField()
    name = CharField()
    club = Club()
    published = BooleanField(source="is_published")
    closed = BooleanField(source="is_closed")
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
    created_at = Stamp()

    def worked_out(self, league: models.League) -> Json:
        is_member = league.club_id in self.context["own_clubs"]
        return {
            "can_play": is_member and can_play(league, self.context["reader"]),
            "best_games": league.best_games if league.counting == Counting.BEST else None,
            "min_games": league.min_games if league.counting == Counting.MEAN else None,
        }


class WaitingReport(Answer):
    date = DateField()
    game = IntegerField()
    table = IntegerField()
    online = CharField(
        source="online_id", allow_null=True, help_text="The online game's id, or null for a pad's report."
    )


class ChangedLeague(League):
    reports_left_out = WaitingReport(
        many=True,
        required=False,
        help_text="Only when `closed` was sent as true: the reports that don't count.",
    )


class LeaguePage(Page):
    results = League(many=True)


class SheetBet(Answer):
    low = IntegerField()
    high = IntegerField(allow_null=True)


class SheetLine(Answer):
    player = Player()
    visitor = BooleanField()
    hearts = IntegerField(source="line.hearts")
    rank = IntegerField(source="place")
    points = FloatField(help_text="What this game is worth in the league.")
    round_hearts = ListField(
        source="line.round_hearts",
        child=IntegerField(),
        allow_null=True,
        help_text="Null on a sheet of totals.",
    )
    bets = ListField(child=SheetBet(), allow_null=True, help_text="By round, if the sheet has them.")
    goats = ListField(
        source="line.goats", child=IntegerField(), allow_null=True, help_text="By round, with `bets`."
    )
    server_moves = IntegerField(
        source="line.server_moves",
        allow_null=True,
        help_text="Online: the moves that the server made for this seat.",
    )
    forfeit = BooleanField(
        source="line.forfeit", help_text="If so, `hearts` are as played but don't count, and `rank` is last."
    )

    def worked_out(self, outcome: Outcome) -> Json:
        person = self.context["audience"].person(outcome.line.member_id)
        return {
            "player": person,
            "member": {"id": outcome.line.member_id},
            "visitor": person.is_visitor,
            "points": 0 if stage_of(outcome.line.sheet, self.context["stages"]) else to_show(outcome.points),
            "bets": [{"low": low, "high": high} for low, high in outcome.line.spans] or None,
        }


class Sheet(Answer):
    id = CharField()
    date = DateField()
    game = IntegerField(help_text="Its number at the meeting, or among that day's online games.")
    table = IntegerField()
    online = CharField(allow_null=True, help_text="The online game's id. Always null outside the club.")
    stage = CharField(allow_null=True, help_text="A stage's sheet gives no points.")
    rounds = IntegerField()
    lines = SheetLine(many=True, help_text="By seat.")

    def worked_out(self, sheet: models.ScoreSheet) -> Json:
        return {
            "online": self.context["audience"].online_id(sheet),
            "stage": stage_of(sheet, self.context["stages"]),
            "lines": outcomes_of(sheet, self.context["formula"]),
        }


class SheetPage(Page):
    results = Sheet(many=True)


class OnlineGameLine(SheetLine):
    member = MemberId()


class OnlineGame(Sheet):
    id = CharField(source="online_id", help_text="The online game's.")
    status = CharField(help_text="`reported`, `filled` or `void`. Only `filled` counts. Others may appear.")
    version = IntegerField()
    lines = OnlineGameLine(many=True, help_text="By seat. `points` are what it is worth once it counts.")


class OnlineGamePage(Page):
    results = OnlineGame(many=True)


class Membership(Answer):
    id = CharField(help_text="The member's.")
    club = Club()
    name = CharField(help_text="The caller's name in that club.")
    number = NullIfEmpty()


class Entry(Answer):
    member = NamedMember()
    categories = ListField(child=CharField(), help_text="Those given, then those of the birth date.")
    team = NullIfEmpty()
    withdrawn = BooleanField(source="is_withdrawn")


class EntryPage(Page):
    results = Entry(many=True)


class Team(Answer):
    rank = IntegerField()
    team = CharField()
    points = FloatField()


class Teams(Answer):
    results = Team(many=True)


class TableLine(Answer):
    member = NamedMember()
    hearts = IntegerField(allow_null=True)
    round_hearts = ListField(child=IntegerField(allow_null=True), allow_null=True)
    bets = ListField(child=SheetBet(allow_null=True), allow_null=True)
    goats = ListField(child=IntegerField(allow_null=True), allow_null=True)
    forfeit = BooleanField()


class Table(Answer):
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

    def sees_pad(self, sheet: models.ScoreSheet) -> bool:
        return bool(self.context["audience"].sees_pad(sheet))

    def worked_out(self, sheet: models.ScoreSheet) -> Json:
        audience, sees_pad = self.context["audience"], self.sees_pad(sheet)
        lines, pad = sheet.lines.all(), pad_of(sheet)
        scores = sheet.scores if lines else None
        typed: list[Line] = []
        if scores and (sheet.status == models.ScoreSheet.Status.FILLED or audience.is_organiser):
            typed = lines_from(scores)
        elif pad and sees_pad and not scores:
            typed = pad.lines
        return {
            "stage": stage_of(sheet, self.context["stages"]),
            "status": status_of(sheet),
            "under_way": is_under_way(sheet),
            "online": audience.online_id(sheet),
            "pad": live.code if sees_pad and (live := live_pad(sheet, self.context["league"])) else None,
            "lines": [
                {
                    "member": {"id": line.member_id, "name": audience.person(line.member_id).name},
                    **(typed[line.seat] if typed else dict.fromkeys(FIELDS)),
                    "forfeit": line.forfeit,
                }
                for line in lines
            ],
        }


class PadTable(Table):
    league = CharField(source="league.name", help_text="Its name.")
    date = DateField()
    needs_approval = BooleanField()

    def sees_pad(self, sheet: models.ScoreSheet) -> bool:
        return True  # the caller gave its code

    def worked_out(self, sheet: models.ScoreSheet) -> Json:
        needs_approval = sheet.league.pads == models.League.Reports.APPROVE
        return super().worked_out(sheet) | {"needs_approval": needs_approval}


class MeetingDate(Answer):
    date = DateField()


class MeetingPage(Page):
    results = MeetingDate(many=True)


class Meeting(MeetingDate):
    tables = Table(many=True, help_text="By game, then table.")

    def worked_out(self, meeting: models.Meeting) -> Json:
        """A void sheet shows until another takes its table."""
        by_place = {(sheet.game, sheet.table): sheet for sheet in sheets_by_place(meeting.sheets)}
        return {"tables": by_place.values()}
