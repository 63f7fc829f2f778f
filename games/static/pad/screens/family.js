// With no code, the pad first asks who is playing.

import { h } from "../../shared/dom.js";
import { recall, remember } from "../../shared/storage.js";
import { change } from "../pad.js";
import { RULES, upTo } from "../sheet/cells.js";
import { t } from "../words/language.js";
import { button } from "./parts.js";

const SIZES = Object.keys(RULES.rounds).map(Number);
const [LEAST, MOST] = [Math.min(...SIZES), Math.max(...SIZES)];

/** @type {string[]} */
const typed = recall("family") ?? [];
let areTooFew = false;

/** @param {Event} event */
function begin(event) {
  event.preventDefault();
  const names = typed.map((name) => name?.trim()).filter(Boolean);
  areTooFew = names.length < LEAST;
  if (!areTooFew) change({ names });
}

export function whoPlays() {
  /** @param {number} seat */
  const box = (seat) =>
    h("input", {
      maxlength: 30,
      autocomplete: "off",
      autocapitalize: "words",
      ".value": typed[seat] ?? "",
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
        typed[seat] = target.value;
        remember("family", typed);
      },
    });
  return h(
    "form.family",
    { onsubmit: begin },
    h("h2", {}, t.whoPlays),
    h("p", {}, t.inOrder(LEAST, MOST)),
    upTo(MOST).map((seat) => h("label", {}, t.playerNumber(seat + 1), box(seat))),
    areTooFew && h("p.notice", { role: "alert" }, t.tooFew(LEAST)),
    button(t.begin, () => {}, { type: "submit", class: "primary" }),
  );
}
