// A sheet is a flat map of its filled cells, so that two phones' sheets compare cell by cell.
// It is kept in one way at a time: totals, hearts by round, or bets and goats by round.

/** @import { components } from "openapi" */

/**
 * @typedef {components["schemas"]["PadTable"]} Table
 * @typedef {"totals" | "rounds" | "bets"} Way
 * @typedef {"total" | "hearts" | "bet" | "goats"} Field
 * @typedef {Record<string, number>} Cells a bet is held as its place in `RULES.bets`
 * @typedef {{low: number, high: number | null, hearts: number, rows: number | null}} Bet
 */

/**
 * From games/web/pad/rules.py.
 * @type {{
 *   rounds: Record<number, number>, pays: number[], endPays: number, ends: number, maxGoats: number,
 *   rows: number, rowLength: number, bets: Bet[], faults: Record<string, Record<string, string>>
 * }}
 */
export const RULES = JSON.parse(document.getElementById("rules")?.textContent ?? "");

/** @type {Record<Field, Way>} */
const WAY_OF = { total: "totals", hearts: "rounds", bet: "bets", goats: "bets" };

/** @param {number} length */
export const upTo = (length) => Array.from({ length }, (_, index) => index);

/** @param {number} size */
export const roundsAt = (size) => upTo(RULES.rounds[size]);

/** @param {Field} field @param {number} seat */
export const keyOf = (field, seat, round = 0) => `${field}/${seat}/${round}`;

/** @param {string} key */
export function placeOf(key) {
  const [field, seat, round] = key.split("/");
  return { field: /** @type {Field} */ (field), seat: Number(seat), round: Number(round) };
}

/** @param {Cells[]} sheets */
export const keysIn = (...sheets) => [...new Set(sheets.flatMap(Object.keys))];

/** @param {Cells} one @param {Cells} other */
export const areSame = (one, other) => keysIn(one, other).every((key) => one[key] === other[key]);

/** @param {Cells} cells */
export const waysIn = (cells) => [...new Set(keysIn(cells).map((key) => WAY_OF[placeOf(key).field]))];

/** @param {Cells} cells */
export const playedRounds = (cells) => [...new Set(keysIn(cells).map((key) => placeOf(key).round))].sort();

/** @param {Cells} cells @param {string} key @param {number | null | undefined} value @returns {Cells} */
export function withCell(cells, key, value) {
  const { [key]: _replaced, ...others } = cells;
  return value === null || value === undefined ? others : { ...others, [key]: value };
}

/** The bet's index in `RULES.bets`, or -1. @param {{low: number, high: number | null}} span */
export const betAt = ({ low, high }) => RULES.bets.findIndex((bet) => bet.low === low && bet.high === high);

/** @param {{low: number, high: number | null}} span */
export const spanText = ({ low, high }) => (high === null ? `${low}+` : high ? `${low}-${high}` : "0");

/** @param {Cells} cells @param {number} seat @param {number} round @returns {number | undefined} */
export function heartsIn(cells, seat, round) {
  const bet = RULES.bets[cells[keyOf("bet", seat, round)]];
  const goats = cells[keyOf("goats", seat, round)];
  if (!bet || goats === undefined) return cells[keyOf("hearts", seat, round)];
  return bet.low <= goats && goats <= (bet.high ?? goats) ? bet.hearts : 0;
}

/** Each seat's total, or undefined for a seat with nothing yet. @param {Cells} cells @param {number} size */
export function totalsOf(cells, size) {
  return upTo(size).map((seat) => {
    const paid = roundsAt(size).flatMap((round) => heartsIn(cells, seat, round) ?? []);
    return paid.length ? paid.reduce((sum, hearts) => sum + hearts) : cells[keyOf("total", seat)];
  });
}

/** What can be kept of a sheet in another way: hearts, but never finer ones.
 * @param {Cells} cells @param {number} size @param {Way} way */
export function converted(cells, size, way) {
  /** @type {Cells} */
  let kept = {};
  for (const [seat, total] of totalsOf(cells, size).entries()) {
    if (way === "totals") kept = withCell(kept, keyOf("total", seat), total);
    for (const round of way === "rounds" ? roundsAt(size) : [])
      kept = withCell(kept, keyOf("hearts", seat, round), heartsIn(cells, seat, round));
  }
  return kept;
}

/** The cells of the server's lines, at the finest detail that they hold, as the server reads them. @param {Table} table */
export function cellsOf({ lines }) {
  /** @type {Record<Way, Cells>} */
  const ways = { bets: {}, rounds: {}, totals: {} };
  for (const [seat, line] of lines.entries()) {
    /** @type {[Field, (number | null)[] | null | undefined][]} */
    const fields = [
      ["total", [line.hearts]],
      ["hearts", line.round_hearts],
      ["bet", line.bets?.map((bet) => bet && betAt(bet))],
      ["goats", line.goats],
    ];
    for (const [field, values] of fields)
      for (const [round, value] of (values ?? []).entries())
        if (value !== null) ways[WAY_OF[field]][keyOf(field, seat, round)] = value;
  }
  return Object.values(ways).find((cells) => keysIn(cells).length) ?? {};
}

/** @param {Cells} cells @param {number} size @returns {components["schemas"]["PadLineRequest"][]} */
export function linesOf(cells, size) {
  const [way] = waysIn(cells);
  return upTo(size).map((seat) => {
    /** @param {Field} field */
    const row = (field) => roundsAt(size).map((round) => cells[keyOf(field, seat, round)] ?? null);
    if (way === "rounds") return { round_hearts: row("hearts") };
    if (way !== "bets") return { hearts: cells[keyOf("total", seat)] ?? null };
    const bets = row("bet").map((at) => (at === null ? null : RULES.bets[at]));
    return { bets: bets.map((bet) => bet && { low: bet.low, high: bet.high }), goats: row("goats") };
  });
}
