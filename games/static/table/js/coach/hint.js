// A hint for one turn: asked for by a tap, and gone with the turn.

import { h, redraw } from "../../../shared/dom.js";
import { callOnce, Problem } from "../api/client.js";
import { complain } from "../parts/actions.js";
import { button } from "../parts/controls.js";
import { t } from "../words/language.js";
import { bubble } from "./bubble.js";
import { cardOf, inSigns, isFor, reasonForBet, reasonForCard } from "./reasons.js";

/** @import { Shapes, View } from "../api/types.js" */
/** @import { BetPicker } from "../game/betting.js" */

/** @param {View} view */
export const hasHints = ({ league, rated, daily, hints, seats }) =>
  !league && !rated && !daily && (hints || seats.filter((seat) => seat.player).length === 1);

export class Hint {
  /** @type {Shapes["CoachOption"][] | null} */
  #options = null;
  #thinking = false;
  #open = false;
  #stale = false;

  /** @param {View} view @param {BetPicker | null} picker */
  constructor({ id, turn }, picker) {
    this.id = id;
    this.turn = turn?.number;
    this.picker = picker;
  }

  drop() {
    this.#stale = true;
  }

  /** Asks for the hint outside `attempt`, so that a move needn't wait for it. */
  async #ask() {
    if (this.#thinking) return;
    this.#thinking = true;
    try {
      /** @type {Shapes["Hint"]} */
      const { turn, options } = await callOnce("GET", `games/${this.id}/hint/`);
      if (turn !== this.turn) return;
      [this.#options, this.#open] = [options, true];
      const best = this.picker?.legal.find((bet) => isFor(options[0], bet));
      if (best && !this.picker?.bet) this.picker?.choose(best);
    } catch (error) {
      if (!this.#stale && !(error instanceof Problem && error.status === 409)) complain(error);
    } finally {
      this.#thinking = false;
      redraw();
    }
  }

  button() {
    const onclick = () => {
      if (this.#options) this.#open = !this.#open;
      else this.#ask();
    };
    const props = {
      type: "button",
      onclick,
      "aria-expanded": String(this.#open),
      "aria-disabled": this.#thinking,
    };
    return h("button.button.plain.ask", props, this.#thinking ? "…" : t.hint);
  }

  /** The chance of each bet that the picker's width allows, for the board. */
  shades() {
    return (this.#options ? (this.picker?.offered() ?? []) : []).flatMap((bet) => {
      const option = this.#options?.find((each) => isFor(each, bet));
      return option ? [{ bet, chance: option.chance, label: inSigns(option.chance) }] : [];
    });
  }

  /** @param {number} card */
  mark(card) {
    const option = this.#options?.find((each) => cardOf(each) === card);
    return option && h("span.chance", { "data-best": option === this.#options?.[0] }, inSigns(option.chance));
  }

  reason() {
    const options = this.#options;
    if (!options || !this.#open) return null;
    const bet = this.picker?.bet;
    const chosen = (bet && options.find((option) => isFor(option, bet))) || options[0];
    const close = button(t.close, () => {
      this.#open = false;
    });
    if (this.picker) return bubble("seats", reasonForBet(chosen, options[0]), close);
    return bubble("board", reasonForCard(options), close);
  }
}
