"""A lost password."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField

from games.api.accounts.players import session_response
from games.api.base import Endpoint, OpenEndpoint
from games.api.fields import Input, Text
from games.api.schema import shapes
from games.models.accounts.people import MAX_USERNAME_LENGTH
from games.services.accounts.recovery import make_own_code, recover_and_sign_in


class CurrentPassword(Input):
    password = Text()


class RecoveryCode(shapes.Shape):
    code = CharField(help_text="Given only this once. With the username, it opens the account.")


class Recovery(Input):
    username = Text(MAX_USERNAME_LENGTH)
    code = Text(help_text="Case, spaces and hyphens don't count.")
    password = Text(help_text="The new password.")


class RecoveredSession(shapes.Session):
    recovery_code = CharField(help_text="Replaces the code that was used. Given only this once.")


class NewCode(Endpoint):
    thread_pool = "passwords"

    @extend_schema("createRecoveryCode", request=CurrentPassword, responses={201: RecoveryCode})
    def post(self, request: Request) -> Response:
        """A recovery code, in place of the last. Any change of the password ends it."""
        code = make_own_code(caller=self.signed_in, address=self.address, **self.body(CurrentPassword))
        return Response({"code": code}, 201)


class Recover(OpenEndpoint):
    thread_pool = "passwords"

    @extend_schema("recoverAccount", request=Recovery, responses=RecoveredSession)
    def post(self, request: Request) -> Response:
        """Set a new password with a recovery code, and sign in. Every other token and admin session ends."""
        signed_in, code = recover_and_sign_in(address=self.address, **self.body(Recovery))
        return Response(session_response(signed_in, 200).data | {"recovery_code": code})
