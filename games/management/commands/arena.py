from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots import arena
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS, TABLE_SIZES

ROW = "{:<9} {:<22} {:<26} {:>10}"


class Command(BaseCommand):
    help = "Play bots against bots, with the seats rotated over the same deals. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("entrants", nargs="*", help=f"one for each seat: {', '.join(arena.ENTRANTS)}")
        parser.add_argument("--games", default="200", help="rounded up to whole rotations (default: 200)")
        parser.add_argument("--seed", default="0", help="the same seed plays the same games (default: 0)")

    def handle(self, *args: Any, **options: Any) -> None:
        names = options["entrants"]
        check_entrants(names)
        deals = arena.deals_for(whole_number("--games", options["games"], least=1), len(names))
        seed = whole_number("--seed", options["seed"], least=0)

        playing = arena.play_games([arena.ENTRANTS[name] for name in names], deals, seed)
        quiet = options["verbosity"] == 0
        games = list(tqdm(playing, total=deals * len(names), unit="game", leave=False, disable=quiet))

        self.stdout.write(f"{len(games)} games, seed {seed}. Each deal was played from every seat.")
        self.stdout.write(ROW.format("Entrant", "Hearts a round (95%)", "Win share (95%)", "CPU a move"))
        for name, standing in zip(names, arena.standings(games), strict=True):
            hearts, wins = shown(standing.hearts_a_round, ".2f"), shown(standing.win_share, ".1%")
            self.stdout.write(ROW.format(name, hearts, wins, f"{standing.seconds_a_move * 1000:.2f} ms"))
        if deals < arena.FEWEST_DEALS_FOR_AN_INTERVAL:
            enough = arena.FEWEST_DEALS_FOR_AN_INTERVAL * len(names)
            self.stdout.write(f"Too few games for intervals: they take {enough} or more.")


def check_entrants(names: list[str]) -> None:
    for name in names:
        if name not in arena.ENTRANTS:
            raise CommandError(f"No entrant is called {name!r}. Choose among {', '.join(arena.ENTRANTS)}.")
    if len(names) not in TABLE_SIZES:
        raise CommandError(
            f"A table seats {MIN_PLAYERS} to {MAX_PLAYERS} entrants, not {len(names)}. "
            "For example: arena hard normal normal normal"
        )


def whole_number(flag: str, text: str, *, least: int) -> int:
    """Parse a number here, since argparse would bury the reason for a refusal under its usage text."""
    refusal = CommandError(f"{flag} takes a whole number from {least} up, not {text!r}.")
    try:
        number = int(text)
    except ValueError:
        raise refusal from None
    if number < least:
        raise refusal
    return number


def shown(estimate: arena.Estimate, style: str) -> str:
    if estimate.interval is None:
        return format(estimate.mean, style)
    low, high = estimate.interval
    return f"{estimate.mean:{style}} ({low:{style}} to {high:{style}})"
