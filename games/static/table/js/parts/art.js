// Drawings, put together from the page's sprites.

import { h } from "../../../shared/dom.js";
import { t } from "../words/language.js";

/** @import { Colour } from "../api/types.js" */

/** @param {string} name */
export const icon = (name) => h("svg.icon", { "aria-hidden": true }, h("use", { href: `#${name}` }));

export const wordmark = () =>
  h("svg.wordmark", { role: "img", "aria-label": "Kill Bique" }, h("use", { href: "#wordmark" }));

/** @param {Colour} colour */
export const mark = (colour) => h("svg.mark", { "aria-hidden": true }, h("use", { href: `#mark-${colour}` }));

/** @param {Colour} colour */
export function goat(colour) {
  return h(
    "svg.goat",
    { viewBox: "0 0 64 64", "data-colour": colour, "aria-hidden": true },
    h("use", { href: "#goat" }),
    h("use.mark", { href: `#mark-${colour}`, x: 13, y: 31, width: 18, height: 18 }),
  );
}

/** What the eye gets, and what a screen reader says instead. @param {import("../../../shared/dom.js").Content} seen @param {string} said */
export const spoken = (seen, said) => [
  h("span.seen", { "aria-hidden": true }, seen),
  h("span.unseen", {}, said),
];

/** @param {number} count */
export const hearts = (count) => h("span.hearts", {}, spoken([count, icon("heart")], t.hearts(count)));
