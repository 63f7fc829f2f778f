"""Leagues, their settings, standings and sheets."""

from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any
from uuid import UUID

import orjson
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import Endpoint
from games.api.clubs import inputs, shapes
from games.api.clubs.base import ClubEndpoint, not_organiser
from games.api.paging import (
    IF_NONE_MATCH,
    PageQuery,
    cursor_at,
    newest_first_place,
    page_response,
    read_cursor,
    unless_known,
)
from games.api.schema.generator import keyed
from games.errors import Refusal, invalid
from games.models import League, Member, ScoreSheet
from games.queries.accounts.callers import not_authenticated
from games.queries.clubs import standings_json
from games.queries.clubs.access import clubs_of_player
from games.queries.clubs.categories_and_teams import in_category, shown_teams
from games.queries.clubs.reports import IS_REPORTED
from games.queries.clubs.revisions import Revision
from games.queries.clubs.standings import shared_standings
from games.queries.common.paging import older_than
from games.rules.seating import TABLE_SIZES
from games.services.clubs.claims import claim_member
from games.services.clubs.leagues import AgeCategory, amend_league, create_league


class LeagueEndpoint(ClubEndpoint):
    permission_classes = (IsAuthenticatedOrReadOnly,)

    @cached_property
    def own_clubs(self) -> set[UUID]:
        """The clubs of which the caller is a member."""
        return set(
            Member.objects.filter(player=self.reader).values_list("club", flat=True) if self.reader else ()
        )

    def shown(self, leagues: League | list[League]) -> Any:
        context = {"reader": self.reader, "own_clubs": self.own_clubs}
        return shapes.League(leagues, many=isinstance(leagues, list), context=context).data

    def entries_are_private(self) -> Refusal:
        return not_organiser() if self.key or self.caller else not_authenticated()


class Leagues(LeagueEndpoint):
    @extend_schema("listLeagues", [inputs.LeaguesQuery], responses=shapes.LeaguePage)
    def get(self, request: Request) -> Response:
        """Published leagues and those of the caller's clubs, newest first."""
        query = self.query(inputs.LeaguesQuery)
        leagues = self.leagues().filter(club__in=self.own_clubs) if query["mine"] else self.leagues()
        limit, older = query["limit"], read_cursor(query.get("cursor"), _leagues_before) or Q()
        found = list(leagues.filter(older)[: limit + 1])
        cursor = cursor_at(found[limit - 1].created_at, found[limit - 1].pk) if found[limit:] else None
        return page_response(request, self.shown(found[:limit]), cursor=cursor)


class OneLeague(LeagueEndpoint):
    @extend_schema("getLeague", responses=shapes.League)
    def get(self, request: Request, id: UUID) -> Response:
        """A league, and how it is scored."""
        return Response(self.shown(self.league(id)))

    @extend_schema("updateLeague", request=inputs.LeagueChanges, responses=shapes.ChangedLeague)
    def patch(self, request: Request, id: UUID) -> Response:
        """Change the settings that are given, all or none. For organisers."""
        league = self.own_league(id)
        settings = _settings(self.body(inputs.LeagueChanges))
        amend_league(league=league, actor=self.actor, **settings)
        shown = self.shown(league)
        if settings.get("closed"):
            left_out = league.sheets.filter(IS_REPORTED)
            shown["reports_left_out"] = shapes.WaitingReport(left_out, many=True).data
        return Response(shown)


class NewLeagues(LeagueEndpoint):
    lane = ("club", "id")

    @keyed("createLeague", inputs.NewLeague, {201: shapes.League})
    def post(self, request: Request, id: UUID) -> Response:
        """Make a league. For organisers."""
        club = self.own_club(id)

        @transaction.atomic
        def create() -> UUID:
            settings = _settings(self.body(inputs.NewLeague))
            league = create_league(club=club, name=settings.pop("name"))
            amend_league(league=league, actor=self.actor, **settings)
            return league.pk

        return Response(self.shown(self.league(self.once(club.pk, create))), 201)


class Standings(LeagueEndpoint):
    thread_pool = "readers"

    @extend_schema(
        "getStandings",
        [inputs.StandingsQuery, IF_NONE_MATCH],
        responses={200: standings_json.Standings, 304: None},
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The whole standings, best first. Fractions are rounded to 2 decimals."""
        revision, league = Revision(id), self.league(id)
        category, runs = (
            request.query_params.get("category"),
            bool(self.key or self.reader) and self.runs(league.club_id),
        )
        if category and not (league.public_entries or runs):
            raise self.entries_are_private()

        def standings() -> bytes:
            audience, standings = self.audience_with_public_names(league), shared_standings(revision, league)
            shown = in_category(standings, category) if category else standings
            return orjson.dumps(standings_json.standings_json(shown, audience))

        is_inside = (
            self.reader is not None and clubs_of_player(self.reader).filter(pk=league.club_id).exists()
        )
        body = revision.once(("standings route", category, bool(self.key), runs, is_inside), standings)
        return unless_known(request, Response(orjson.Fragment(body)))


class Teams(LeagueEndpoint):
    thread_pool = "readers"

    @extend_schema("getTeams", responses=shapes.Teams)
    def get(self, request: Request, id: UUID) -> Response:
        """Teams, best first. For organisers, unless the league has `public_entries`."""
        revision, league = Revision(id), self.league(id)
        if not (league.public_entries or self.runs(league.club_id)):
            raise self.entries_are_private()
        teams = shown_teams(league, shared_standings(revision, league))
        return Response(shapes.Teams({"results": teams}).data)


class Sheets(LeagueEndpoint):
    thread_pool = "readers"

    @extend_schema("listSheets", [PageQuery], responses=shapes.SheetPage)
    def get(self, request: Request, id: UUID) -> Response:
        """The score sheets that count, newest first."""
        league, query = self.league(id), self.query(PageQuery)
        found, cursor = page_of_sheets(league.sheets.filter(status=ScoreSheet.Status.FILLED), query)
        context = shapes.context_for(league, self.audience_with_public_names(league))
        return page_response(request, shapes.Sheet(found, many=True, context=context).data, cursor=cursor)


class Claims(Endpoint):
    thread_pool = "pages"

    @extend_schema("claimMember", request=inputs.Claim, responses=shapes.Membership)
    def post(self, request: Request) -> Response:
        """Become a member by a one-use code. A wrong one is `not_found`; see also `already_member`."""
        member = claim_member(player_id=self.player_id, address=self.address, **self.body(inputs.Claim))
        return Response(shapes.Membership(member).data)


def page_of_sheets(
    sheets: QuerySet[ScoreSheet], query: dict[str, Any]
) -> tuple[list[ScoreSheet], str | None]:
    """A page of sheets, newest first, and the cursor of the next page."""
    limit, older = query["limit"], read_cursor(query.get("cursor"), _sheets_before) or Q()
    newest_first = sheets.filter(older).order_by("-date", "-game", "-table", "-id")
    found = list(newest_first.prefetch_related("lines")[: limit + 1])
    last = found[limit - 1] if found[limit:] else None
    return found[:limit], cursor_at(last.date, last.game, last.table, last.pk) if last else None


def _settings(body: dict[str, Any]) -> dict[str, Any]:
    """The body's settings, as `amend_league` takes them."""
    settings = {name: value for name, value in body.items() if value is not None}
    if "points_by_place" in settings:
        if not settings["points_by_place"].keys() <= set(map(str, TABLE_SIZES)):
            raise invalid("points_by_place", _("Its keys are table sizes, from 3 to 6."))
        scales = settings["points_by_place"].items()
        settings["points_by_place"] = {
            int(size): [Decimal(str(points)) for points in scale] for size, scale in scales
        }
    if "age_categories" in settings:
        rules = settings["age_categories"]
        settings["age_categories"] = [AgeCategory(*map(rule.get, AgeCategory._fields)) for rule in rules]
    return settings


def _leagues_before(created_at: str, pk: str) -> Q:
    return older_than(**newest_first_place(created_at, pk)._asdict())


def _sheets_before(day: str, game: str, table: str, pk: str) -> Q:
    return older_than(date=date.fromisoformat(day), game=int(game), table=int(table), pk=UUID(pk))
