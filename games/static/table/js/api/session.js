// Who is playing in this browser.

import { redraw } from "../../../shared/dom.js";
import { recall, remember } from "../../../shared/storage.js";

/** @typedef {{token: string, player: import("./types.js").Player}} Session */

/** @type {Session | null} */
export let session = recall("session");

/** Whether the server ended this device's session, and nobody has signed in since. @type {boolean} */
export let signedOut = Boolean(recall("signedOut"));

/** Whether the player has just deleted their data from this page. */
export let hasDeletedData = false;

/** @param {Session | null} next */
export function setSession(next, endedByServer = false) {
  session = next;
  signedOut = endedByServer;
  hasDeletedData = false;
  remember("session", next);
  remember("signedOut", signedOut);
  redraw();
}

export const loseSession = () => setSession(null, true);

export function endDeletedSession() {
  setSession(null);
  hasDeletedData = true;
}

// Another tab signed in or out. Without this, two tabs would make two guests and one would be lost.
addEventListener("storage", () => {
  session = recall("session");
  signedOut = Boolean(recall("signedOut"));
});
