// The client library, given this page's session, language and screens.

import { Client, Problem } from "../../../client/killbique.js";
import { redraw } from "../../../shared/dom.js";
import { language } from "../../../shared/language.js";
import { onScreen } from "../lib/navigation.js";
import { t } from "../words/language.js";
import { loseSession, session, setSession } from "./session.js";

export { Problem };
export const API = "/api/v1/";
const PROBE_EVERY_MS = 5000;

/** How many requests are waiting to be sent again. */
export let retrying = 0;

export const client = new Client({
  url: location.origin,
  // Screens need the session at once, even in a browser that refuses storage, so session.js holds it.
  storage: {
    getItem: () => JSON.stringify(session),
    setItem: (_key, value) => setSession(JSON.parse(value)),
    removeItem: loseSession,
  },
  get language() {
    return language;
  },
  get unreachable() {
    return t.unreachable;
  },
  retrying(requests) {
    retrying = requests;
    redraw();
  },
});
addEventListener("online", () => client.wake());
addEventListener("hashchange", () => client.forgetUnanswered());

/**
 * Sends a request that a person made, and retries for a while if the server is out of reach.
 * @param {string} method @param {string} path @param {object} [body]
 */
export function call(method, path, body) {
  return client.request(method, path, body).finally(redraw);
}

/**
 * Loads a screen's data, retrying while that screen shows. Never settles once the screen has closed.
 * @param {string} method @param {string} path @param {object} [body]
 */
export function load(method, path, body) {
  const screen = onScreen;
  return client
    .request(method, path, body, { tries: Infinity, until: screen })
    .finally(() => (screen.aborted ? new Promise(() => {}) : redraw()));
}

/** @param {string} method @param {string} path @param {object} [body] */
export const callOnce = (method, path, body) => client.requestOnce(method, path, body);

/** Resolves when the server answers again, or when `wanted` turns false. @param {() => boolean} wanted */
export async function backInReach(wanted) {
  let reached = false;
  while (!reached && wanted()) {
    await client.pause(PROBE_EVERY_MS);
    reached = await callOnce("GET", "rules/").then(Boolean, () => false);
  }
}
