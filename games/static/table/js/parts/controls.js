// Buttons, fields and dialogs.

import { h } from "../../../shared/dom.js";
import { t } from "../words/language.js";
import { icon } from "./art.js";

/** @import { Content, Props } from "../../../shared/dom.js" */

export const CALM_BOTS_MS = 700;

/** @param {Content} label @param {() => void} onclick @param {"plain" | "primary" | "danger"} [look] */
export const button = (label, onclick, look = "plain") =>
  h(`button.button.${look}`, { type: "button", onclick }, label);

/** @param {Content} label @param {"plain" | "primary" | "danger"} [look] */
export const submitButton = (label, look = "primary") =>
  h(`button.button.${look}`, { type: "submit" }, label);

/** @param {string} name @param {string} label @param {() => void} onclick */
export const iconButton = (name, label, onclick) =>
  h("button.icon-button", { type: "button", "aria-label": label, title: label, onclick }, icon(name));

/** @param {string} name @param {string} label @param {string} href */
export const iconLink = (name, label, href) =>
  h("a.icon-button", { href, "aria-label": label, title: label }, icon(name));

/** @param {string} label @param {Props} input */
export const field = (label, input) =>
  h("label.field", { key: input.name }, h("span", {}, label), h("input", { required: true, ...input }));

/** @param {string} [value] */
export const nameField = (value) =>
  field(t.yourName, { name: "name", value, maxlength: 40, autocomplete: "nickname", dir: "auto" });

/** @param {string} label */
export const codeField = (label) =>
  field(label, { name: "code", autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });

/** @param {string} label @param {string} name @param {[string | number, string][]} options the first is the default */
export function dropdown(label, name, options) {
  const items = options.map(([value, text]) => h("option", { key: value, value }, text));
  return h("label.field", {}, h("span", {}, label), h("select", { name }, items));
}

/**
 * A row of radio buttons.
 * @param {string} legend @param {string} name @param {[string | number, Content][]} options @param {string | number} chosen
 */
export function choice(legend, name, options, chosen) {
  const radios = options.map(([value, label]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value, checked: value === chosen }),
      h("span", {}, label),
    ),
  );
  return h("fieldset.field", {}, h("legend", {}, legend), h("div.choice", {}, radios));
}

/** @param {number} chosen */
export function sizeChoice(chosen) {
  return choice(
    t.players,
    "size",
    [3, 4, 5, 6].map((size) => [size, size]),
    chosen,
  );
}

/** @param {number} chosen a `bot_pause_ms` */
export function paceChoice(chosen) {
  return choice(
    t.botPace,
    "pause",
    [
      [CALM_BOTS_MS, t.calm],
      [0, t.instant],
    ],
    chosen,
  );
}

/** @param {string} title @param {() => void} onclose @param {Content[]} content */
export function dialog(title, onclose, ...content) {
  /** @type {(element: HTMLDialogElement) => void} */
  const onmount = (element) => element.showModal();
  return h(
    "dialog.panel",
    { key: title, "aria-label": title, onmount, onclose },
    h("header", {}, h("h2", {}, title), iconButton("close", t.close, closeDialog)),
    content,
  );
}

/** Closes the dialog natively, which gives the focus back to whatever opened it. */
export function closeDialog() {
  [...document.querySelectorAll("dialog")].at(-1)?.close();
}
