"""What has happened in a game."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.paging import page_response
from games.api.play import inputs
from games.api.play.base import GameEndpoint
from games.api.schema import events, shapes
from games.queries.play.events import events_between
from games.queries.play.replays import replay_of
from games.queries.play.visibility import scoresheet_of


class Events(GameEndpoint):
    @extend_schema("listEvents", [inputs.EventsQuery], responses=events.EventPage)
    def get(self, request: Request, id: UUID) -> Response:
        """The events after `after`, oldest first."""
        game, query = self.game(), self.query(inputs.EventsQuery)
        until = min(game.version, query["after"] + query["limit"])
        page = events_between(game.id, after=query["after"], until=until)
        return page_response(request, page, after=until if until < game.version else None)


class Scoresheet(GameEndpoint):
    @extend_schema("getScoresheet", responses=shapes.Scoresheet)
    def get(self, request: Request, id: UUID) -> Response:
        """The seats, the scored rounds and the result."""
        return Response(scoresheet_of(self.game()))


class Replay(GameEndpoint):
    @extend_schema("getReplay", responses=shapes.Replay)
    def get(self, request: Request, id: UUID) -> Response:
        """An ended game, with its seed and every hand."""
        return Response(replay_of(self.game()))
