// The board, on which a tile is laid by tapping its first and last rows.

import { h } from "../../shared/dom.js";
import { copy, names } from "../pad.js";
import { betAt, keyOf, RULES, spanText, upTo } from "../sheet/cells.js";
import { tilesIn } from "../sheet/faults.js";
import { t } from "../words/language.js";
import { button, enter, IN_SIGHT, tryToEnter, view } from "./parts.js";

const TOP = RULES.rows * RULES.rowLength + 1;

/** The board's rows from the top down, with both ends. */
const ROWS = [
  { low: TOP, high: null },
  ...upTo(RULES.rows).map((row) => ({
    low: TOP - (row + 1) * RULES.rowLength,
    high: TOP - row * RULES.rowLength - 1,
  })),
  { low: 0, high: 0 },
];

/** @param {number} round @param {{seat: number, firstRow?: number}} laying */
export function board(round, { seat, firstRow }) {
  const size = names().length;
  const key = keyOf("bet", seat, round);

  /** @param {number} row */
  function tap(row) {
    const isAnEnd = !ROWS[row].high;
    view.refusal = null;
    if (!isAnEnd && (firstRow === undefined || firstRow === row)) {
      view.laying = { seat, firstRow: firstRow === row ? undefined : row };
      return;
    }
    const other = isAnEnd ? row : (firstRow ?? row);
    const bet = betAt({ low: ROWS[Math.max(row, other)].low, high: ROWS[Math.min(row, other)].high });
    view.laying = { seat };
    if (bet < 0) view.refusal = { problem: "NO_SUCH_BET" };
    else if (tryToEnter(key, bet)) {
      const inTurn = upTo(size).map((step) => (seat + step) % size);
      const next = inTurn.find((one) => !(keyOf("bet", one, round) in copy.cells));
      view.laying = next === undefined ? null : { seat: next };
    }
  }

  const tiles = tilesIn(copy.cells, size, round).map(({ seat: owner, bet, side }) => {
    const rows = bet.rows ?? 1;
    const top = ROWS.findIndex(({ low }) => low === bet.low) - rows + 2;
    const place = { "--row": top, "--rows": rows, "--column": side === 1 ? 3 : 1 };
    return h("p.tile", { key: owner, ...place }, h("bdi", {}, names()[owner]), ` ${bet.hearts}\u00a0♥`);
  });
  return [
    h(
      "div.laying",
      { key: seat, ...IN_SIGHT },
      h("h2", {}, t.betOf(names()[seat])),
      h("p", { "aria-live": "polite" }, firstRow === undefined ? t.firstRow : t.lastRow),
    ),
    h(
      "div.board",
      {},
      ROWS.map((span, row) =>
        button(spanText(span), () => tap(row), {
          "--row": row + 1,
          "aria-pressed": String(row === firstRow),
        }),
      ),
      tiles,
    ),
    h(
      "div.choice",
      {},
      key in copy.cells && button(t.removeBet, () => enter(key, undefined)),
      button(t.closeBoard, () => Object.assign(view, { laying: null, refusal: null })),
    ),
  ];
}
