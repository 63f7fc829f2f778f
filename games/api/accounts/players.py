"""Signing in, and the caller's own details."""

from django.http import FileResponse
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField

from games.api.accounts import exports, inputs
from games.api.authentication import bearer_token
from games.api.base import Endpoint, OpenEndpoint
from games.api.clubs import shapes as club_shapes
from games.api.clubs.joining import OwnJoin
from games.api.play.ratings import Rating
from games.api.schema import shapes
from games.queries.accounts.profiles import profile_of
from games.queries.clubs.joining import requests_of
from games.queries.clubs.personal_data import memberships_of
from games.queries.play.ratings import own_rating
from games.services.accounts import credentials, profiles


def session_response(signed_in: credentials.SignedIn, status: int) -> Response:
    player = {"id": signed_in.player.id, "name": signed_in.player.name}
    return Response({"token": signed_in.token, "player": player}, status)


class Guest(OpenEndpoint):
    @extend_schema("createGuest", request=inputs.Guest, responses={201: shapes.Session})
    def post(self, request: Request) -> Response:
        """Become a player, with a name alone."""
        return session_response(
            credentials.create_guest(address=self.address, **self.body(inputs.Guest)), 201
        )


class Register(Endpoint):
    permission_classes = (AllowAny,)
    thread_pool = "passwords"

    @extend_schema("register", request=inputs.Register, responses={201: shapes.Session})
    def post(self, request: Request) -> Response:
        """Make an account. With a guest's token, that guest becomes it: same id, token and games."""
        body = self.body(inputs.Register)
        return session_response(
            credentials.register(
                address=self.address, caller=self.caller, token=bearer_token(request), **body
            ),
            201,
        )


class Login(OpenEndpoint):
    thread_pool = "passwords"

    @extend_schema("logIn", request=inputs.Login, responses=shapes.Session)
    def post(self, request: Request) -> Response:
        """Get a new token for this device."""
        return session_response(credentials.log_in(address=self.address, **self.body(inputs.Login)), 200)


class Logout(Endpoint):
    counts_writes = False

    @extend_schema("logOut", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """End this token, its tickets and its streams."""
        self.body()
        credentials.log_out(caller=self.signed_in)
        return Response(status=204)


class Password(Endpoint):
    thread_pool = "passwords"

    @extend_schema("changePassword", request=inputs.Password, responses={204: None})
    def post(self, request: Request) -> Response:
        """Change the password. Every other token ends."""
        credentials.change_password(caller=self.signed_in, address=self.address, **self.body(inputs.Password))
        return Response(status=204)


@extend_schema_serializer(component_name="Profile")  # its released name, which generated clients use
class Details(shapes.Profile):
    rating = Rating()
    listed = BooleanField(
        help_text="The caller chose to be on the leaderboard, and to have a public profile."
    )
    memberships = club_shapes.Membership(many=True)
    requests = OwnJoin(many=True, help_text="The caller's requests to join clubs, of the last 30 days.")


class Me(Endpoint):
    def details(self) -> Response:
        details = profile_of(self.player_id) | own_rating(self.player_id)
        details |= {"memberships": memberships_of(self.player_id)}
        return Response(Details(details | {"requests": requests_of(self.player_id)}).data)

    @extend_schema("getMe", responses=Details)
    def get(self, request: Request) -> Response:
        """The caller's details."""
        return self.details()

    @extend_schema("updateMe", request=inputs.Me, responses=Details)
    def patch(self, request: Request) -> Response:
        """Change the name, the birth date, or whether the caller is listed."""
        profiles.update_profile(player_id=self.player_id, **self.body(inputs.Me))
        return self.details()

    @extend_schema("deleteMe", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Leave every game, and erase credentials and personal data. Others' games stay whole."""
        self.body()
        profiles.erase_player(player_id=self.player_id)
        return Response(status=204)


class Export(Endpoint):
    thread_pool = "pages"

    @extend_schema("exportMe", responses=exports.Export)
    def get(self, request: Request) -> FileResponse:
        """All that is held on the caller."""
        return FileResponse(exports.export_file(self.player_id), content_type="application/json")
