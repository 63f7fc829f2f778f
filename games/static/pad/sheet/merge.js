// Merges the server's sheet into this phone's copy, losing nothing of either.

import { areSame, cellsOf, keysIn, waysIn, withCell } from "./cells.js";

/** @import { Cells, Table } from "./cells.js" */

/**
 * @typedef {object} Copy a sheet as one phone holds it
 * @property {Cells} cells
 * @property {boolean} done the table has said that it has finished
 * @property {number | null} starter the seat that starts the first round
 * @property {string[]} names the names in a family game; a drawn table's are in `table`
 * @property {Table | null} table the server's sheet as last read
 * @property {{cells: Cells, done: boolean} | null} sent the writes that may have reached the server since
 * @property {string[]} disputed keys of the cells that two phones changed, or WHOLE
 * @property {Cells} replaced what cells held before another phone changed them
 * @property {boolean} heldBack the sheet was to be reported, but changed first
 */

/** The two phones keep the score in different ways, which don't merge. */
export const WHOLE = "whole";

/** @type {Copy} */
export const BLANK = {
  cells: {},
  done: false,
  starter: null,
  names: [],
  table: null,
  sent: null,
  disputed: [],
  replaced: {},
  heldBack: false,
};

/** @param {Table} table */
const isDone = (table) => table.status !== "waiting";

/** @param {Copy} copy */
export const isUnsent = ({ table, cells, done }) =>
  table !== null && (done !== isDone(table) || !areSame(cells, cellsOf(table)));

/** @param {Copy} copy @param {Table} table @returns {Copy} */
export function merged(copy, table) {
  const theirs = cellsOf(table);
  const settled = { ...copy, table, sent: null, disputed: [] };
  if (!copy.table) return { ...settled, cells: theirs, done: isDone(table) };
  if (table.status === "filled") {
    // This phone's scores are kept beside a result that counts, in case they differ.
    const hasSpoken = isUnsent(copy) || copy.table.status === "reported";
    return { ...settled, cells: hasSpoken ? copy.cells : theirs, done: true, replaced: {}, heldBack: false };
  }
  if (table.version === copy.table.version) return { ...copy, table };

  const { cells: mine, sent } = copy;
  const read = cellsOf(copy.table);
  const hasLanded = sent?.done === isDone(table) && areSame(sent.cells, theirs);
  const wasDone = hasLanded ? isDone(table) : isDone(copy.table);
  const isTheirReport = isDone(table) && !hasLanded;
  let { cells, replaced } = copy;
  const disputed = [];
  for (const key of keysIn(mine, theirs).filter((key) => mine[key] !== theirs[key])) {
    const base = sent && sent.cells[key] === theirs[key] ? theirs[key] : read[key];
    if (mine[key] === base) {
      cells = withCell(cells, key, theirs[key]);
      if (key in mine) replaced = withCell(replaced, key, mine[key]);
    } else if (theirs[key] !== base || isTheirReport || copy.disputed.includes(key)) {
      disputed.push(key);
    }
  }
  // A dispute may be settled for either side, so both sides must keep the score in the same way.
  if (waysIn(disputed.length ? { ...cells, ...theirs } : cells).length > 1 || isStillWhole(copy, theirs))
    return { ...settled, disputed: [WHOLE], done: false, heldBack: copy.done || copy.heldBack };
  const wish = copy.done === wasDone ? isDone(table) : copy.done;
  // Nobody reports numbers that they haven't seen.
  const isSeen = !disputed.length && (areSame(cells, mine) || (isDone(table) && areSame(cells, theirs)));
  return {
    ...settled,
    cells,
    replaced,
    disputed,
    done: wish && isSeen,
    heldBack: (copy.done && wish && !isSeen) || (copy.heldBack && !isDone(table)),
  };
}

/** @param {Copy} copy @param {Cells} theirs */
const isStillWhole = ({ disputed, cells }, theirs) => disputed.includes(WHOLE) && !areSame(cells, theirs);

/** @param {Copy} copy @param {string} key @param {boolean} keepsMine @returns {Copy} */
export function answered(copy, key, keepsMine) {
  if (!copy.table) return copy;
  const theirs = cellsOf(copy.table);
  const taken = key === WHOLE ? theirs : withCell(copy.cells, key, theirs[key]);
  const cells = keepsMine ? copy.cells : taken;
  const disputed = copy.disputed.filter((other) => other !== key);
  const done = isDone(copy.table) && areSame(cells, theirs);
  return { ...copy, cells, disputed, done, heldBack: copy.heldBack && !done };
}
