"""Who calls the routes of clubs and leagues: anyone, a player, an organiser, or a program with a club key."""

from collections.abc import Callable
from datetime import date
from functools import partial
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.api.authentication import ClubKeyToken
from games.api.base import Endpoint, Pool, read_id
from games.api.clubs.shapes import context_for
from games.api.idempotency import IdempotentEndpoint
from games.errors import Refusal, invalid
from games.models import AuditEntry, Club, ClubKey, League, Member, User
from games.models.clubs.audit import Agent
from games.queries.clubs.access import clubs_of_player, clubs_run_by_player, leagues_seen_by
from games.queries.clubs.audience import Audience
from games.queries.common.json_values import Json
from games.services.clubs.locks import lock_club


class ClubEndpoint(IdempotentEndpoint):
    """The route's `id` is a league's, unless the view says otherwise in `lane`."""

    authentication_classes = (ClubKeyToken, *Endpoint.authentication_classes)
    thread_pool: Pool = "pages"
    lane = ("league", "id")
    counts_writes = False  # only organisers write here, and a program may enter years of sheets

    @property
    def key(self) -> ClubKey | None:
        user: object = self.request.user
        return user if isinstance(user, ClubKey) else None

    @property
    def reader(self) -> UUID | None:
        return self.caller.player_id if self.caller else None

    @property
    def actor(self) -> Agent:
        account = User.objects.filter(player=self.reader).first() if self.reader else None
        return Agent(AuditEntry.Via.API, account, self.key)

    def clubs_run(self) -> QuerySet[Club]:
        return Club.objects.filter(pk=self.key.club_id) if self.key else clubs_run_by_player(self.reader)

    def leagues(self) -> QuerySet[League]:
        seen = Q(pk__in=leagues_seen_by(self.reader).values("pk"))
        if self.key or self.reader:
            seen |= Q(club__in=self.clubs_run())
        return League.objects.filter(seen).select_related("club")

    def league(self, league_id: UUID) -> League:
        league = self.leagues().filter(pk=league_id).first()
        if league is None:
            raise Refusal("not_found", _("There is no such league, or it is private."))
        return league

    def runs(self, club_id: UUID) -> bool:
        return self.clubs_run().filter(pk=club_id).exists()

    def own_league(self, league_id: UUID) -> League:
        league = self.league(league_id)
        if not self.runs(league.club_id):
            raise not_organiser()
        return league

    def own_club(self, club_id: UUID) -> Club:
        if club := self.clubs_run().filter(pk=club_id).first():
            return club
        is_theirs = self.reader and clubs_of_player(self.reader).filter(pk=club_id).exists()
        if is_theirs or self.leagues().filter(club=club_id).exists():
            raise not_organiser()
        raise Refusal("not_found", _("There is no such club, or it is private."))

    def context(self, league: League) -> Json:
        return context_for(league, self.audience(league))

    def audience(self, league: League) -> Audience:
        return Audience(league, self.reader, full_names=self.runs(league.club_id))

    def audience_with_public_names(self, league: League) -> Audience:
        """The routes of the first release give public names to every token, an organiser's too."""
        return Audience(league, self.reader, full_names=bool(self.key) and self.runs(league.club_id))

    def once(self, club_id: UUID, action: Callable[[], UUID]) -> UUID:
        """Run `action`, unless this request has already succeeded under its Idempotency-Key."""
        lock = partial(lock_club, club_id, is_seen=False)  # the action, if it runs, makes the new revision
        return self.once_for(self.key.pk if self.key else self.player_id, action, lock=lock).result_id


def not_organiser() -> Refusal:
    return Refusal("not_organiser", _("Only the club's organisers, or its key, can do this."))


def member_of(club: Club, member_id: UUID) -> Member:
    if member := club.members.filter(pk=member_id).first():
        return member
    raise Refusal("not_found", _("This club has no such member."))


def members_named(club: Club, ids: list[str], field: str) -> list[Member]:
    """The club's members with these ids, which come from a request's body."""
    found = club.members.in_bulk([read_id(text) for text in ids])
    for text in ids:
        if read_id(text) not in found:
            raise invalid(field, _("This club has no member with the id “%(id)s”.") % {"id": text})
    return [found[read_id(text)] for text in ids]


def read_day(text: str) -> date:
    """Parse the date in a route."""
    try:
        if (day := date.fromisoformat(text)).isoformat() == text:
            return day
    except ValueError:
        pass
    raise Refusal("not_found", _("A date is needed, as in 2015-03-24."))
