"""Released migrations name this function by this path, so it stays here."""

from games.competition.scoring import TieBreak


def every_tie_break() -> list[str]:
    return [tie_break.value for tie_break in TieBreak]
