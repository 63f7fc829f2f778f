// What the screens share: the reader's position, buttons, and entering and describing a cell.

import { h } from "../../shared/dom.js";
import { language } from "../../shared/language.js";
import { spendTap } from "../../shared/taps.js";
import { change, copy, names } from "../pad.js";
import { placeOf, RULES, spanText, withCell } from "../sheet/cells.js";
import { breachesIn, MISSING } from "../sheet/faults.js";
import { t } from "../words/language.js";

/** @import { Content, Props } from "../../shared/dom.js" */
/** @import { Way } from "../sheet/cells.js" */
/** @import { Fault } from "../sheet/faults.js" */

/**
 * @type {{
 *   way: Way, round: number | null, seat: number | null, typing: string | null, refusal: Fault | null,
 *   laying: {seat: number, firstRow?: number} | null,
 *   asking: {text: string, yes: string, agree: () => void} | null,
 * }}
 */
export const view = {
  way: "totals",
  round: null,
  seat: null,
  typing: null,
  refusal: null,
  laying: null,
  asking: null,
};

/**
 * Every button of the pad. None acts twice on a double tap, which would give one total to two players.
 * @param {Content} label @param {() => void} act @param {Props} [props]
 */
export function button(label, act, props) {
  const onclick = () => {
    spendTap();
    act();
  };
  return h("button", { type: "button", onclick, ...props }, label);
}

/** Props that focus an element, and so bring it into view, when it appears away from the finger. */
export const IN_SIGHT = {
  tabindex: -1,
  onmount: (/** @type {HTMLElement} */ element) => element.focus(),
};

/** @param {string} key @param {number | undefined} value */
export function enter(key, value) {
  view.refusal = null;
  change({ cells: withCell(copy.cells, key, value) });
}

/** Enters the value unless the rules refuse it. @param {string} key @param {number} value */
export function tryToEnter(key, value) {
  const size = names().length;
  const after = breachesIn(withCell(copy.cells, key, value), size);
  const before = breachesIn(withCell(copy.cells, key, undefined), size);
  const fault = after.find((one) => !before.some((old) => old.key === one.key));
  if (fault) view.refusal = { ...fault, key };
  else enter(key, value);
  return !view.refusal;
}

/** @param {string} key @param {Props} props */
export function numberBox(key, props) {
  return h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 3,
    ".value": String(copy.cells[key] ?? ""),
    "aria-invalid": String(shownBreaches().some((fault) => fault.key === key)),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
      const digits = target.value.replace(/\D/g, "");
      view.typing = key;
      enter(key, digits ? Number(digits) : undefined);
    },
    onblur: () => {
      view.typing = null;
    },
    ...props,
  });
}

/** The breaches to show. The box being typed in is spared, since a 1 may be on its way to 12. */
export const shownBreaches = () =>
  breachesIn(copy.cells, names().length).filter(({ key }) => key !== view.typing);

/** @param {string} key */
export function cellName(key) {
  const { field, seat, round } = placeOf(key);
  const detail = {
    total: [],
    hearts: [t.round(round + 1)],
    bet: [t.round(round + 1), t.bet],
    goats: [t.round(round + 1), t.goats],
  };
  return [names()[seat], ...detail[field]].join(" · ");
}

/** @param {string} key @param {number | undefined} value */
export function cellText(key, value) {
  if (value === undefined) return t.nothing;
  return placeOf(key).field === "bet" ? spanText(RULES.bets[value]) : String(value);
}

/** @param {Fault} fault */
export function faultText({ problem, key, number }) {
  const text =
    problem === MISSING && key
      ? t.missing[placeOf(key).field]
      : RULES.faults[language][problem].replaceAll("{number}", String(number));
  return key ? t.labelled(cellName(key), text) : text;
}
