"""The words for what the rules find wrong in a sheet."""

from django.utils.translation import gettext_lazy as _

from games.rules.sheets import Fault, Problem

_WORDS = {
    Problem.TABLE_SIZE: _("A table has 3 to 6 players, not %(number)d."),
    Problem.PLAYER_TWICE: _("This player is at the table twice."),
    Problem.EMPTY: _("The hearts are missing. Write 0 for none."),
    Problem.NO_ROUND: _("No round is filled in."),
    Problem.TOO_MANY_ROUNDS: _("A game of %(number)d players has %(number)d rounds at most."),
    Problem.TOTAL_IMPOSSIBLE: _("A total can't be %(number)d: a round pays 0, 2, 3, 4 or 5 hearts."),
    Problem.TOTAL_TOO_HIGH: _("The total is too high: %(number)d hearts at most at this table."),
    Problem.TOTALS_TOO_HIGH_TOGETHER: _(
        "No game gives these totals together: only two players can score 5 in a round."
    ),
    Problem.ROUND_IMPOSSIBLE: _("A round pays 0, 2, 3, 4 or 5 hearts, not %(number)d."),
    Problem.TOO_MANY_FIVES: _("At most two players can score 5 in a round."),
    Problem.NO_SUCH_BET: _("A bet is 0, 61+, or two to four rows, such as 11-25."),
    Problem.BET_HAS_NO_ROOM: _("This bet doesn't fit: a row takes two bets at most, and each end one."),
    Problem.GOATS_IMPOSSIBLE: _("The goats are a number from 0 to %(number)d."),
}


def describe(fault: Fault) -> str:
    return str(_WORDS[fault.problem]) % {"number": fault.number}
