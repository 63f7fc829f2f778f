"""Opening the stream of all a player's games. Once it is open, games.live carries it."""

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiResponse, PolymorphicProxySerializer, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField

from games.api.base import Endpoint
from games.api.fields import Input, Text
from games.api.play.streams import StreamEndpoint
from games.api.schema import shapes
from games.models.clock import database_now
from games.queries.accounts.callers import ticket_for
from games.services.play.streams import open_player_stream


class Gone(shapes.Shape):
    id = CharField(help_text="A game at which the caller no longer has a seat or an invitation.")


class OwnStreamQuery(Input):
    ticket = Text(required=False, help_text="From `POST me/stream-ticket/`, in place of the token.")


_MESSAGES = OpenApiResponse(
    PolymorphicProxySerializer("MyStreamData", [shapes.ShortView, Gone, shapes.Ping], None),
    "Server-Sent Events. The data of `game` is a ShortView; of `gone`, a Gone; of `ping`, a Ping.",
)


class OwnStream(StreamEndpoint):
    @extend_schema("streamMe", [OwnStreamQuery], responses={(200, "text/event-stream"): _MESSAGES})
    def get(self, request: Request) -> HttpResponseBase:
        """Each unfinished game and open invitation, now and when it changes. To catch up, connect again."""
        self.query(OwnStreamQuery)
        return self.stream(open_player_stream(caller=self.signed_in))


class OwnStreamTicket(Endpoint):
    @extend_schema("createMyStreamTicket", request=None, responses={201: shapes.Ticket})
    def post(self, request: Request) -> HttpResponseBase:
        """A `?ticket=` for `me/stream/`, for 12 hours. Keep it secret: it shows codes and legal cards."""
        self.body()
        return Response({"ticket": ticket_for(self.signed_in, None, database_now())}, 201)
