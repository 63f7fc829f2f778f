"""A league's life: made, scored its own way, published, closed."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple, TypedDict, Unpack

from django.db import transaction
from django.utils.translation import gettext as _

from games.competition.scoring import Counting, Scoring, TieBreak
from games.errors import Refusal, invalid
from games.models import AuditEntry, Club, Game, League, ScoreSheet
from games.models.clubs.audit import Actor
from games.rules.seating import TABLE_SIZES
from games.services.clubs import audit
from games.services.clubs.clubs import title_fields
from games.services.clubs.entries import clean_label
from games.services.clubs.final_standings import follow_closing
from games.services.clubs.locks import lock_club, lock_open_league, refuse_if_closed
from games.services.clubs.under_way import (
    NOTHING,
    remove_drawn,
)

MAX_GAMES_COUNTED = 9999
MAX_TEAM_SIZE = 99
_FORMULA = ("scoring", "points_by_place", "counting", "best_games", "min_games", "tie_breaks")
_COPIED = (*_FORMULA, "team_size", "age_categories", "public_entries", "pads")


class AgeCategory(NamedTuple):
    name: str
    born_from: date | None
    born_until: date | None


class LeagueOptions(TypedDict, total=False):
    kind: str
    team_size: int
    age_categories: Sequence[AgeCategory]
    public_entries: bool
    pads: str
    online_games: str


@transaction.atomic
def create_league(
    *, club: Club, name: str, kind: str = League.Kind.SEASON, like: League | None = None
) -> League:
    """Make a private league, with the default settings or those of the league that it is `like`."""
    lock_club(club.pk)
    copied = {field: getattr(like, field) for field in _COPIED} if like else {}
    copied["online_games"] = (
        like.online_games if like and like.kind == kind else League.default_online_games(kind)
    )
    return League.objects.create(
        club=club, kind=League.Kind(kind).value, **_free_title(club, name, None), **copied
    )


@transaction.atomic
def set_league_options(*, league: League, actor: Actor, **options: Unpack[LeagueOptions]) -> None:
    """Set the options that `change_league` doesn't. A closed league takes only those that move no rank."""
    lock_club(league.club_id)
    league.refresh_from_db()
    values: audit.Values = dict(options)
    if not 1 <= options.get("team_size", 1) <= MAX_TEAM_SIZE:
        raise invalid("team_size", _("Give a number from 1 to %(most)d.") % {"most": MAX_TEAM_SIZE})
    for field, choices in (("kind", League.Kind), ("pads", League.Reports), ("online_games", League.Reports)):
        if field in values:
            values[field] = choices(values[field]).value
    if "kind" in values and league.online_games == League.default_online_games(league.kind):
        values.setdefault("online_games", League.default_online_games(values["kind"]))
    if "age_categories" in options:
        values["age_categories"] = list(map(_age_category, options["age_categories"]))
    if any(
        values[field] != getattr(league, field) for field in values.keys() & {"team_size", "age_categories"}
    ):
        refuse_if_closed(league)
    _change(league, values, actor)


@transaction.atomic
def share_with_room(*, league: League, shared: bool, actor: Actor) -> None:
    """Make or revoke the secret link of a private league. The history never holds the secret."""
    lock_club(league.club_id)
    league.refresh_from_db()
    if bool(league.room_secret) != shared:
        league.room_secret = secrets.token_urlsafe(16) if shared else ""
        league.save(update_fields=["room_secret"])
        values = {"before": {"room_link": not shared}, "after": {"room_link": shared}, **audit.by(actor)}
        league.audit.create(club_id=league.club_id, action=AuditEntry.Action.LEAGUE_CHANGED, **values)


def _age_category(category: AgeCategory) -> dict[str, str | None]:
    name, start, end = category
    if not (start or end) or (start and end and start > end):
        detail = _("Give “%(name)s” a first birth date, a last one, or both in that order.")
        raise invalid("age_categories", detail % {"name": name})
    days = {"born_from": start.isoformat() if start else None, "born_until": end.isoformat() if end else None}
    return {"name": clean_label(name, "age_categories"), **days}


@transaction.atomic
def find_league(*, club: Club, name: str, create: bool = False) -> League:
    """The league of that name, whatever its case and accents."""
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
    actor: Actor,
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
def publish_league(*, league: League, published: bool, actor: Actor) -> None:
    lock_club(league.club_id)
    _change(league, {"is_published": published}, actor)


@transaction.atomic
def close_league(*, league: League, closed: bool, actor: Actor) -> None:
    lock_club(league.club_id)
    league.refresh_from_db()
    if league.is_closed != closed:
        _change(league, {"is_closed": closed}, actor)
        follow_closing(league)


@transaction.atomic
def amend_league(
    *,
    league: League,
    actor: Actor,
    published: bool | None = None,
    closed: bool | None = None,
    **settings: Any,
) -> None:
    """Reopen if asked, apply arguments of `change_league` and `set_league_options`, then close if asked."""
    lock_club(league.club_id)
    league.refresh_from_db()
    if closed is False:
        close_league(league=league, closed=False, actor=actor)
    scales = {int(size): list(map(Decimal, scale)) for size, scale in league.points_by_place.items()}
    now = {name: getattr(league, name) for name in ("name", *_FORMULA)} | {"points_by_place": scales}
    asked: dict[str, Any] = now | {name: settings.pop(name) for name in now if name in settings}
    if asked["scoring"] != Scoring.CUSTOM.value and asked["points_by_place"] not in ({}, scales):
        raise invalid("points_by_place", _("Points for each place need the scoring “custom”."))
    if asked != now:
        asked |= {"scoring": Scoring(asked["scoring"]), "counting": Counting(asked["counting"])}
        asked["tie_breaks"] = list(map(TieBreak, asked["tie_breaks"]))
        change_league(league=league, actor=actor, **asked)
    set_league_options(league=league, actor=actor, **settings)
    if published is not None:
        publish_league(league=league, published=published, actor=actor)
    if closed:
        close_league(league=league, closed=True, actor=actor)


@transaction.atomic
def delete_league(*, league: League) -> None:
    """Delete a league made by mistake. One with results is refused."""
    lock_open_league(league)
    if has_results(league):
        raise Refusal("has_results", _("This league has results, so it can be closed but not deleted."))
    remove_drawn(league.sheets.all(), NOTHING, None)
    league.meetings.all().delete()
    league.delete()


def has_results(league: League) -> bool:
    entered = league.sheets.exclude(status=ScoreSheet.Status.WAITING)
    return entered.exists() or league.adjustments.exists() or Game.objects.filter(league=league).exists()


def _change(league: League, values: audit.Values, actor: Actor) -> None:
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
