// Short lists of people or devices: fetching one whole, and drawing a row.

import { h } from "../../../shared/dom.js";
import { language } from "../../../shared/language.js";
import { load } from "../api/client.js";

/** @import { Content } from "../../../shared/dom.js" */

/** Every page of a list. @param {string} path @returns {Promise<any[]>} */
export async function loadAll(path) {
  const items = [];
  for (let query = "?limit=100"; query; ) {
    const { results, next } = await load("GET", path + query);
    items.push(...results);
    query = next ? new URL(next).search : "";
  }
  return items;
}

/** @param {string} name @param {Content} [detail] */
export const about = (name, detail) =>
  h("span.about", {}, h("bdi", {}, name), detail && h("small", {}, detail));

/** @param {string} label @param {string} spoken the label, with whom it is about @param {() => void} onclick */
export const rowButton = (label, spoken, onclick) =>
  h("button.button.plain", { type: "button", "aria-label": spoken, onclick }, label);

/** @param {string} time @param {Intl.DateTimeFormatOptions} [more] */
export const dayOf = (time, more) =>
  new Date(time).toLocaleString(language, { day: "numeric", month: "short", ...more });
