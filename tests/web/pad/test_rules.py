"""The page's own check of a sheet, against the server's."""

import json
from random import Random

from games.errors import InvalidInput
from games.rules.sheets import BETS_BY_SPAN, MAX_GOATS, ROUND_PAYS, Problem
from games.services.clubs.lines import check_unfinished, scores_from

JUDGE = """async (sheets) => {
    const from = (name) => import(new URL(name, document.querySelector("script[src]").src));
    const { cellsOf, linesOf, totalsOf } = await from("sheet/cells.js");
    const { breachesIn, faultsIn } = await from("sheet/faults.js");
    return JSON.stringify(JSON.parse(sheets).map((lines) => {
        const cells = cellsOf({ lines }), size = lines.length;
        return {
            lines: linesOf(cells, size),
            breaches: breachesIn(cells, size).map(({ problem }) => problem),
            totals: faultsIn(cells, size).length ? null : totalsOf(cells, size),
        };
    }));
}"""
BETS = [{"low": low, "high": high} for low, high in BETS_BY_SPAN]


def random_sheet(chance):
    size, gaps = chance.randint(3, 6), chance.choice([0, 0, 0.1])
    played = chance.randint(1, size)

    def row(values):
        return [None if chance.random() < gaps else chance.choice(values) for _ in range(played)]

    totals = range(chance.choice([0, 4 * size]), 5 * size + 2)
    way = chance.choice(
        [
            lambda: {"hearts": row(totals)[0]},
            lambda: {"round_hearts": row(sorted(ROUND_PAYS))},
            lambda: {"bets": row(BETS), "goats": row([*range(70), MAX_GOATS, MAX_GOATS + 1])},
        ]
    )
    return [way() for _seat in range(size)]


def verdict(check, lines):
    try:
        return check(lines) or True
    except InvalidInput:
        return False


def test_the_page_refuses_and_adds_up_as_the_rules_do(scan, transactional_db):
    chance = Random(0)
    sheets = [random_sheet(chance) for _ in range(2000)]
    judged = json.loads(scan("/pad/").page.evaluate(JUDGE, json.dumps(sheets)))
    for lines, page in zip(sheets, judged, strict=True):
        for typed in (lines, page["lines"]):
            scores = verdict(scores_from, typed)
            assert page["totals"] == (list(scores.totals) if scores else None), lines
            assert bool(page["breaches"]) != verdict(check_unfinished, typed), lines
    met = {Problem[name] for page in judged for name in page["breaches"]}
    assert len(met) == 6
    assert sum(page["totals"] is not None for page in judged) > 400
