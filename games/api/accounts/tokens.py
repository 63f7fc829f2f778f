"""One player on several devices."""

import re

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, DateTimeField

from games.api.accounts.players import session_response
from games.api.base import Endpoint, OpenEndpoint
from games.api.fields import Input, Text
from games.api.paging import PageQuery, cursor_at, page_response, read_cursor
from games.api.schema import shapes
from games.queries.accounts.tokens import tokens_of
from games.queries.common.json_values import stamp
from games.services.accounts.tokens import end_own_token
from games.services.accounts.transfers import offer_transfer, redeem_transfer


class TransferCode(shapes.Shape):
    code = CharField(help_text="10 letters and digits. Keep it secret: it signs its bearer in.")
    expires_at = DateTimeField()


class Redemption(Input):
    code = Text(help_text="Case, spaces and hyphens don't count.")


class Token(shapes.Dated):
    id = CharField()
    current = BooleanField(help_text="It is the token of this call.")
    platform = CharField(
        allow_null=True, help_text="As given to `PUT me/device/`; null if it gets no notices."
    )


class TokenPage(shapes.Page):
    results = Token(many=True)


class Transfer(Endpoint):
    @extend_schema("createTransfer", request=None, responses={201: TransferCode})
    def post(self, request: Request) -> Response:
        """A code that signs the caller in on another device: once, within 10 minutes."""
        self.body()
        code, expires_at = offer_transfer(caller=self.signed_in)
        return Response({"code": code, "expires_at": stamp(expires_at)}, 201)


class Redeem(OpenEndpoint):
    @extend_schema("redeemTransfer", request=Redemption, responses=shapes.Session)
    def post(self, request: Request) -> Response:
        """Get a token for this device, with a code from another. That one stays signed in."""
        return session_response(redeem_transfer(address=self.address, **self.body(Redemption)), 200)


class Tokens(Endpoint):
    @extend_schema("listTokens", [PageQuery], responses=TokenPage)
    def get(self, request: Request) -> Response:
        """The devices on which the caller is signed in, newest first."""
        query = self.query(PageQuery)
        limit = query["limit"]
        tokens = tokens_of(self.signed_in, before=read_cursor(query.get("cursor"), int), limit=limit + 1)
        cursor = cursor_at(tokens[limit - 1]["id"]) if len(tokens) > limit else None
        return page_response(request, tokens[:limit], cursor=cursor)


class OneToken(Endpoint):
    @extend_schema("deleteToken", responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Sign that device out, which ends its streams and its notices."""
        self.body()
        end_own_token(caller=self.signed_in, token_id=int(id) if re.fullmatch("[0-9]{1,18}", id) else 0)
        return Response(status=204)
