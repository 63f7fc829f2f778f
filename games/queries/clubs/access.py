"""Who may see which club and which league."""

from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from games.models import Club, League, Member, User


def clubs_run_by(account: User | AnonymousUser) -> QuerySet[Club]:
    if not isinstance(account, User):
        return Club.objects.none()
    return Club.objects.all() if account.is_superuser else account.clubs.all()


def leagues_seen_by(player_id: UUID | None) -> QuerySet[League]:
    """Published leagues, and those of the clubs that the player belongs to or organises."""
    seen = Q(is_published=True)
    if player_id is not None:
        seen |= Q(club__in=Member.objects.filter(player_id=player_id).values("club"))
        seen |= Q(club__in=Club.objects.filter(organisers__player=player_id))
    return League.objects.filter(seen).select_related("club")
