"""A league's meetings: the draw, arrivals and departures, and stages."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.clubs import inputs, shapes
from games.api.clubs.base import ClubEndpoint, members_named, read_day
from games.api.fields import Input
from games.api.paging import page_response
from games.api.schema.generator import keyed
from games.errors import Refusal, invalid
from games.models import League, Meeting
from games.services.clubs.meetings.comings_and_goings import arrive, depart
from games.services.clubs.meetings.dates import open_meeting
from games.services.clubs.meetings.online import deal_online
from games.services.clubs.meetings.seating import draw_for
from games.services.clubs.meetings.stages import seat_stage
from games.services.clubs.sheets import StaleSheet
from games.services.clubs.under_way import Dropping


class MeetingEndpoint(ClubEndpoint):
    permission_classes = (IsAuthenticatedOrReadOnly,)

    def answer(self, league: League, **lookup: object) -> Response:
        meeting = _meeting(league, **lookup)
        return Response(shapes.Meeting(meeting, context=self.context(league)).data)

    def act(
        self,
        id: UUID,
        day: str,
        shape: type[Input],
        action: Callable[[Meeting, dict[str, Any]], object],
        *,
        opens: bool,
    ) -> Response:
        """Run `action` on the day's meeting. With `opens`, a missing meeting is made, unless it is
        refused."""
        league, date = self.own_league(id), read_day(day)

        @transaction.atomic
        def run() -> UUID:
            body = self.body(shape)
            meeting = open_meeting(league=league, date=date) if opens else _meeting(league, date=date)
            action(meeting, body)
            return meeting.pk

        return self.answer(league, pk=self.once(league.club_id, run))


class Meetings(MeetingEndpoint):
    @extend_schema("listMeetings", responses=shapes.MeetingPage)
    def get(self, request: Request, id: UUID) -> Response:
        """The dates of all the league's meetings, latest first."""
        return page_response(
            request, shapes.MeetingDate(self.league(id).meetings.all(), many=True).data, cursor=None
        )


class OneMeeting(MeetingEndpoint):
    @extend_schema("getMeeting", responses=shapes.Meeting)
    def get(self, request: Request, id: UUID, date: str) -> Response:
        """The meeting's tables, drawn or played."""
        return self.answer(self.league(id), date=read_day(date))


class Draw(MeetingEndpoint):
    @keyed("drawMeeting", inputs.Draw, shapes.Meeting)
    def post(self, request: Request, id: UUID, date: str) -> Response:
        """Draw the games still to play, in place of any drawn before. Stages and tables under way stand."""

        def draw(meeting: Meeting, body: dict[str, Any]) -> None:
            present = members_named(meeting.league.club, body["members"], "members")
            draw_for(
                meeting=meeting,
                member_ids=[member.pk for member in present],
                first_game=body.get("from_game"),
                last_game=body["games"],
                size=body.get("size"),
                dropping=_dropping(meeting, body),
                actor=self.actor,
            )

        return self.act(id, date, inputs.Draw, draw, opens=True)


class ComingOrGoing(MeetingEndpoint):
    def move(self, id: UUID, day: str, service: Callable[..., object]) -> Response:
        def run(meeting: Meeting, body: dict[str, Any]) -> None:
            (member,) = members_named(meeting.league.club, [body["member"]], "member")
            service(
                meeting=meeting,
                member=member,
                from_game=body["from_game"],
                actor=self.actor,
                dropping=_dropping(meeting, body),
            )

        return self.act(id, day, inputs.ComingOrGoing, run, opens=False)


class Arrivals(ComingOrGoing):
    @keyed("addArrival", inputs.ComingOrGoing, shapes.Meeting)
    def post(self, request: Request, id: UUID, date: str) -> Response:
        """Seat a latecomer at a smallest table of each game still to play."""
        return self.move(id, date, arrive)


class Departures(ComingOrGoing):
    @keyed("addDeparture", inputs.ComingOrGoing, shapes.Meeting)
    def post(self, request: Request, id: UUID, date: str) -> Response:
        """Take a leaver off their tables. Others move only if one would have fewer than 3 players."""
        return self.move(id, date, depart)


class Stages(MeetingEndpoint):
    @keyed("seatStage", inputs.NewStage, shapes.Meeting)
    def post(self, request: Request, id: UUID, date: str) -> Response:
        """Seat a stage as the next game. See `tie_at_cut` and `sheets_waiting`."""

        def seat(meeting: Meeting, body: dict[str, Any]) -> None:
            if (named := body.pop("members", None)) is not None:
                body["member_ids"] = [
                    member.pk for member in members_named(meeting.league.club, named, "members")
                ]
            seat_stage(meeting=meeting, actor=self.actor, **body)

        return self.act(id, date, inputs.NewStage, seat, opens=True)


class Online(MeetingEndpoint):
    @keyed("dealOnline", inputs.OnlineDeal, shapes.Meeting)
    def post(self, request: Request, id: UUID, date: str) -> Response:
        """Deal a game's tables as online games: those not begun whose players are all linked."""

        def deal(meeting: Meeting, body: dict[str, Any]) -> None:
            deal_online(meeting=meeting, actor=self.actor, **body)

        return self.act(id, date, inputs.OnlineDeal, deal, opens=False)


def _meeting(league: League, **lookup: object) -> Meeting:
    if meeting := league.meetings.filter(**lookup).first():
        return meeting
    raise Refusal("not_found", _("This league has no meeting on that date."))


def _dropping(meeting: Meeting, body: dict[str, Any]) -> Dropping:
    dropping = {}
    for read in body.get("drop_scores") or ():
        sheet = meeting.league.paper_sheets.filter(
            date=meeting.date, game=read["game"], table=read["table"]
        ).first()
        if sheet is None:
            raise invalid("drop_scores", _("This table has no sheet."))
        if sheet.version != read["version"]:
            raise StaleSheet(sheet)
        dropping[sheet.pk] = sheet.version
    return dropping
