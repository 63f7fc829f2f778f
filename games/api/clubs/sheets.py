"""One table's result: entered, voided or approved by an organiser, or typed on the table's own pad."""

from collections.abc import Callable
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import OpenEndpoint
from games.api.clubs import inputs, shapes
from games.api.clubs.base import ClubEndpoint, members_named, read_day
from games.api.schema.generator import keyed
from games.errors import Refusal
from games.models import League, ScoreSheet
from games.models.clubs.sheets import MAX_GAME_OR_TABLE
from games.queries.clubs.audience import Audience
from games.queries.clubs.meetings import sheets_by_place
from games.queries.clubs.revisions import Revision
from games.services.clubs.lines import scores_from
from games.services.clubs.pads import sheet_with_pad, type_on_pad
from games.services.clubs.reports import approve_report
from games.services.clubs.sheets import put_sheet, void_sheet
from games.services.clubs.storing import SheetDraft


class SheetEndpoint(ClubEndpoint):
    def at_table(self, league: League) -> ScoreSheet | None:
        day, game, table = read_day(self.kwargs["date"]), self.kwargs["game"], self.kwargs["table"]
        if max(game, table) > MAX_GAME_OR_TABLE:
            return None
        return sheets_by_place(league.sheets.filter(date=day, game=game, table=table, online_id=None)).last()

    def answer(self, league: League, sheet: ScoreSheet) -> Response:
        return Response(shapes.Table(sheet, context=self.context(league)).data)

    def judge(self, id: UUID, service: Callable[..., object]) -> Response:
        league = self.own_league(id)
        before = self.at_table(league)

        def run() -> UUID:
            body = self.body(inputs.Verdict)
            if before is None:
                raise Refusal("not_found", _("This table has no sheet."))
            service(sheet=before, version=body["version"], reason=body.get("reason") or "", actor=self.actor)
            return before.pk

        if after := league.sheets.filter(pk=self.once(league.club_id, run)).first():
            return self.answer(league, after)
        # A drawn table that is voided has no result to keep, so nothing is left of it.
        place = {name: self.kwargs[name] for name in ("game", "table")}
        version = self.raw_body()["version"] + 1
        return self.answer(league, ScoreSheet(**place, status=ScoreSheet.Status.VOID, version=version))


class Sheet(SheetEndpoint):
    @extend_schema("putSheet", request=inputs.NewSheet, responses=shapes.Table)
    def put(self, request: Request, id: UUID, date: str, game: int, table: int) -> Response:
        """Enter or correct a result. Sending the stored one again changes nothing. See `stale_sheet`."""
        league, day = self.own_league(id), read_day(date)
        body = self.body(inputs.NewSheet)
        seated = [
            member.pk
            for member in members_named(league.club, [line["member"] for line in body["lines"]], "lines")
        ]
        draft = SheetDraft(
            day, game, table, seated, scores_from(body["lines"]), reason=body.get("reason") or ""
        )
        sheet = put_sheet(league=league, draft=draft, version=body.get("version"), actor=self.actor)
        return self.answer(league, sheet)


class Void(SheetEndpoint):
    @keyed("voidSheet", inputs.Verdict, shapes.Table)
    def post(self, request: Request, id: UUID, **_place: object) -> Response:
        """Stop a result from counting, or remove a drawn table that didn't play."""
        return self.judge(id, void_sheet)


class Approve(SheetEndpoint):
    @keyed("approveSheet", inputs.Verdict, shapes.Table)
    def post(self, request: Request, id: UUID, **_place: object) -> Response:
        """Make a table's report count."""
        return self.judge(id, approve_report)


class Pad(OpenEndpoint):
    thread_pool = "pages"
    credential = "code"
    lane = ("pad", "code")

    @extend_schema("getPad", responses=shapes.PadTable)
    def get(self, request: Request, code: str) -> Response:
        """The table, with what has been typed so far. The code is all that it takes."""
        return _pad_response(sheet_with_pad(code=code, address=self.address))

    @extend_schema("putPad", request=inputs.PadEntry, responses=shapes.PadTable)
    def put(self, request: Request, code: str) -> Response:
        """Keep a draft or, with `done`, report the result. See `stale_sheet` and `sheet_closed`."""
        sheet = sheet_with_pad(code=code, address=self.address)
        return _pad_response(type_on_pad(sheet=sheet, **self.body(inputs.PadEntry)))


def _pad_response(sheet: ScoreSheet) -> Response:
    league = sheet.league
    anyone = Revision(league.pk).once("audience", lambda: Audience(League.objects.get(pk=league.pk)))
    return Response(shapes.PadTable(sheet, context=shapes.context_for(league, anyone)).data)
