"""A game's event log, which is the same for every viewer."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

import orjson

from games.models import Player, statements
from games.queries.views import Json, stamp


class Logged(NamedTuple):
    seq: int
    type: str
    at: datetime
    data: Json


def events_between(game_id: UUID, *, after: int, until: int) -> list[Json]:
    if after >= until:
        return []
    rows = statements.run(statements.EVENTS, {"id": game_id, "after": after, "until": until})
    events = [Logged(seq, type_, at, orjson.loads(data)) for seq, type_, at, data in rows]
    named = {event.data["player"] for event in events if event.data.get("player")}
    names = dict(Player.objects.filter(id__in=named).values_list("id", "name")) if named else {}
    return [event_json(event, names) for event in events]


def event_json(event: Logged, names: Mapping[UUID, str | None]) -> Json:
    shown = {"seq": event.seq, "type": event.type, "at": stamp(event.at), **event.data}
    if player_id := shown.get("player"):
        shown["player"] = {"id": player_id, "name": names[UUID(player_id)]}
    return shown
