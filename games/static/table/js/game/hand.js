// The viewer's cards.

import { h } from "../../../shared/dom.js";
import { card } from "../parts/card.js";
import { t } from "../words/language.js";

/** @import { View, You } from "../api/types.js" */
/** @import { Hint } from "../coach/hint.js" */
/** @import { LiveGame } from "./live.js" */

/** @param {LiveGame} game @param {View} view @param {You} you @param {boolean} paused @param {Hint | null} hint */
export function hand(game, view, you, paused, hint) {
  const { moving } = game;
  const cards = you.hand.map((number, index) => {
    const playable = !paused && !moving && you.legal_cards.includes(number);
    return h(
      "button.held",
      {
        key: number,
        type: "button",
        // Not `disabled`, which would hide the hand from the keyboard between turns.
        "aria-disabled": !playable,
        "data-leaving": moving !== null && "card" in moving && moving.card === number,
        "--fan": index - (you.hand.length - 1) / 2,
        onclick: () => playable && game.move({ card: number }),
      },
      card(number, view.heads),
      hint?.mark(number),
    );
  });
  const columns = cards.length > 5 ? Math.ceil(cards.length / 2) : 5; // two rows, where there is room
  const active = !paused && you.legal_cards.length > 0;
  return h(
    "div.hand",
    {
      role: "group",
      "aria-label": t.yourCards,
      "data-active": active,
      "--cards": cards.length,
      "--columns": columns,
    },
    cards,
  );
}

/** Left and right arrows walk along the hand, from a card or from the prompt above it. @param {KeyboardEvent} event */
export function walkHand(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const from = /** @type {HTMLElement} */ (event.target);
  if (!step || event.altKey || !from.matches(".held, [data-anchor]")) return;
  const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".held")]);
  const at = cards.indexOf(from);
  cards.at(at < 0 ? Math.min(step, 0) : (at + step) % cards.length)?.focus();
  event.preventDefault();
}
