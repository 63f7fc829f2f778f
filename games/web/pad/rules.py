"""What the page must know of the rules to check a sheet with no network."""

from django.conf import settings
from django.utils import translation

from games.rules.bets import HEARTS_AT_AN_END, ROW_LENGTH, ROWS
from games.rules.seating import TABLE_SIZES, rounds_in_game
from games.rules.sheets import BETS_BY_SPAN, ENDS, MAX_GOATS, ROUND_PAYS, Fault, Problem
from games.services.clubs.sheet_faults import describe

_STAND_IN = 987654  # a placeholder: the page puts each fault's own number in its place


def rules_as_data() -> dict[str, object]:
    return {
        "rounds": {size: rounds_in_game(size) for size in TABLE_SIZES},
        "pays": sorted(ROUND_PAYS),
        "endPays": HEARTS_AT_AN_END,
        "ends": ENDS,
        "maxGoats": MAX_GOATS,
        "rows": ROWS,
        "rowLength": ROW_LENGTH,
        "bets": [
            {"low": bet.low, "high": bet.high, "hearts": bet.hearts, "rows": bet.rows}
            for bet in BETS_BY_SPAN.values()
        ],
        "faults": {language: _faults_in(language) for language, _name in settings.LANGUAGES},
    }


def _faults_in(language: str) -> dict[str, str]:
    with translation.override(language):
        return {
            problem.name: describe(Fault(problem, number=_STAND_IN)).replace(str(_STAND_IN), "{number}")
            for problem in Problem
        }
