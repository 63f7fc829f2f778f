"""The clubs that the caller runs, their members, and their entries in a league."""

from typing import Any
from uuid import UUID

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.clubs import inputs, shapes
from games.api.clubs.base import ClubEndpoint, member_of
from games.api.paging import page_response
from games.api.schema.generator import keyed
from games.models import Member
from games.queries.clubs.entries import entries_of, players_of
from games.services.clubs.entries import change_entry
from games.services.clubs.locks import current_member
from games.services.clubs.members import MemberEntry, add_member, change_member, entry_named, set_active

_NAMES = ("name", "first_name", "last_name")
_DETAILS = {"number": "number", "birth_date": "birth_date", "visitor": "is_visitor"}


class Clubs(ClubEndpoint):
    @extend_schema("listClubs", responses=shapes.ClubPage)
    def get(self, request: Request) -> Response:
        """The clubs that the caller runs."""
        return page_response(request, shapes.Club(self.clubs_run(), many=True).data, cursor=None)


class MemberEndpoint(ClubEndpoint):
    lane = ("club", "id")

    def follow_active(self, member: Member, body: dict[str, Any]) -> None:
        if "active" in body:
            set_active(club=member.club, member_ids=[member.pk], is_active=body["active"], actor=self.actor)


class Members(MemberEndpoint):
    @extend_schema("listMembers", responses=shapes.MemberPage)
    def get(self, request: Request, id: UUID) -> Response:
        """All the club's members, by name, inactive ones included."""
        members = self.own_club(id).members.all()
        return page_response(request, shapes.Member(members, many=True).data, cursor=None)

    @keyed("createMember", inputs.NewMember, {201: shapes.Member})
    def post(self, request: Request, id: UUID) -> Response:
        """Add a member."""
        club = self.own_club(id)

        @transaction.atomic
        def create() -> UUID:
            body = self.body(inputs.NewMember)
            member = add_member(club=club, entry=_entry(body))
            self.follow_active(member, body)
            return member.pk

        return Response(shapes.Member(member_of(club, self.once(club.pk, create))).data, 201)


class OneMember(MemberEndpoint):
    @extend_schema("updateMember", request=inputs.MemberChanges, responses=shapes.Member)
    def patch(self, request: Request, id: UUID, member: UUID) -> Response:
        """Change the fields that are given."""
        club = self.own_club(id)
        with transaction.atomic():
            stored, body = current_member(member_of(club, member)), self.body(inputs.MemberChanges)
            if body.keys() & {*_NAMES, *_DETAILS}:
                change_member(member=stored, entry=_entry(body, stored), actor=self.actor)
            self.follow_active(stored, body)
        return Response(shapes.Member(member_of(club, member)).data)


class Entries(ClubEndpoint):
    @extend_schema("listEntries", responses=shapes.EntryPage)
    def get(self, request: Request, id: UUID) -> Response:
        """Everyone who is entered in the league, or has been present or seated in it."""
        league = self.own_league(id)
        entries = entries_of(league, players_of(league))
        return page_response(request, shapes.Entry(entries, many=True).data, cursor=None)


class OneEntry(ClubEndpoint):
    @extend_schema("updateEntry", request=inputs.EntryChanges, responses=shapes.Entry)
    def patch(self, request: Request, id: UUID, member: UUID) -> Response:
        """Change the fields that are given, entering the member if need be."""
        league = self.own_league(id)
        entrant, changes = member_of(league.club, member), self.body(inputs.EntryChanges)
        if "withdrawn" in changes:
            changes["is_withdrawn"] = changes.pop("withdrawn")
        if "team" in changes:
            changes["team"] = changes["team"] or ""
        change_entry(league=league, member=entrant, actor=self.actor, **changes)
        return Response(shapes.Entry(entries_of(league, [entrant])[0]).data)


def _entry(body: dict[str, Any], was: Member | None = None) -> MemberEntry:
    details = {field: getattr(was, field) for field in _DETAILS.values()} if was else {}
    details |= {field: body[name] for name, field in _DETAILS.items() if name in body}
    entry = entry_named(**{name: body.get(name) for name in _NAMES}, was=was)._replace(**details)
    return entry._replace(number=entry.number or "")
