// How seats and bets are called.

import { t } from "../words/language.js";

/** @import { Bet, Seat } from "../api/types.js" */

const BOT_NAMES = {
  white: "Flocon",
  blue: "Bleuet",
  yellow: "Paille",
  black: "Poivre",
  red: "Piment",
  green: "Menthe",
};

/** @param {Pick<Seat, "player" | "colour">} seat */
export const nameOf = (seat) => seat.player?.name ?? BOT_NAMES[seat.colour];

/** @param {Pick<Bet, "low" | "high">} bet */
export function rangeOf({ low, high }) {
  if (high === null) return `${low}+`;
  return low === high ? String(low) : `${low}–${high}`;
}

/** @param {Pick<Bet, "edge" | "low" | "high">} bet */
export const placeOf = (bet) => `${rangeOf(bet)}, ${t.edges[bet.edge]}`;
