"""The club that something named in a route belongs to. That never changes."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError

from games.models import Adjustment, Club, League, Meeting, Member, Pad, ScoreSheet

# By a route's word: the model, the field that the route gives, and the way to its club.
OWNED: dict[str, tuple[Any, str, str]] = {
    "clubs": (Club, "pk", "pk"),
    "leagues": (League, "pk", "club"),
    "members": (Member, "pk", "club"),
    "meetings": (Meeting, "pk", "league__club"),
    "sheets": (ScoreSheet, "pk", "league__club"),
    "adjustments": (Adjustment, "pk", "league__club"),
    "pads": (Pad, "code", "sheet__league__club"),
}


def club_owning(kind: str, key: str) -> UUID | None:
    model, field, club = OWNED[kind]
    try:
        found: UUID | None = model.objects.filter(**{field: key}).values_list(club, flat=True).first()
    except ValidationError:
        return None
    return found
