"""Opening, finding, joining, starting and leaving games."""

from collections.abc import Callable
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import OpenEndpoint, read_id
from games.api.fields import Input
from games.api.paging import (
    IF_NONE_MATCH,
    cursor_at,
    is_known,
    newest_first_place,
    page_response,
    read_cursor,
)
from games.api.play import inputs
from games.api.play.base import GameEndpoint
from games.api.schema import shapes
from games.api.schema.generator import keyed
from games.models.play.snapshot import GameSnapshot
from games.queries.play.lobby import listed_games, people_around
from games.queries.play.snapshots import load_snapshot, load_snapshots
from games.queries.play.visibility import rematch_offer, short_view_of
from games.services.play import clocks, endings, hosting, joining, matchmaking


class Games(GameEndpoint):
    @extend_schema("listGames", [inputs.GamesQuery, inputs.STATUSES], responses=shapes.GamePage)
    def get(self, request: Request) -> Response:
        """The caller's games and public ones, newest first."""
        query = self.query(inputs.GamesQuery)
        limit, me = query["limit"], self.player_id
        places = listed_games(
            player_id=me,
            mine=query["mine"],
            my_turn=query["my_turn"],
            status=query.get("status"),
            after=read_cursor(query.get("cursor"), newest_first_place),
            limit=limit + 1,
            only_open=query["open"],
            invited=query["invited"],
        )
        page = load_snapshots([place.id for place in places[:limit]])
        views = [short_view_of(game, game.seat_of(me)) for game in page if game.is_visible_to(me)]
        return page_response(request, views, cursor=cursor_at(*places[limit - 1]) if places[limit:] else None)

    @keyed("createGame", inputs.NewGame, {201: shapes.View})
    def post(self, request: Request) -> Response:
        """Open a table. The caller is its host, in seat 0."""
        body = self.body(inputs.NewGame)
        colour, bots, league = body.pop("colour", None), body.pop("bots", ()), body.pop("league", None)
        league_id = read_id(league) if league else None
        invite = {read_id(guest) for guest in body.pop("invite", ())}
        clock = joining.default_turn_seconds(visibility=body["visibility"], league_id=league_id)
        body.setdefault("turn_seconds", clock)
        options = joining.GameOptions(league_id=league_id, **body)
        return self.view_after(
            lambda: joining.open_game(
                player_id=self.player_id, options=options, colour=colour, bots=bots, invite=invite
            ),
            201,
        )


class Game(GameEndpoint):
    @extend_schema(
        "getGame",
        [IF_NONE_MATCH],
        responses={200: shapes.View, 304: None},
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The game as the caller may see it."""
        game = self.game()
        matchmaking.note_presence(game=game, player_id=self.player_id)
        etag = self.etag(game)
        if not is_known(request, etag):
            return self.view(game)
        return Response(status=304, headers={"ETag": etag})


class JoinByCode(GameEndpoint):
    @keyed("joinByCode", inputs.JoinByCode)
    def post(self, request: Request) -> Response:
        """Sit at the table that has this code. Case, spaces and hyphens don't matter."""
        body = self.body(inputs.JoinByCode)
        game = joining.game_with_code(code=body.pop("code"), address=self.address)
        return self.view_after(
            lambda: joining.join_game(game=game, player_id=self.player_id, invited=True, **body)
        )


class Join(GameEndpoint):
    @keyed("joinGame", inputs.Join)
    def post(self, request: Request, id: UUID) -> Response:
        """Sit at a public table, or by invitation. For a player already seated it only ends `away`."""
        return self.view_after(
            lambda: joining.join_game(game=self.game(), player_id=self.player_id, **self.body(inputs.Join))
        )


class Seek(GameEndpoint):
    @keyed("seekGame", inputs.Seek)
    def post(self, request: Request) -> Response:
        """Sit with whoever else seeks a table of this size and clock or, with no size, play at once."""
        return self.view_after(
            lambda: matchmaking.seek_game(player_id=self.player_id, **self.body(inputs.Seek))
        )


class Around(OpenEndpoint):
    @extend_schema("getLobby", responses=shapes.PeopleAround)
    def get(self, request: Request) -> Response:
        """How many people are around."""
        return Response(people_around())


class SeatedAction(GameEndpoint):
    def act(
        self, service: Callable[..., GameSnapshot], body: type[Input] = Input, **arguments: object
    ) -> GameSnapshot:
        return self.once(
            lambda: service(game=self.own_game(), player_id=self.player_id, **self.body(body), **arguments)
        )[0]


class Bots(SeatedAction):
    @keyed("addBot", inputs.Bot)
    def post(self, request: Request, id: UUID) -> Response:
        """Seat a bot. For the host."""
        return self.view(self.act(hosting.add_bot, inputs.Bot))


class Seat(SeatedAction):
    heeded_parameters = ("player", "colour")

    @extend_schema(parameters=[inputs.SeatQuery])
    @keyed("removeSeat", responses={200: shapes.View})
    def delete(self, request: Request, id: UUID, seat: int) -> Response:
        """Free another's seat; later seats close up. For the host, while the table waits."""
        seen = inputs.SeatQuery.read(self.chosen_by_query())
        occupant_id = read_id(seen["player"]) if "player" in seen else None
        return self.view(
            self.act(hosting.remove_seat, seat=seat, occupant_id=occupant_id, colour=seen.get("colour"))
        )


class Start(SeatedAction):
    @keyed("startGame", inputs.Start)
    def post(self, request: Request, id: UUID) -> Response:
        """Deal the first round to those seated. For the host."""
        return self.view(self.act(hosting.start_game, inputs.Start))


class Leave(SeatedAction):
    @keyed("leaveGame", responses={204: None})
    def post(self, request: Request, id: UUID) -> Response:
        """Free the caller's seat or, in play, let a bot play it."""
        self.act(endings.leave_game)
        return Response(status=204)


class Hurry(SeatedAction):
    @keyed("hurry", inputs.Hurry)
    def post(self, request: Request, id: UUID) -> Response:
        """At a table with no clock, end a turn that has lasted 2 minutes."""
        return self.view(self.act(clocks.hurry, inputs.Hurry))


class Rematch(SeatedAction):
    @extend_schema("getRematch", responses=shapes.RematchOffer)
    def get(self, request: Request, id: UUID) -> Response:
        """Whether this game's rematch can still be joined. For its players."""
        rematch_id = self.own_game().rematch_id
        return Response(rematch_offer(load_snapshot(rematch_id) if rematch_id else None, self.player_id))

    @keyed("rematch")
    def post(self, request: Request, id: UUID) -> Response:
        """Sit at this ended game's one rematch, opening it if need be. Answers with the new game."""
        return self.view(self.act(matchmaking.rematch))
