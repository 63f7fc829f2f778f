"""Leagues, their standings and their sheets. Members are named as in public, whoever asks."""

from datetime import date
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from games.api.base import Endpoint, json_response
from games.api.clubs import shapes
from games.api.clubs.rendering import club_json, league_json, sheet_json
from games.api.fields import Input, Text
from games.api.paging import PageQuery, cursor_at, newest_first_place, page_response, read_cursor
from games.errors import Refusal
from games.models import League, Member, ScoreSheet
from games.queries.clubs.access import leagues_seen_by
from games.queries.clubs.audience import Audience
from games.queries.clubs.standings import standings_json
from games.queries.common.paging import older_than
from games.services.clubs.claims import claim_member


class LeaguesQuery(PageQuery):
    mine = serializers.BooleanField(
        default=False, help_text="Only those of clubs where the caller is a member."
    )


class Claim(Input):
    code = Text(help_text="From an organiser. Case, spaces and hyphens don't matter.")


class LeagueEndpoint(Endpoint):
    token_use = "optional"
    thread_pool = "pages"

    @property
    def reader(self) -> UUID | None:
        return self.caller.player_id if self.caller else None

    def leagues(self) -> QuerySet[League]:
        return leagues_seen_by(self.reader)

    def own_clubs(self) -> set[UUID]:
        return set(
            Member.objects.filter(player=self.player_id).values_list("club", flat=True) if self.caller else ()
        )

    def league(self, league_id: UUID) -> League:
        league = self.leagues().filter(pk=league_id).first()
        if league is None:
            raise Refusal("not_found", _("There is no such league, or it is private."))
        return league


class Leagues(LeagueEndpoint):
    @extend_schema("listLeagues", [LeaguesQuery], responses=shapes.LeaguePage)
    def get(self, request: Request) -> HttpResponse:
        """Published leagues and those of the caller's clubs, newest first."""
        query, clubs = self.query(LeaguesQuery), self.own_clubs()
        leagues = self.leagues().filter(club__in=clubs) if query["mine"] else self.leagues()
        limit, older = query["limit"], read_cursor(query.get("cursor"), _leagues_before) or Q()
        found = list(leagues.filter(older)[: limit + 1])
        cursor = cursor_at(found[limit - 1].created_at, found[limit - 1].pk) if found[limit:] else None
        return page_response(request, [league_json(league, clubs) for league in found[:limit]], cursor=cursor)


class OneLeague(LeagueEndpoint):
    @extend_schema("getLeague", responses=shapes.League)
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """A league, and how it is scored."""
        return json_response(league_json(self.league(id), self.own_clubs()))


class Standings(LeagueEndpoint):
    @extend_schema("getStandings", responses=shapes.Standings)
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The whole standings, best first. Fractions are rounded to 2 decimals."""
        return json_response(standings_json(self.league(id), full_names=False, reader=self.reader))


class Sheets(LeagueEndpoint):
    @extend_schema("listSheets", [PageQuery], responses=shapes.SheetPage)
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The score sheets that count, newest first."""
        league, query = self.league(id), self.query(PageQuery)
        limit, older = query["limit"], read_cursor(query.get("cursor"), _sheets_before) or Q()
        sheets = league.sheets.filter(older, status=ScoreSheet.Status.FILLED).prefetch_related("lines")
        found = list(sheets.order_by("-date", "-game", "-table", "-id")[: limit + 1])
        last = found[limit - 1] if found[limit:] else None
        audience, formula = Audience(league, self.reader), league.formula
        results = [sheet_json(sheet, formula, audience) for sheet in found[:limit]]
        cursor = cursor_at(last.date, last.game, last.table, last.pk) if last else None
        return page_response(request, results, cursor=cursor)


class Claims(Endpoint):
    thread_pool = "pages"

    @extend_schema("claimMember", request=Claim, responses=shapes.Membership)
    def post(self, request: Request) -> HttpResponse:
        """Become a member by a one-use code. A wrong one is `not_found`; see also `already_member`."""
        member = claim_member(player_id=self.player_id, address=self.address, **self.body(Claim))
        return json_response(
            {"club": club_json(member.club), "name": member.name, "number": member.number or None}
        )


def _leagues_before(created_at: str, pk: str) -> Q:
    return older_than(**newest_first_place(created_at, pk)._asdict())


def _sheets_before(day: str, game: str, table: str, pk: str) -> Q:
    return older_than(date=date.fromisoformat(day), game=int(game), table=int(table), pk=UUID(pk))
