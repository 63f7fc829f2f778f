// The names shown for seats and bets.

import { t } from "../words/language.js";

/** @import { Bet, Seat } from "../api/types.js" */

const SHORT_NAME = 12;
const BOT_NAMES = {
  white: "Flocon",
  blue: "Bleuet",
  yellow: "Paille",
  black: "Poivre",
  red: "Piment",
  green: "Menthe",
};

/** The API's name, in every language, for someone who has deleted their data. */
const ERASED = "Anonymous";

/** @param {import("../api/types.js").Player} player */
export const playerName = ({ name }) => (name === ERASED ? t.anonymous : name);

/** @param {Pick<Seat, "player" | "colour">} seat */
export const nameOf = (seat) => (seat.player ? playerName(seat.player) : BOT_NAMES[seat.colour]);

/** A shortened name to start a sentence with, so that the sentence's end stays on screen. @param {Seat} seat */
export function shortNameOf(seat) {
  const letters = [...nameOf(seat)];
  return letters.length > SHORT_NAME
    ? `${letters
        .slice(0, SHORT_NAME - 1)
        .join("")
        .trim()}…`
    : letters.join("");
}

/** @param {Pick<Bet, "low" | "high">} bet */
export function rangeOf({ low, high }) {
  if (high === null) return `${low}+`;
  return low === high ? String(low) : `${low}–${high}`;
}

/** @param {Pick<Bet, "edge" | "low" | "high">} bet */
export const placeOf = (bet) => `${rangeOf(bet)}, ${t.edges[bet.edge]}`;
