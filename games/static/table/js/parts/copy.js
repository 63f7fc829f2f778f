// A text to pass on, with the button that copies it.

import { h } from "../../../shared/dom.js";
import { t } from "../words/language.js";
import { attempt, reassure } from "./actions.js";
import { button } from "./controls.js";

/** @param {string} label @param {string} value @param {{copied: string, byHand: string}} says */
export function copyable(label, value, says) {
  // Browsers withhold the clipboard over plain HTTP. There, the old command copies the selection.
  async function copy() {
    /** @type {HTMLInputElement} */ (document.getElementById("to-copy")).select();
    const written = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    reassure(written || document.execCommand("copy") ? says.copied : says.byHand);
  }
  return h(
    "div.inline",
    {},
    h("input", { id: "to-copy", readonly: true, value, "aria-label": label }),
    button(t.copy, () => attempt(copy)),
  );
}
