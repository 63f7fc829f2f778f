"""Opening a game's stream. Once it is open, games.live carries it, with no thread and no connection."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, PolymorphicProxySerializer, extend_schema
from rest_framework.request import Request

from games.api import inputs
from games.api.base import json_response
from games.api.game_base import GameEndpoint
from games.api.schema import events, shapes
from games.api.schema.generator import keyed
from games.queries.callers import Caller, caller_with_ticket, ticket_for
from games.queries.tables import Table, no_such_game
from games.services.streams import open_stream

SUBSCRIPTION = "killbique.subscription"  # where the ASGI app finds the open stream, in the WSGI environ

_MESSAGES = OpenApiResponse(
    PolymorphicProxySerializer("StreamData", [*events.EVENTS, shapes.View, shapes.Ping], None),
    "Server-Sent Events. The data of an unnamed message is an Event; of `state`, a View; of `ping`, a Ping.",
)


class Stream(GameEndpoint):
    http_method_names = ["get"]

    def authenticate(self) -> Caller:
        ticket = self.request.query_params.get("ticket")
        return caller_with_ticket(ticket, self.kwargs["id"]) if ticket else super().authenticate()

    @extend_schema(
        "streamGame",
        [inputs.StreamQuery, OpenApiParameter("Last-Event-ID", int, OpenApiParameter.HEADER)],
        responses={(200, "text/event-stream"): _MESSAGES},
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Events as they happen, each batch followed by the view. It resumes after `Last-Event-ID`."""
        table = self.table()
        resume = request.META.get("HTTP_LAST_EVENT_ID") or request.query_params.get("after")
        after = inputs.StreamQuery.read({"after": resume})["after"] if resume else None
        request.META[SUBSCRIPTION] = open_stream(table=table, caller=self.signed_in, after=after)
        return HttpResponse(content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


class StreamTicket(GameEndpoint):
    @keyed("createStreamTicket", responses={201: shapes.Ticket})
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """A `?ticket=` for this game's stream, for 12 hours. Keep it secret: it shows a hand."""

        def check() -> Table:
            table = self.table()
            self.body()
            return table

        table, first_asked_at = self.once(check)
        if not table.is_visible_to(self.player_id):
            raise no_such_game()
        return json_response({"ticket": ticket_for(self.signed_in, table.id, first_asked_at)}, 201)
