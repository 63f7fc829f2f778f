// Runs what a person asked for, one thing at a time, and says so when it fails.

import { h, redraw } from "../../../shared/dom.js";
import { spendTap } from "../../../shared/taps.js";
import { backInReach, Problem } from "../api/client.js";
import { t } from "../words/language.js";
import { iconButton } from "./controls.js";

const GOOD_NEWS_MS = 3000;

/** @type {{text: string, good: boolean} | null} */
let current = null;
let busy = false;

/** Runs the action, unless another is running. @param {() => Promise<unknown>} action */
export async function attempt(action) {
  if (busy) return;
  busy = true;
  spendTap();
  dismissNotice();
  await action().catch(complain);
  busy = false;
  redraw();
}

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Problem)) reportError(error);
  const complaint = { text: error instanceof Problem ? error.message : t.unexpected, good: false };
  current = complaint;
  const showing = () => current === complaint;
  // A server that says why it can't serve, such as a full disk, was never out of reach.
  if (error instanceof Problem && error.passing && error.code !== "unavailable")
    backInReach(showing).then(() => showing() && reassure(t.backInReach));
  redraw();
}

/** @param {string} text */
export function reassure(text) {
  const news = { text, good: true };
  current = news;
  redraw();
  setTimeout(() => {
    if (current === news) dismissNotice();
    redraw();
  }, GOOD_NEWS_MS);
}

export function dismissNotice() {
  current = null;
}

export function notice() {
  return h(
    "div",
    { role: "alert" },
    current &&
      h("p.notice", { "data-good": current.good }, current.text, iconButton("close", t.close, dismissNotice)),
  );
}

/**
 * @param {string} selector
 * @param {(fields: Record<string, string>) => Promise<unknown>} submit
 * @param {import("../../../shared/dom.js").Content[]} content
 */
export function form(selector, submit, ...content) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    const fields = [...new FormData(event.target)].map(([name, value]) => [name, String(value)]);
    attempt(() => submit(Object.fromEntries(fields)));
  }
  return h(selector, { onsubmit }, content);
}
