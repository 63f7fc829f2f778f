"""Who takes which part in a pattern of tables.

Two players who trade places in every game leave the pattern whole. So even a pattern too tight for
any single swap can be fitted to the games already played and to the season.
"""

from collections.abc import Sequence

import numpy as np

from games.competition.draw.chance import Chance
from games.competition.draw.costs import ODD_TABLE, REPEAT, TEAMMATES, Numbers, Past, meetings, turns_at
from games.competition.draw.seating import Game


def recast(games: Sequence[Game], past: Past, chance: Chance, *, steps: int) -> list[Game]:
    """The best casting found. From the present one, then random ones, parts are traded while it helps."""
    players, tables = len(past.odd_turns), [table for game in games for table in game]
    met, odd_turns = meetings(tables, players), turns_at(past.odd_size, tables, players)
    # The cost is a sum over pairs of parts: what the pattern says of the pair, times its players' history.
    terms = [
        (np.minimum(met, 1), REPEAT * np.minimum(past.tonight, 1)),
        (met, TEAMMATES * past.teammates + past.tonight + past.season),
    ]
    terms = [term for term in terms if term[1].any()]
    best, cast = list(games), np.arange(players)
    best_cost = past.cost(best)
    while terms and steps > 0:
        part = idle = 0
        while idle < players and steps > 0:
            had = past.odd_turns[cast]
            changes = ODD_TABLE * (odd_turns[part] - odd_turns) * (had - had[part])
            for of_parts, of_players in terms:
                changes += _trades(part, of_parts, of_players[cast][:, cast])
            other = int(changes.argmin())
            idle += 1
            if changes[other] < 0:
                cast[[part, other]], idle = cast[[other, part]], 0
            part, steps = (part + 1) % players, steps - 1
        found = [[cast[table].tolist() for table in game] for game in games]
        if (cost := past.cost(found)) < best_cost:
            best, best_cost = found, cost
        cast = np.array(chance.shuffled(range(players)))
    return best


def _trades(part: int, of_parts: Numbers, of_players: Numbers) -> Numbers:
    """The change in one term if `part` traded players with each other part."""
    with_all = ((of_parts[part] - of_parts) * (of_players - of_players[part])).sum(axis=1)
    changes: Numbers = with_all + 2 * of_parts[part] * of_players[part]  # the two still meet each other
    return changes
