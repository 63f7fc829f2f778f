"""Who may see which club and which league."""

from datetime import date
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from games.models import Club, League, Meeting, Member, User
from games.queries.common.wifi import is_over_wifi


def clubs_run_by(account: User | AnonymousUser) -> QuerySet[Club]:
    if not isinstance(account, User):
        return Club.objects.none()
    return Club.objects.all() if account.is_superuser else account.clubs.all()


def leagues_seen_by(player_id: UUID | None) -> QuerySet[League]:
    """Published leagues, and those of the clubs that the player belongs to or organises."""
    seen = Q(is_published=True)
    if player_id is not None:
        seen |= Q(club__in=clubs_of_player(player_id))
    return League.objects.filter(seen).select_related("club")


def clubs_of_player(player_id: UUID) -> QuerySet[Club]:
    """The clubs that the player belongs to or organises."""
    belongs = Q(pk__in=Member.objects.filter(player_id=player_id).values("club"))
    return Club.objects.filter(belongs | Q(pk__in=Club.objects.filter(organisers__player=player_id)))


def league_in_use(club: Club) -> League | None:
    """The open league that met last, so that one made to import an old season doesn't take over."""
    return by_use(club.leagues.all(), club.today()).first()


def by_use(leagues: QuerySet[League], today: date) -> QuerySet[League]:
    """Open leagues first, and among them those that met last."""
    met = Meeting.objects.filter(league=OuterRef("pk"), date__lte=today).order_by("-date")
    dated = leagues.annotate(met_on=Subquery(met.values("date")[:1]))
    return dated.order_by("is_closed", F("met_on").desc(nulls_last=True), "-created_at")


def clubs_run_by_player(player_id: UUID | None) -> QuerySet[Club]:
    """The clubs that the player organises. None over a laptop's Wi-Fi, where a token can be copied."""
    account = User.objects.filter(player=player_id).first() if player_id and not is_over_wifi() else None
    return clubs_run_by(account) if account else Club.objects.none()
