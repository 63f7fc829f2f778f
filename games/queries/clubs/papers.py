"""A meeting's papers: what was printed, against what is true now."""

from hashlib import sha256
from typing import NamedTuple

from games.models import League, Meeting, ScoreSheet
from games.queries.clubs.meetings import MeetingSheets, has_begun, pad_of, seated_at

SEATING = 0  # the table number under which a game's seating is kept


class Outdated(NamedTuple):
    sheets: list[ScoreSheet]  # changed or added since their game was printed
    seatings: list[int]  # the games whose seating list has changed
    gone: list[tuple[int, int]]  # the games and tables that were printed, and no longer exist


def paper_key(game: int, table: int) -> str:
    return f"{game}/{table}"


def paper_marks(drawn: MeetingSheets, league: League) -> dict[str, str]:
    """By `paper_key`, a digest of what each paper would show if it were printed now."""
    shown: dict[str, object] = {}
    for game, sheets in drawn.games:
        seating = {sheet.table: [member.pk for member in seated_at(sheet)] for sheet in sheets}
        shown[paper_key(game, SEATING)] = drawn.stages.get(game), seating
        for sheet in sheets:
            code = pad.code if league.pads != League.Reports.OFF and (pad := pad_of(sheet)) else None
            shown[paper_key(game, sheet.table)] = drawn.stages.get(game), seating[sheet.table], code
    return {key: sha256(repr(paper).encode()).hexdigest()[:12] for key, paper in shown.items()}


def outdated_papers(meeting: Meeting, drawn: MeetingSheets) -> Outdated:
    """The printed papers that are out of date, among those that someone still has to play from."""
    printed: dict[str, str] = meeting.printed
    if not printed:
        return Outdated([], [], [])
    now, places = (
        paper_marks(drawn, meeting.league),
        sorted(tuple(map(int, key.split("/"))) for key in printed),
    )
    to_start = [sheet for sheet in drawn.sheets if not has_begun(sheet)]
    with_sheets = {game for game, table in places if table != SEATING}

    def differs(game: int, table: int) -> bool:
        return printed.get(paper_key(game, table)) != now.get(paper_key(game, table))

    first = drawn.next_game
    coming = {sheet.game for sheet in to_start if sheet.game >= first}
    return Outdated(
        [sheet for sheet in to_start if sheet.game in with_sheets and differs(sheet.game, sheet.table)],
        [game for game, table in places if table == SEATING and game in coming and differs(game, table)],
        [(game, table) for game, table in places if game in coming and paper_key(game, table) not in now],
    )
