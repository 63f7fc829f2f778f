"""`killbique draw_tables`: a meeting's tables as JSON. It needs no database."""

import json
import secrets
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.competition.draw.meeting import GAME_COUNTS, PLAYER_COUNTS, draw_meeting
from games.competition.draw.seating import DEFAULT_SIZE, count_repeats
from games.rules.seating import TABLE_SIZES


class Command(BaseCommand):
    help = "Draw the tables of a meeting, with as few repeated pairings as can be found."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, required=True, help="numbered from 0 in the output")
        parser.add_argument("--games", type=int, required=True)
        parser.add_argument("--size", type=int, default=DEFAULT_SIZE, help="the preferred table size")
        parser.add_argument("--seed", type=int, help="the same seed gives the same tables")

    def handle(self, *args: Any, players: int, games: int, size: int, seed: int | None, **_: Any) -> None:
        for flag, value, allowed in (
            ("--players", players, PLAYER_COUNTS),
            ("--games", games, GAME_COUNTS),
            ("--size", size, TABLE_SIZES),
        ):
            if value not in allowed:
                raise CommandError(f"{flag} must be from {allowed[0]} to {allowed[-1]}, not {value}.")
        seed = secrets.randbits(64) if seed is None else seed
        drawn = draw_meeting(players=players, games=games, size=size, seed=seed)
        repeats = count_repeats(table for game in drawn for table in game)
        self.stdout.write(json.dumps({"games": drawn, "repeats": repeats}))
