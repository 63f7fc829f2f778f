"""Past opponents, invitations, blocks and complaints."""

from collections.abc import Callable
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import Endpoint, read_id
from games.api.paging import PageQuery, cursor_at, newest_first_place, page_response, read_cursor
from games.api.play import inputs
from games.api.play.base import GameEndpoint
from games.api.schema import social
from games.api.schema.generator import keyed
from games.models.play.snapshot import GameSnapshot
from games.queries.play.personal_data import complaint_json
from games.queries.play.social import Listed, blocks_of, opponents_of
from games.services.play import blocks, complaints, invitations


class NewestFirst(Endpoint):
    def page_of(self, rows: Callable[..., list[Listed]]) -> Response:
        query = self.query(PageQuery)
        limit, after = query["limit"], read_cursor(query.get("cursor"), newest_first_place)
        found = rows(self.player_id, after=after, limit=limit + 1)
        cursor = cursor_at(*found[limit - 1].place) if found[limit:] else None
        return page_response(self.request, [each.shown for each in found[:limit]], cursor=cursor)


class Opponents(NewestFirst):
    @extend_schema("listOpponents", [PageQuery], responses=social.OpponentPage)
    def get(self, request: Request) -> Response:
        """The people whom the caller has played, latest first."""
        return self.page_of(opponents_of)


class Invitations(GameEndpoint):
    @keyed("invite", inputs.Invitation)
    def post(self, request: Request, id: UUID) -> Response:
        """Invite a past opponent, or someone removed from this table. For the host, while it waits."""
        return self.view_after(
            lambda: invitations.invite(
                game=self.own_game(),
                player_id=self.player_id,
                guest_id=read_id(self.body(inputs.Invitation)["player"]),
            )
        )


class Decline(GameEndpoint):
    @keyed("declineInvitation", responses={204: None})
    def post(self, request: Request, id: UUID) -> Response:
        """Turn an invitation down. Harmless when sent again."""

        def decline() -> GameSnapshot:
            self.body()
            return invitations.decline(game=self.stored_table(), player_id=self.player_id)

        self.once(decline)
        return Response(status=204)


class Blocks(NewestFirst):
    @extend_schema("listBlocks", [PageQuery], responses=social.BlockPage)
    def get(self, request: Request) -> Response:
        """The people whom the caller has blocked, latest first."""
        return self.page_of(blocks_of)


class Block(Endpoint):
    http_method_names = ["put", "delete"]

    @extend_schema("blockPlayer", request=None, responses={204: None})
    def put(self, request: Request, player: UUID) -> Response:
        """Keep the caller and this player apart. They are never told."""
        self.body()
        blocks.block(player_id=self.player_id, other_id=player)
        return Response(status=204)

    @extend_schema("unblockPlayer", responses={204: None})
    def delete(self, request: Request, player: UUID) -> Response:
        """Lift the caller's block, if there is one."""
        self.body()
        blocks.unblock(player_id=self.player_id, other_id=player)
        return Response(status=204)


class Complaints(Endpoint):
    @extend_schema("complain", request=inputs.NewComplaint, responses={201: social.Complaint})
    def post(self, request: Request) -> Response:
        """Report someone met in a game to the operator. The same complaint counts once."""
        body = self.body(inputs.NewComplaint)
        complaint = complaints.complain(
            author_id=self.player_id,
            player_id=read_id(body["player"]),
            game_id=read_id(body["game"]),
            reason=body["reason"],
        )
        return Response(complaint_json(complaint), 201)
