"""Making a club, and changing its settings."""

from functools import cache
from zoneinfo import available_timezones

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.errors import InvalidInput, Refusal, invalid
from games.models import AuditEntry, Club, User
from games.models.clubs.clubs import DEFAULT_ZONE, MAX_TITLE_LENGTH
from games.names import fold
from games.services.clubs import audit
from games.services.clubs.locks import lock_club
from games.services.common.names import clean_name


@cache
def time_zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


def title_fields(name: str) -> dict[str, str]:
    """The name of a club or a league, with the key that tells it from the others."""
    name = clean_name(name, max_length=MAX_TITLE_LENGTH)
    return {"name": name, "name_key": fold(name) or name}


def create_club(*, name: str, time_zone: str = DEFAULT_ZONE) -> Club:
    try:
        with transaction.atomic():
            return Club.objects.create(**title_fields(name), time_zone=_clean_zone(time_zone))
    except IntegrityError:
        raise _name_taken() from None


def find_club(*, name: str, create: bool = False) -> Club:
    """The club of that name, whatever its case and accents."""
    club = Club.objects.filter(name_key=title_fields(name)["name_key"]).first()
    if club is None and not create:
        detail = _("There is no club named “%(name)s”. Check the name, or create the club.")
        raise Refusal("not_found", detail % {"name": name})
    return club or create_club(name=name)


def change_club(
    *,
    club: Club,
    name: str,
    time_zone: str,
    day_first: bool,
    full_names: bool,
    actor: User | None,
    public_ratings: bool | None = None,
) -> Club:
    values = {"time_zone": _clean_zone(time_zone), "day_first": day_first, "full_names": full_names}
    if public_ratings is not None:
        values["public_ratings"] = public_ratings
    try:
        with transaction.atomic():
            club = lock_club(club.pk)
            action = AuditEntry.Action.CLUB_CHANGED
            audit.change(club, {**title_fields(name), **values}, action=action, actor=actor, club=club)
    except IntegrityError:
        raise _name_taken() from None
    return club


def _clean_zone(time_zone: str) -> str:
    if time_zone not in time_zones():
        raise invalid("time_zone", _("This time zone is unknown."))
    return time_zone


def _name_taken() -> InvalidInput:
    return invalid("name", _("Another club has this name."))
