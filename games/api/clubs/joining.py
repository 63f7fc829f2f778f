"""Joining a club by its link."""

from functools import partial
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField

from games.addresses import join_address
from games.api.base import Endpoint, OpenEndpoint, read_id
from games.api.clubs import shapes
from games.api.clubs.base import ClubEndpoint, member_of, members_named
from games.api.fields import OPTIONAL, Flag, Input, Text
from games.api.paging import page_response
from games.api.schema.generator import keyed
from games.api.schema.shapes import Dated, Page, Shape
from games.errors import Refusal, invalid
from games.models import Club, League
from games.queries.clubs.joining import Waiting, own_request_json, waiting_requests
from games.queries.common.json_values import Json, stamp
from games.services.clubs import joining


class LinkFor(Input):
    league = Text(100, **OPTIONAL, help_text="A league of this club, in which those who join are entered.")


class JoinCode(Input):
    code = Text(100, help_text="What follows `#/enrol/` in the link.")


class NewJoin(JoinCode):
    first_name = Text()
    last_name = Text()


class Approval(Input):
    member = Text(100, **OPTIONAL, help_text="The member that this person is. Left out, a new one is made.")
    replace = Flag(default=False, help_text="Take that member from the player linked to them now.")


class JoinLink(Shape):
    code = CharField()
    url = CharField()


class JoinPreview(Shape):
    club = shapes.Club()
    league = shapes.Club(allow_null=True, help_text="Its `id` and `name`.")


class OwnJoin(JoinPreview, Dated):
    id = CharField()
    first_name = CharField(help_text="Both names are empty once it is approved.")
    last_name = CharField()
    status = CharField(help_text="`waiting`, `approved` or `declined`.")


class WaitingJoin(Dated):
    id = CharField()
    first_name = CharField()
    last_name = CharField()
    league = CharField(allow_null=True, help_text="The id of the league that it asks to enter.")
    members = shapes.Member(many=True, help_text="Those whom this person is likely to be, likeliest first.")


class WaitingJoinPage(Page):
    results = WaitingJoin(many=True)


class Link(ClubEndpoint):
    lane = ("club", "id")

    def league_of(self, club: Club, asked: str | None) -> League | None:
        league = club.leagues.filter(pk=read_id(asked)).first() if asked else None
        if asked and league is None:
            raise invalid("league", _("This club has no such league."))
        return league

    @keyed("makeJoinLink", LinkFor, JoinLink)
    def post(self, request: Request, id: UUID) -> Response:
        """A link by which people ask to join, in place of the last one for this club or league."""
        club = self.own_club(id)

        def make() -> UUID:
            league = self.league_of(club, self.body(LinkFor).get("league"))
            return joining.make_join_link(club=club, league=league, actor=self.actor).pk

        if (link := club.join_links.filter(pk=self.once(club.pk, make)).first()) is None:
            raise Refusal("not_found", _("That link has since been ended or replaced."))
        return Response({"code": link.code, "url": join_address(link.code, request._request)})

    @extend_schema("endJoinLink", [LinkFor], responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """End the link. `league` may be in the query or in a body."""
        club, asked = self.own_club(id), self.query(LinkFor) | self.body(LinkFor)
        joining.end_join_link(club=club, league=self.league_of(club, asked.get("league")), actor=self.actor)
        return Response(status=204)


class Preview(OpenEndpoint):
    @extend_schema("previewJoin", request=JoinCode, responses=JoinPreview)
    def post(self, request: Request) -> Response:
        """What a link is for. It tells nothing of the club's people."""
        return Response(JoinPreview(joining.link_with_code(address=self.address, **self.body(JoinCode))).data)


class Ask(Endpoint):
    @extend_schema("askToJoin", request=NewJoin, responses={202: OwnJoin})
    def post(self, request: Request) -> Response:
        """Ask to join. Sent again, it replaces the request. `GET me/` shows how it stands."""
        body = self.body(NewJoin)
        link = joining.link_with_code(code=body.pop("code"), address=self.address)
        asked = joining.ask_to_join(link=link, player_id=self.player_id, **body)
        return Response(own_request_json(asked), 202)


class Requests(ClubEndpoint):
    @extend_schema("listJoinRequests", responses=WaitingJoinPage)
    def get(self, request: Request, id: UUID) -> Response:
        """Those that wait, oldest first."""
        waiting = waiting_requests(self.own_club(id))
        return page_response(request, list(map(_waiting_json, waiting)), cursor=None)


class Approve(ClubEndpoint):
    lane = ("club", "id")

    @keyed("approveJoinRequest", Approval, shapes.Member)
    def post(self, request: Request, id: UUID, asked: UUID) -> Response:
        """Link its author to a new member or the one named, and enter them. See `already_member`."""
        club = self.own_club(id)

        def approve() -> UUID:
            body = self.body(Approval)
            named = members_named(club, [body["member"]], "member")[0] if body.get("member") else None
            return joining.approve_request(
                club=club, request_id=asked, member=named, replace=body["replace"], actor=self.actor
            ).pk

        done = self.once_for(
            self.key.pk if self.key else self.player_id, approve, lock=partial(joining.lock_author, asked)
        )
        return Response(shapes.Member(member_of(club, done.result_id)).data)


class Decline(ClubEndpoint):
    lane = ("club", "id")

    @keyed("declineJoinRequest", responses={204: None})
    def post(self, request: Request, id: UUID, asked: UUID) -> Response:
        """Turn a request down. Its author may ask again."""
        club = self.own_club(id)

        def decline() -> UUID:
            self.body()
            joining.decline_request(club=club, request_id=asked)
            return asked

        self.once(club.pk, decline)
        return Response(status=204)


def _waiting_json(waiting: Waiting) -> Json:
    request = waiting.request
    return {
        "id": request.pk,
        "first_name": request.first_name,
        "last_name": request.last_name,
        "league": request.league_id,
        "created_at": stamp(request.created_at),
        "members": shapes.Member(waiting.likely, many=True).data,
    }
