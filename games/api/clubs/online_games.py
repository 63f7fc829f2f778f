"""A league's finished online games, for its organisers to approve or void."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.clubs import inputs, shapes
from games.api.clubs.base import ClubEndpoint, members_named
from games.api.clubs.leagues import page_of_sheets
from games.api.fields import Input
from games.api.paging import page_response
from games.api.schema.generator import keyed
from games.errors import Refusal
from games.models import ScoreSheet
from games.services.clubs.reports import approve_report
from games.services.clubs.sheets import lift_forfeit, void_sheet


class OnlineGames(ClubEndpoint):
    @extend_schema("listOnlineGames", [inputs.OnlineGamesQuery], responses=shapes.OnlineGamePage)
    def get(self, request: Request, id: UUID) -> Response:
        """Ended online games, newest first, whether they wait, count or are void. For organisers."""
        league, query = self.own_league(id), self.query(inputs.OnlineGamesQuery)
        sheets = league.sheets.exclude(online_id=None)
        if "status" in query:
            sheets = sheets.filter(status=query["status"])
        found, cursor = page_of_sheets(sheets, query)
        results = shapes.OnlineGame(found, many=True, context=self.context(league)).data
        return page_response(request, results, cursor=cursor)


class OnlineGameEndpoint(ClubEndpoint):
    def decide(
        self, id: UUID, game: UUID, shape: type[Input], action: Callable[[ScoreSheet, dict[str, Any]], object]
    ) -> Response:
        league = self.own_league(id)

        @transaction.atomic
        def run() -> UUID:
            body = self.body(shape)
            sheet = league.sheets.filter(online_id=game).first()
            if sheet is None:
                raise Refusal("not_found", _("No online game of this league has ended with this id."))
            action(sheet, body)
            return sheet.pk

        decided = league.sheets.prefetch_related("lines").get(pk=self.once(league.club_id, run))
        return Response(shapes.OnlineGame(decided, context=self.context(league)).data)


class Approve(OnlineGameEndpoint):
    @keyed("approveOnlineGame", inputs.OnlineApproval, shapes.OnlineGame)
    def post(self, request: Request, id: UUID, game: UUID) -> Response:
        """Make a reported game count. One that counts already stays so. A void one is `not_reported`."""

        def approve(sheet: ScoreSheet, body: dict[str, Any]) -> None:
            reason = body.get("reason") or ""
            approve_report(sheet=sheet, version=body.get("version"), actor=self.actor, reason=reason)
            for member in members_named(sheet.league.club, body.get("lift") or [], "lift"):
                lift_forfeit(sheet=sheet, member=member, actor=self.actor, reason=reason)

        return self.decide(id, game, inputs.OnlineApproval, approve)


class Void(OnlineGameEndpoint):
    @keyed("voidOnlineGame", inputs.OnlineVerdict, shapes.OnlineGame)
    def post(self, request: Request, id: UUID, game: UUID) -> Response:
        """Refuse a reported game, or stop one from counting."""

        def void(sheet: ScoreSheet, body: dict[str, Any]) -> None:
            void_sheet(
                sheet=sheet, version=body.get("version"), actor=self.actor, reason=body.get("reason") or ""
            )

        return self.decide(id, game, inputs.OnlineVerdict, void)
