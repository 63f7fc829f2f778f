// Routes follow the "#", so an invite code reaches no server log and a reload lands where it left.

import { redraw } from "../../../shared/dom.js";

/**
 * @typedef {object} Screen
 * @property {() => string} title
 * @property {() => import("../../../shared/dom.js").Content} draw
 * @property {() => boolean} [offline] whether to show "reconnecting"
 * @property {() => void} [close]
 */

let life = new AbortController();

/** Aborted when the screen that shows now is closed. */
export let onScreen = life.signal;

export function beginScreen() {
  life.abort();
  life = new AbortController();
  onScreen = life.signal;
}

/**
 * Runs `refresh` at each interval, and when the page or the network comes back, but never while it is hidden.
 * @param {number} ms @param {() => unknown} refresh @param {AbortSignal} [signal] stops the refreshing
 */
export function keepFresh(ms, refresh, signal) {
  const run = () => document.hidden || refresh();
  const timer = setInterval(run, ms);
  signal?.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", run, { signal });
  addEventListener("online", run, { signal });
}

/** @param {string} route */
export function go(route) {
  afterDialog(() => location.assign(route));
}

/** Goes to the route, replacing this screen in the history. @param {string} route */
export function goInstead(route) {
  afterDialog(() => location.replace(route));
}

/** Callbacks that wait for a closed dialog's entry to leave the history; null if none is leaving. @type {(() => void)[] | null} */
let waiting = null;

/** An open dialog has an entry in the history, so that Back closes it and stays on the screen. */
export function matchHistoryToDialog() {
  const open = Boolean(document.querySelector("dialog[open]"));
  if (waiting || open === (history.state === "dialog")) return;
  if (open) return history.pushState("dialog", "");
  waiting = [];
  history.back();
}

/** @param {() => void} navigate */
function afterDialog(navigate) {
  matchHistoryToDialog();
  if (waiting) waiting.push(navigate);
  else navigate();
}

addEventListener("popstate", () => {
  const navigations = waiting;
  waiting = null;
  if (!navigations) document.querySelector("dialog")?.close();
  for (const navigate of navigations ?? []) navigate();
  redraw();
});

/** @param {{id: string}} game */
export const gameRoute = (game) => `#/game/${game.id}`;
