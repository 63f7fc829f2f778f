"""The one place that decides what a reader is shown of the people in a league: their names and their ids.

A player's id also shows at public tables online. Outside the club it is never given, since it would lead a
stranger from a nickname to a name, a club and the dates of its meetings.
"""

from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import F
from django.utils.translation import gettext as _

from games.models import League, Member, Player, ScoreSheet
from games.queries.clubs.access import clubs_of_player, clubs_run_by_player
from games.queries.clubs.names import names_for_the_public


class Person(NamedTuple):
    id: UUID
    name: str
    is_visitor: bool


class Audience:
    """What one reader sees. `reader` is a player, or None for anyone. `full_names` is for organisers."""

    def __init__(self, league: League, reader: UUID | None = None, *, full_names: bool = False) -> None:
        club = league.club
        self._is_inside = full_names or (
            reader is not None and clubs_of_player(reader).filter(pk=club.pk).exists()
        )
        self._league, self._reader, self._full_names = league, reader, full_names
        members = list(club.members.annotate(kind=F("player__kind")).order_by("created_at", "id"))
        # A closed league keeps the visitors that it had.
        ranked = set(league.final_standings.values_list("member", flat=True)) if league.is_closed else set()
        self._named = ranked or {member.pk for member in members if not member.is_visitor}
        self._members = {member.pk: member for member in members}
        self._offline = {member.pk for member in members if member.kind == Player.Kind.OFFLINE}
        if full_names:
            self._names = {member.pk: member.name for member in members}
        else:
            may_be_named = [member for member in members if member.pk in self._named or not member.is_visitor]
            self._names = names_for_the_public(club, may_be_named)

    @cached_property
    def is_organiser(self) -> bool:
        return self._full_names or clubs_run_by_player(self._reader).filter(pk=self._league.club_id).exists()

    @property
    def sees_entries(self) -> bool:
        """Whether the reader sees categories and teams, which can give away an age or a surname."""
        return self._league.public_entries or self.is_organiser

    def sees_pad(self, sheet: ScoreSheet) -> bool:
        seated = (self._members.get(line.member_id) for line in sheet.lines.all())
        return self.is_organiser or any(member and member.player_id == self._reader for member in seated)

    def person(self, member_id: UUID) -> Person:
        if member_id not in self._named:
            own_name = self._names.get(member_id) if self._full_names else None
            return Person(member_id, own_name or _("Visitor"), True)
        member: Member = self._members[member_id]
        shows_player = self._is_inside or member_id in self._offline
        return Person(member.player_id if shows_player else member_id, self._names[member_id], False)

    def name_to_point_out(self, member: Member) -> str:
        """The member's shown name if it is numbered or chosen, which they couldn't guess. Otherwise ""."""
        person = self.person(member.pk)
        is_unexpected = person.name != member.name and (member.public_name or person.name.endswith(")"))
        return person.name if is_unexpected and not person.is_visitor else ""

    def online_id(self, sheet: ScoreSheet) -> UUID | None:
        """The sheet's online game, unless one of its players is anonymised: the game shows online names."""
        seated = (self._members.get(line.member_id) for line in sheet.lines.all())
        is_shown = self._is_inside and all(member and not member.is_anonymous for member in seated)
        return sheet.game_id if is_shown else None
