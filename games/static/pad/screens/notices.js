// The sheet's status, and what another phone has changed in it.

import { h } from "../../shared/dom.js";
import { change, code, copy, names, trouble } from "../pad.js";
import { cellsOf, keysIn, totalsOf, waysIn } from "../sheet/cells.js";
import { breachesIn } from "../sheet/faults.js";
import { answered, isUnsent, WHOLE } from "../sheet/merge.js";
import { t } from "../words/language.js";
import { button, cellName, cellText, IN_SIGHT } from "./parts.js";

/** @import { Cells } from "../sheet/cells.js" */

/** @returns {[string, ("good" | "warning")?]} */
function standing() {
  const { table, cells, done } = copy;
  if (!code) return [t.onThisPhone];
  if (table?.status === "filled") return [t.counts, "good"];
  if (trouble?.kind === "ended") return [t.ended, "warning"];
  if (trouble?.kind === "refused") return [t.refused(trouble.detail ?? ""), "warning"];
  if (!table) return trouble ? [trouble.detail ?? t.unopened, "warning"] : [t.loading];
  if (copy.disputed.length) return [t.undecided, "warning"];
  if (!isUnsent(copy) && done) return [t.reported, "good"];
  if (trouble?.kind === "closed") return [t.closed, "warning"];
  if (trouble) {
    const meanwhile = done ? t.queued : table.status === "reported" ? t.stillReported : t.keptHere;
    return [`${trouble.detail ?? t.unreached} ${meanwhile}`, "warning"];
  }
  if (isUnsent(copy)) return [breachesIn(cells, names().length).length ? t.unsendable : t.saving];
  return [keysIn(cells).length ? t.saved : t.untouched];
}

export function status() {
  const [text, tone] = standing();
  return h("p.status", { role: "status", "data-tone": tone }, text);
}

/** @param {Cells} cells */
const scoresText = (cells) =>
  totalsOf(cells, names().length)
    .map((total, seat) => `${names()[seat]} ${total ?? "–"}`)
    .join(", ");

export function otherPhones() {
  if (!copy.table) return null;
  const theirs = cellsOf(copy.table);
  if (copy.table.status === "filled") {
    const differs = keysIn(copy.cells).length > 0 && scoresText(copy.cells) !== scoresText(theirs);
    return differs && h("p.notice", {}, t.differs(scoresText(copy.cells)));
  }
  if (copy.disputed.length) return dispute(copy.disputed[0], theirs);
  const replaced = keysIn(copy.replaced).filter((key) => copy.replaced[key] !== copy.cells[key]);
  /** @param {string} key */
  const told = (key) => `${cellText(key, copy.replaced[key])} → ${cellText(key, copy.cells[key])}`;
  return [
    copy.heldBack && h("p.notice", { role: "alert" }, t.heldBack),
    replaced.length > 0 &&
      h(
        "div.notice",
        { role: "alert" },
        h("p", {}, t.replaced),
        h(
          "ul",
          {},
          replaced.map((key) => h("li", {}, t.labelled(cellName(key), told(key)))),
        ),
        button(t.understood, () => change({ replaced: {} })),
      ),
  ];
}

/** @param {string} key @param {Cells} theirs */
function dispute(key, theirs) {
  /** @param {Cells} cells */
  const told = (cells) =>
    key === WHOLE
      ? `${t.ways[waysIn(cells)[0] ?? "totals"]} (${scoresText(cells)})`
      : cellText(key, cells[key]);
  return h(
    "section.question",
    { key, role: "alertdialog", "aria-label": t.disputed, ...IN_SIGHT },
    h("h2", {}, t.disputed),
    key !== WHOLE && h("p", {}, cellName(key)),
    button(t.here(told(copy.cells)), () => change(answered(copy, key, true))),
    button(t.there(told(theirs)), () => change(answered(copy, key, false))),
  );
}
