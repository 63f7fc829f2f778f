"""A league's life: made, scored its own way, published, closed."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext as _

from games.competition.scoring import Counting, Scoring, TieBreak
from games.errors import Refusal, invalid
from games.models import AuditEntry, Club, Game, League, ScoreSheet, User
from games.rules.seating import TABLE_SIZES
from games.services.clubs import audit
from games.services.clubs.clubs import title_fields
from games.services.clubs.final_standings import follow_closing
from games.services.clubs.locks import lock_club, lock_open_league

MAX_GAMES_COUNTED = 9999


@transaction.atomic
def create_league(*, club: Club, name: str) -> League:
    """With the default scoring."""
    lock_club(club.pk)
    return League.objects.create(club=club, **_free_title(club, name, None))


@transaction.atomic
def find_league(*, club: Club, name: str, create: bool = False) -> League:
    """By name, whatever its case and accents."""
    if create:
        lock_club(club.pk)
    league = club.leagues.filter(name_key=title_fields(name)["name_key"]).first()
    if league is None and not create:
        detail = _("This club has no league named “%(name)s”. Check the name, or create the league.")
        raise Refusal("not_found", detail % {"name": name})
    return league or create_league(club=club, name=name)


@transaction.atomic
def change_league(
    *,
    league: League,
    name: str,
    scoring: Scoring,
    points_by_place: Mapping[int, Sequence[Decimal]],
    counting: Counting,
    best_games: int,
    min_games: int,
    tie_breaks: Sequence[TieBreak],
    actor: User | None,
) -> None:
    lock_open_league(league)
    for field, count in (("best_games", best_games), ("min_games", min_games)):
        if not 1 <= count <= MAX_GAMES_COUNTED:
            raise invalid(field, _("Give a number from 1 to %(most)d.") % {"most": MAX_GAMES_COUNTED})
    values: audit.Values = {
        **_free_title(league.club, name, league),
        "scoring": scoring.value,
        "counting": counting.value,
        "best_games": best_games,
        "min_games": min_games,
        "tie_breaks": [tie_break.value for tie_break in dict.fromkeys(tie_breaks)],
    }
    if scoring is Scoring.CUSTOM:
        values["points_by_place"] = {str(size): _scale(size, points_by_place) for size in TABLE_SIZES}
    _change(league, values, actor)


@transaction.atomic
def publish_league(*, league: League, published: bool, actor: User | None) -> None:
    lock_club(league.club_id)
    _change(league, {"is_published": published}, actor)


@transaction.atomic
def close_league(*, league: League, closed: bool, actor: User | None) -> None:
    lock_club(league.club_id)
    league.refresh_from_db()
    if league.is_closed != closed:
        _change(league, {"is_closed": closed}, actor)
        follow_closing(league)


@transaction.atomic
def delete_league(*, league: League) -> None:
    """Only one made by mistake: results are never deleted."""
    lock_open_league(league)
    if has_results(league):
        raise Refusal("has_results", _("This league has results, so it can be closed but not deleted."))
    league.sheets.all().delete()
    league.meetings.all().delete()
    league.delete()


def has_results(league: League) -> bool:
    entered = league.sheets.exclude(status=ScoreSheet.Status.WAITING)
    return entered.exists() or league.adjustments.exists() or Game.objects.filter(league=league).exists()


def _change(league: League, values: audit.Values, actor: User | None) -> None:
    league.refresh_from_db()
    action = AuditEntry.Action.LEAGUE_CHANGED
    audit.change(league, values, action=action, actor=actor, club_id=league.club_id, league=league)


def _free_title(club: Club, name: str, league: League | None) -> dict[str, str]:
    fields = title_fields(name)
    if club.leagues.filter(name_key=fields["name_key"]).first() not in (None, league):
        raise invalid("name", _("This club already has a league of this name."))
    return fields


def _scale(size: int, points_by_place: Mapping[int, Sequence[Decimal]]) -> list[str]:
    scale = points_by_place.get(size, ())
    if len(scale) != size:
        raise invalid(f"points_{size}", _("Give %(size)d numbers, first place first.") % {"size": size})
    return [f"{clean_points(points, f'points_{size}').normalize():f}" for points in scale]


def clean_points(points: Decimal, field: str) -> Decimal:
    if not points.is_finite() or abs(points) >= 10**6 or points != round(points, 2):
        raise invalid(field, _("Points have six digits and two decimals at most."))
    return points
