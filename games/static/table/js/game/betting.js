// Choosing a bet: a width, a place, then a confirmation. Only `you.legal_bets` is ever offered.

import { h } from "../../../shared/dom.js";
import { hearts } from "../parts/art.js";
import { endAt, middleOf } from "../parts/board.js";
import { placeOf, rangeOf } from "../parts/names.js";
import { t } from "../words/language.js";

/** @import { Bet } from "../api/types.js" */

const WIDTHS = ["bottom", "20", "15", "10", "top"];

/** The bet's width: the end of the board that it is on, or else how many squares it covers. @param {Bet} bet */
const widthOf = ({ edge, low, high }) => (high === null || high === 0 ? edge : String(high - low + 1));

export class BetPicker {
  /** @type {Bet | null} */
  bet = null;
  #width = "15";

  /** @param {Bet[]} legal */
  constructor(legal) {
    this.legal = [...legal].sort((a, b) => a.low - b.low);
    if (!this.#places().length) this.#width = widthOf(legal[0]);
  }

  #places(width = this.#width) {
    return this.legal.filter((bet) => widthOf(bet) === width);
  }

  /** One bet for each stretch of the present width, and the two ends. */
  offered() {
    const bets = [this.#width, "top", "bottom"].flatMap((width) => this.#places(width));
    return [...new Map(bets.map((bet) => [bet.low, bet])).values()];
  }

  /** @param {Bet} bet */
  choose(bet) {
    this.bet = bet;
    if (bet.edge === "left" || bet.edge === "right") this.#width = widthOf(bet);
  }

  /** Moves the tile to the free place nearest to a point of the board. @param {number} x @param {number} y */
  point(x, y) {
    const end = endAt(y);
    const atEnd = end && this.#places(end)[0];
    this.bet = atEnd || this.#nearest(y, x < 0.5 ? "left" : "right") || this.bet;
  }

  /** The offered bet nearest a point. Rows matter more than the side, which only settles a tie. @param {number} y @param {string} side */
  #nearest(y, side) {
    /** @param {Bet} bet */
    const distance = (bet) => Math.abs(middleOf(bet) - y) + (bet.edge === side ? 0 : 0.001);
    return this.#places().sort((a, b) => distance(a) - distance(b))[0];
  }

  /** @param {string} width */
  #chooseWidth(width) {
    if (width === "top" || width === "bottom") {
      this.bet = this.#places(width)[0];
      return;
    }
    this.#width = width;
    const { bet } = this;
    this.bet = bet?.edge === "left" || bet?.edge === "right" ? this.#nearest(middleOf(bet), bet.edge) : null;
  }

  /** @param {(bet: Bet) => void} confirm @param {boolean} busy */
  draw(confirm, busy) {
    const { bet } = this;
    const width = bet ? widthOf(bet) : this.#width;
    const places = this.#places(width);
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      this.bet = places.find((place) => placeOf(place) === target.value) ?? null;
    };
    return h(
      "div.picker",
      {},
      h(
        "div.choice",
        { role: "radiogroup", "aria-label": t.width },
        WIDTHS.map((each) => this.#option(each, width)),
      ),
      h(
        "select",
        { "aria-label": t.place, ".value": bet ? placeOf(bet) : "", onchange },
        h("option", { value: "", disabled: true }, t.choosePlace),
        places.map((place) => h("option", { value: placeOf(place) }, placeOf(place))),
      ),
      h(
        "button.button.primary",
        { type: "button", disabled: !bet, "aria-disabled": busy, onclick: () => bet && confirm(bet) },
        bet ? t.confirmBet(rangeOf(bet)) : t.confirm,
      ),
    );
  }

  /** @param {string} width @param {string} chosen */
  #option(width, chosen) {
    const [place] = this.#places(width);
    const name = { bottom: t.noTrick, top: "61+" }[width] ?? t.rows(Number(width) / 5);
    const onchange = () => this.#chooseWidth(width);
    return h(
      "label",
      {},
      h("input", { type: "radio", name: "width", disabled: !place, ".checked": width === chosen, onchange }),
      h("span", {}, h("small", {}, name), place ? hearts(place.hearts) : h("small", {}, t.taken)),
    );
  }
}
