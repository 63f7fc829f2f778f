// What the rules refuse in a sheet. tests/web/pad/test_rules.py holds this to games/rules/sheets.py.

import { keyOf, playedRounds, RULES, upTo, waysIn } from "./cells.js";

/** @import { Bet, Cells, Field } from "./cells.js" */

/**
 * `problem` is a name of games.rules.sheets.Problem, or MISSING for an empty cell, which a draft may have.
 * @typedef {{problem: string, key?: string, number?: number}} Fault
 * @typedef {{seat: number, bet: Bet, side: number}} Tile `side` is 0 or 1, or -1 if it has no room
 */

export const MISSING = "MISSING";

/** @param {number} size */
export function possibleTotals(size) {
  const least = Math.min(...RULES.pays.filter(Boolean));
  return upTo(RULES.endPays * RULES.rounds[size] + 1).filter((total) => total === 0 || total >= least);
}

/** @param {Cells} cells @param {number} size @returns {Fault[]} */
export function faultsIn(cells, size) {
  const [way = "totals"] = waysIn(cells);
  if (way === "totals") return totalFaults(cells, size);
  return playedRounds(cells).flatMap((round) =>
    (way === "bets" ? betFaults : heartFaults)(cells, size, round),
  );
}

/** The faults that stop even a draft. @param {Cells} cells @param {number} size */
export const breachesIn = (cells, size) => faultsIn(cells, size).filter(({ problem }) => problem !== MISSING);

/** Laid from the bottom up, tiles that can share the two sides always find their place.
 * @param {Cells} cells @param {number} size @param {number} round @returns {Tile[]} */
export function tilesIn(cells, size, round) {
  const tiles = upTo(size)
    .map((seat) => ({ seat, bet: RULES.bets[cells[keyOf("bet", seat, round)]], side: -1 }))
    .filter(({ bet }) => bet)
    .sort((one, other) => one.bet.low - other.bet.low);
  const takenTo = [-1, -1];
  for (const tile of tiles) {
    const { low, high, rows } = tile.bet;
    tile.side = takenTo.findIndex((square, side) => square < low && (rows || side === 0));
    if (tile.side >= 0) takenTo[tile.side] = high ?? Infinity;
  }
  return tiles;
}

/** @param {Cells} cells @param {number} size @param {Field} field @param {number} round
 * @param {(value: number) => Fault | false} check @returns {Fault[]} */
function column(cells, size, field, round, check) {
  return upTo(size).flatMap((seat) => {
    const key = keyOf(field, seat, round);
    const fault = key in cells ? check(cells[key]) : { problem: MISSING };
    return fault ? [{ ...fault, key }] : [];
  });
}

/** @param {Cells} cells @param {number} size */
function totalFaults(cells, size) {
  const rounds = RULES.rounds[size];
  const most = RULES.endPays * rounds;
  const faults = column(cells, size, "total", 0, (total) =>
    total > most
      ? { problem: "TOTAL_TOO_HIGH", number: most }
      : !possibleTotals(size).includes(total) && { problem: "TOTAL_IMPOSSIBLE", number: total },
  );
  const withoutAnEnd = Math.max(...RULES.pays.filter((paid) => paid !== RULES.endPays)) * rounds;
  const endsWon = Object.values(cells).reduce((sum, total) => sum + Math.max(0, total - withoutAnEnd), 0);
  return faults.length || endsWon <= RULES.ends * rounds ? faults : [{ problem: "TOTALS_TOO_HIGH_TOGETHER" }];
}

/** @param {Cells} cells @param {number} size @param {number} round */
function heartFaults(cells, size, round) {
  let endsWon = 0;
  return column(
    cells,
    size,
    "hearts",
    round,
    (paid) => paid === RULES.endPays && ++endsWon > RULES.ends && { problem: "TOO_MANY_FIVES" },
  );
}

/** @param {Cells} cells @param {number} size @param {number} round @returns {Fault[]} */
function betFaults(cells, size, round) {
  const tooMany = { problem: "GOATS_IMPOSSIBLE", number: RULES.maxGoats };
  return [
    ...column(cells, size, "bet", round, () => false),
    ...tilesIn(cells, size, round)
      .filter(({ side }) => side < 0)
      .map(({ seat }) => ({ problem: "BET_HAS_NO_ROOM", key: keyOf("bet", seat, round) })),
    ...column(cells, size, "goats", round, (goats) => goats > RULES.maxGoats && tooMany),
  ];
}
