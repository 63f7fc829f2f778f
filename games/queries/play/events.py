"""A game's event log, which is the same for every viewer."""

from collections.abc import Mapping
from uuid import UUID

import orjson

from games.models import Player, prepared
from games.models.play import statements
from games.models.play.snapshot import Logged
from games.queries.common.json_values import Json, stamp
from games.queries.play.shown_names import shown_name


def events_between(game_id: UUID, *, after: int, until: int) -> list[Json]:
    return events_of_games({game_id: (after, until)})[game_id]


def events_of_games(spans: Mapping[UUID, tuple[int, int]]) -> dict[UUID, list[Json]]:
    """For each game, its events after the first `seq` and up to the second."""
    afters, untils = ([span[end] for span in spans.values()] for end in (0, 1))
    rows = prepared.run(statements.EVENTS, {"ids": list(spans), "afters": afters, "untils": untils})
    events = [(game_id, Logged(seq, type_, at, orjson.loads(data))) for game_id, seq, type_, at, data in rows]
    named = {event.data["player"] for _game_id, event in events if event.data.get("player")}
    names = dict(Player.objects.filter(id__in=named).values_list("id", "name")) if named else {}
    shown = {player_id: shown_name(player_id, name) for player_id, name in names.items()}
    screened = prepared.run(statements.SCREENED_GAMES, {"ids": list(spans)}) if shown != names else []
    by_game: dict[UUID, list[Json]] = {game_id: [] for game_id in spans}
    for game_id, event in events:
        by_game[game_id].append(event_json(event, shown if (game_id,) in screened else names))
    return by_game


def event_json(event: Logged, names: Mapping[UUID, str | None]) -> Json:
    shown = {"seq": event.seq, "type": event.type, "at": stamp(event.at), **event.data}
    if player_id := shown.get("player"):
        shown["player"] = {"id": player_id, "name": names[UUID(player_id)]}
    return shown
