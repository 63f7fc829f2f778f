import { h } from "../../../shared/dom.js";

/**
 * What the coach says. It floats over the part of the table that it isn't about, so nothing moves.
 * @param {"board" | "seats"} over @param {string} text @param {import("../../../shared/dom.js").Content} [buttons]
 */
export const bubble = (over, text, buttons) =>
  h("div.bubble", { "data-over": over }, h("p", {}, text), buttons && h("div.buttons", {}, buttons));
