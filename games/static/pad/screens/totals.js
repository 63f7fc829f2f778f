// One key for each total that a game can give, so that a total is one tap and no keyboard hides the page.

import { h } from "../../shared/dom.js";
import { copy, names } from "../pad.js";
import { keyOf } from "../sheet/cells.js";
import { possibleTotals } from "../sheet/faults.js";
import { t } from "../words/language.js";
import { button, enter, numberBox, view } from "./parts.js";

const firstEmpty = () => names().findIndex((_, seat) => !(keyOf("total", seat) in copy.cells));

export function totals() {
  // The chosen seat stays: another phone's entry must not move the target from under a finger.
  view.seat ??= firstEmpty();
  const current = view.seat;
  const prompt = current < 0 ? t.tapToChange : t.totalOf(names()[current]);
  /** @param {number} total */
  function tap(total) {
    enter(keyOf("total", current), total);
    view.seat = firstEmpty();
  }
  return [
    h(
      "div.totals",
      {},
      names().map((name, seat) =>
        h(
          "label",
          { "data-current": seat === current },
          h("bdi", {}, name),
          numberBox(keyOf("total", seat), {
            inputmode: "none",
            onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => {
              view.seat = seat;
              target.select();
            },
          }),
        ),
      ),
    ),
    h("h2.prompt", { "aria-live": "polite" }, prompt),
    h(
      "div.keys",
      {},
      possibleTotals(names().length).map((total) =>
        button(total, () => tap(total), { disabled: current < 0 }),
      ),
    ),
  ];
}
