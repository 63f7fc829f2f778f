"""Ratings, profiles and the leaderboard."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField

from games.api.base import Endpoint
from games.api.paging import PageQuery, cursor_at, page_response, read_cursor
from games.api.play.social import NewestFirst
from games.api.schema.shapes import Page, Shape
from games.queries.common.shapes import Player
from games.queries.play.ratings import LEADERBOARD_PLACES, leaderboard, profile_for, ratings_of


class Rating(Shape):
    value = IntegerField(help_text="It starts at 1,000.")
    provisional = BooleanField(help_text="Until 10 rated games are played.")
    games = IntegerField()


class RatedGame(Shape):
    game = CharField()
    ended_at = DateTimeField()
    value = IntegerField(help_text="The rating after this game.")
    change = IntegerField()


class RatedGamePage(Page):
    results = RatedGame(many=True)


class HeadToHead(Shape):
    games = IntegerField(help_text="Finished games together, outside any league.")
    ahead = IntegerField(help_text="Those in which the caller made more hearts. A forfeit is last place.")
    level = IntegerField()
    behind = IntegerField()


class RatedPlayer(Shape):
    player = Player()
    rating = Rating()


class PlayerProfile(RatedPlayer):
    head_to_head = HeadToHead()


class Leader(RatedPlayer):
    rank = IntegerField(help_text="Shared by equals.")


class LeaderPage(Page):
    results = Leader(many=True)


class OwnRatings(NewestFirst):
    @extend_schema("listRatings", [PageQuery], responses=RatedGamePage)
    def get(self, request: Request) -> Response:
        """The caller's rating after each rated game, latest first."""
        return self.page_of(ratings_of)


class Profile(Endpoint):
    thread_pool = "pages"

    @extend_schema("getPlayer", responses=PlayerProfile)
    def get(self, request: Request, player: UUID) -> Response:
        """Oneself, a past opponent, or someone who chose to be listed."""
        return Response(profile_for(self.player_id, player))


def _places_before(text: str) -> int:
    if not 0 <= int(text) < LEADERBOARD_PLACES:
        raise ValueError(text)
    return int(text)


class Leaderboard(Endpoint):
    @extend_schema("getLeaderboard", [PageQuery], responses=LeaderPage)
    def get(self, request: Request) -> Response:
        """The best 100 accounts that chose to be listed and played in the last 30 days."""
        query = self.query(PageQuery)
        start = read_cursor(query.get("cursor"), _places_before) or 0
        end = start + query["limit"]
        leaders = leaderboard(min(end + 1, LEADERBOARD_PLACES))
        return page_response(request, leaders[start:end], cursor=cursor_at(end) if leaders[end:] else None)
