// The mountain: twelve rows of five between the pen (0) and the summit (61+), with pawns and tiles.
// Heights are in rows from the top of the frame, as in board.css.

import { h } from "../../../shared/dom.js";
import { t } from "../words/language.js";
import { goat, icon, mark } from "./art.js";

/** @import { Bet, Colour, Seat } from "../api/types.js" */

const ROWS = 12;
const COLUMNS = 5;
const TOP = ROWS * COLUMNS + 1;
const RAIL = 0.75;
const END = 1.25;
const HEIGHT = ROWS + 2 * (RAIL + END);

/** A square's row: 0 for squares 1-5. @param {number} square */
const rowOf = (square) => Math.floor((square - 1) / COLUMNS);

/** @param {Pick<Bet, "low" | "high">} squares */
function spanOf({ low, high }) {
  if (high === null || high >= TOP) return { top: RAIL, height: END };
  if (high === 0) return { top: HEIGHT - RAIL - END, height: END };
  return { top: RAIL + END + ROWS - 1 - rowOf(high), height: rowOf(high) - rowOf(low) + 1 };
}

/** @param {Bet} bet */
function spanStyle(bet) {
  const { top, height } = spanOf(bet);
  return { "--top": top, "--height": height };
}

/** The height of a bet's middle, from 0 at the top of the board to 1. @param {Bet} bet */
export function middleOf(bet) {
  const { top, height } = spanOf(bet);
  return (top + height / 2) / HEIGHT;
}

/** Which end of the board lies at this height, if either. @param {number} y from 0 to 1 */
export function endAt(y) {
  if (y * HEIGHT < RAIL + END) return "top";
  return y * HEIGHT > HEIGHT - RAIL - END ? "bottom" : null;
}

/**
 * @typedef {object} Aim a bet being chosen
 * @property {Colour} colour
 * @property {Bet | null} bet
 * @property {{bet: Bet, chance: number, label: string}[]} [shades] how likely each bet is
 * @property {(x: number, y: number) => void} point called with where the board is touched, x and y from 0 to 1
 */

/** @param {Seat[]} seats @param {number | null} mySeat @param {Aim} [aim] */
export function board(seats, mySeat, aim) {
  const mine = aim ? aim.bet : seats.find(({ seat }) => seat === mySeat)?.bet;
  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  function point(event) {
    if (!event.buttons) return;
    const box = event.currentTarget.getBoundingClientRect();
    aim?.point((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height);
  }
  const aiming = aim && { "data-aiming": true, onpointerdown: point, onpointermove: point };
  return h(
    "div.board",
    { role: "img", "aria-label": t.board, ...aiming },
    h(
      "div.mountain",
      {},
      h("div.summit", {}, h("b", {}, `${TOP}+`)),
      rows(mine),
      h("div.pen", {}, h("b", {}, 0)),
    ),
    aim?.shades?.map(({ bet, chance, label }) =>
      h("div.shade", { "--middle": middleOf(bet) * HEIGHT, "--chance": chance }, h("b", {}, label)),
    ),
    mine && h("div.zone", spanStyle(mine)),
    seats.map(({ bet, colour }) => bet && tile("div.tile", bet, colour)),
    aim?.bet && tile("div.tile.ghost", aim.bet, aim.colour),
    seats.map((seat) => pawn(seat, seats, seat.seat === mySeat)),
  );
}

/** @param {Bet | null} [bet] the one to light up */
function rows(bet) {
  return Array.from({ length: ROWS }, (_, fromTop) => {
    const row = ROWS - 1 - fromTop;
    const squares = Array.from({ length: COLUMNS }, (_, column) => h("span", {}, row * COLUMNS + column + 1));
    const covered = Boolean(bet?.high && rowOf(bet.low) <= row && row <= rowOf(bet.high));
    return h("div.row", { "data-covered": covered }, squares);
  });
}

/** @param {string} selector @param {Bet} bet @param {Colour} colour */
function tile(selector, bet, colour) {
  return h(
    selector,
    { key: colour, "data-colour": colour, "data-edge": bet.edge, ...spanStyle(bet) },
    mark(colour),
    h("span.pay", {}, icon("heart"), h("b", {}, bet.hearts)),
  );
}

/** @param {Seat} seat @param {Seat[]} seats @param {boolean} mine */
function pawn(seat, seats, mine) {
  const square = Math.min(seat.goats, TOP);
  const herd = seats.filter((other) => Math.min(other.goats, TOP) === square);
  const { top, height } = spanOf({ low: square, high: square });
  const atAnEnd = square === 0 || square === TOP;
  // At the ends each seat has its own spot, clear of the number. On a shared square, pawns fan out.
  const column = atAnEnd
    ? 1.4 + (3.1 * seat.seat) / (seats.length - 1)
    : ((square - 1) % COLUMNS) + 0.5 + (herd.indexOf(seat) - (herd.length - 1) / 2) * (1.05 / herd.length);
  return h(
    "div.pawn",
    { key: seat.seat, "data-mine": mine, "--column": column, "--top": top + height / 2 },
    h("div.hop", { key: seat.goats }, goat(seat.colour)),
  );
}
