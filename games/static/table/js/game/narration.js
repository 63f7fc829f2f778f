// Tells a screen reader what happens, from the stream's events.

import { nameOf, rangeOf } from "../parts/names.js";
import { t } from "../words/language.js";

/** @import { GameEvent, View } from "../api/types.js" */

const LINES_KEPT = 20;

/** @param {string} sentence */
export function announce(sentence) {
  const log = /** @type {HTMLElement} */ (document.getElementById("narration"));
  log.appendChild(document.createElement("p")).textContent = sentence;
  if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
}

/** @param {GameEvent} event @param {View} view */
export function narrate(event, view) {
  const sentence = describe(event, view);
  if (sentence) announce(sentence);
}

/** @param {GameEvent} event @param {View} view */
function describe(event, view) {
  const seat = "seat" in event ? view.seats[event.seat] : null;
  const name = seat ? nameOf(seat) : "";
  switch (event.type) {
    case "seat_taken":
      return t.sitsDown(nameOf({ player: event.player, colour: event.colour }));
    case "round_started":
      return t.round(event.round);
    case "bet_placed":
      return t.bets(name, rangeOf({ low: event.low, high: event.high }), event.hearts);
    case "card_played":
      return t.plays(name, t.card(event.card, view.heads[event.card - 1]));
    case "trick_won":
      return `${t.takesTrick(name)} ${t.sum(event.heads, event.lowest, event.goats)}`;
    case "round_scored":
      return view.seats.map((each) => `${nameOf(each)}, ${t.hearts(event.hearts[each.seat])}`).join(". ");
    case "game_finished":
      return t.gameOver;
    default:
      return null; // The server may add kinds of event.
  }
}
