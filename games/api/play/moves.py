"""Bets and cards."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.play import inputs
from games.api.play.base import GameEndpoint
from games.api.schema import shapes
from games.rules.bets import BetRequest, Edge
from games.services.play.moves import make_move


class MoveEndpoint(GameEndpoint):
    counts_writes = False  # a game has only so many moves


class Bets(MoveEndpoint):
    @extend_schema("placeBet", request=inputs.NewBet, responses=shapes.View)
    def post(self, request: Request, id: UUID) -> Response:
        """Lay the caller's tile. An entry of `you.legal_bets` can be sent as it is."""
        game, body = self.own_game(), self.body(inputs.NewBet)
        edge = body.get("edge")
        bet = BetRequest(body["low"], body.get("high"), edge and Edge(edge), body.get("hearts"))
        return self.view(make_move(game=game, player_id=self.player_id, move=bet, turn=body.get("turn")))


class Plays(MoveEndpoint):
    @extend_schema("playCard", request=inputs.NewPlay, responses=shapes.View)
    def post(self, request: Request, id: UUID) -> Response:
        """Play a card."""
        game, body = self.own_game(), self.body(inputs.NewPlay)
        card = body["card"]
        return self.view(make_move(game=game, player_id=self.player_id, move=card, turn=body.get("turn")))
