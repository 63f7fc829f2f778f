"""Finds the club of a record named in a route. A record never changes club."""

from collections.abc import Hashable
from uuid import UUID

from django.db.models import Model

from games.models import Adjustment, Club, Game, League, Meeting, Member, Pad, ScoreSheet

# By a route's word: the model, and the way to its club.
CLUB_PATHS: dict[str, tuple[type[Model], str]] = {
    "club": (Club, "pk"),
    "member": (Member, "club"),
    "league": (League, "club"),
    "meeting": (Meeting, "league__club"),
    "sheet": (ScoreSheet, "league__club"),
    "adjustment": (Adjustment, "league__club"),
    "game": (Game, "league__club"),
}


def club_owning(kind: str, key: Hashable) -> UUID | None:
    """`key` is an id, or a pad's code."""
    if kind == "pad":
        pads = Pad.objects.filter(code=key) if str(key).isprintable() else Pad.objects.none()
        return pads.values_list("sheet__league__club", flat=True).first()
    model, club = CLUB_PATHS[kind]
    return model._default_manager.filter(pk=key).values_list(club, flat=True).first()
