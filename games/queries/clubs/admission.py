"""Who may sit at a league's online tables."""

from uuid import UUID

from django.db.models import QuerySet

from games.models import League, Member
from games.queries.clubs.entries import players_of


def takes_online_games(league: League) -> bool:
    return not league.is_closed and league.online_games != League.Reports.OFF


def admitted_to(league: League) -> QuerySet[Member]:
    """A tournament's entrants, or for a season the whole club, less those who have withdrawn."""
    members = players_of(league) if league.is_tournament else league.club.members.all()
    return members.exclude(pk__in=league.entries.filter(is_withdrawn=True).values("member"))


def can_play(league: League, player_id: UUID | None) -> bool:
    return takes_online_games(league) and admitted_to(league).filter(player=player_id).exists()
