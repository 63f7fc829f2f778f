"""The shapes of events."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField

from games.api.fields import OneOf
from games.api.schema.shapes import Bet, Move, Occupant, Page, Play, Result, Shape, numbers


class OtherEvent(Shape):
    """What every event has. Ignore one whose type you don't know."""

    seq = IntegerField()
    type = CharField()
    at = DateTimeField()


def _event(event_type: str, *bases: type[Shape], **fields: Any) -> type[Shape]:
    name = event_type.title().replace("_", "") + "Event"
    described = {"__doc__": f"`type` is `{event_type}`.", "type": OneOf([event_type])}
    return type(name, (OtherEvent, *bases), described | fields)


def _integers(*names: str) -> dict[str, IntegerField]:
    return {name: IntegerField() for name in names}


_FORCED = BooleanField(required=False, help_text="Only on a last card played by `auto_last_card`.")

EVENTS: list[type[Shape]] = [
    _event("seat_taken", Occupant),
    _event("seat_freed", **_integers("seat")),
    _event("seat_away", **_integers("seat")),
    _event("seat_back", **_integers("seat")),
    _event("game_started", **_integers("size")),
    _event("round_started", **_integers("round", "first")),
    _event("bet_placed", Move, Bet, **_integers("seat")),
    _event("card_played", Move, Play, forced=_FORCED, **_integers("trick")),
    _event("trick_won", **_integers("round", "trick", "seat", "heads", "lowest", "goats")),
    _event("round_scored", round=IntegerField(), goats=numbers(), hearts=numbers()),
    _event("game_finished", Result),
    _event("game_abandoned"),
    _event("game_updated"),
    _event("rematch_offered", game=CharField()),
    OtherEvent,
]


def any_event(*, many: bool = False) -> PolymorphicProxySerializer:
    return PolymorphicProxySerializer("Event", list(EVENTS), resource_type_field_name=None, many=many)


class EventPage(Page):
    results = any_event(many=True)
