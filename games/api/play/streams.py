"""Opening a game's stream. Once it is open, games.live carries it, with no thread and no connection."""

import re
from uuid import UUID

from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, PolymorphicProxySerializer, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import authentication
from games.api.base import Endpoint
from games.api.handover import Handover, hand_over
from games.api.play import inputs
from games.api.play.base import GameEndpoint
from games.api.schema import events, shapes
from games.api.schema.generator import keyed
from games.errors import invalid
from games.models.clock import database_now
from games.models.play.snapshot import GameSnapshot
from games.queries.accounts.callers import TICKET_LIFE, ticket_for
from games.queries.play.snapshots import visible
from games.services.play.streams import open_stream

_MESSAGES = OpenApiResponse(
    PolymorphicProxySerializer("StreamData", [*events.EVENTS, shapes.View, shapes.Ping], None),
    "Server-Sent Events. The data of an unnamed message is an Event; of `state`, a View; of `ping`, a Ping.",
)


class StreamEndpoint(Endpoint):
    http_method_names = ["get"]
    authentication_classes = (authentication.StreamTicket, *Endpoint.authentication_classes)
    credential = "ticket"
    lane: tuple[str, ...] = ("streams",)

    def stream(self, subscription: Handover) -> HttpResponseBase:
        head = StreamingHttpResponse(
            (), content_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
        )
        return hand_over(head, subscription)


class Stream(StreamEndpoint, GameEndpoint):
    @extend_schema(
        "streamGame",
        [inputs.StreamQuery, OpenApiParameter("Last-Event-ID", int, OpenApiParameter.HEADER)],
        responses={(200, "text/event-stream"): _MESSAGES},
    )
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """Events as they happen, each batch followed by the view. When it ends, resume by `Last-Event-ID`."""
        game, query = self.game(), self.query(inputs.StreamQuery)
        after = query.get("after")
        if last_id := request.META.get("HTTP_LAST_EVENT_ID"):
            if not re.fullmatch("[0-9]{1,9}", last_id):
                raise invalid("Last-Event-ID", _("A whole number is needed."))
            after = int(last_id)
        subscription = open_stream(
            game=game,
            caller=self.signed_in,
            after=after,
            in_background=query["background"],
            ticket=query.get("ticket", ""),
        )
        return self.stream(subscription)


class StreamTicket(GameEndpoint):
    @keyed("createStreamTicket", responses={201: shapes.Ticket})
    def post(self, request: Request, id: UUID) -> HttpResponseBase:
        """A `?ticket=` for this game's stream, for 12 hours. Keep it secret: it shows a hand."""

        def check() -> GameSnapshot:
            game = self.game()
            self.body()
            return game

        game, issued_at = self.once(check)
        if database_now() - issued_at > TICKET_LIFE / 2:  # an Idempotency-Key outlives a ticket
            issued_at = database_now()
        ticket = ticket_for(self.signed_in, visible(game, self.player_id).id, issued_at)
        return Response({"ticket": ticket}, 201)
