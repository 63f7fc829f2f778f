// Who is playing in this browser.

import { recall, remember } from "../lib/storage.js";

/** @typedef {{token: string, player: import("./types.js").Player}} Session */

/** @type {Session | null} */
export let session = recall("session");

/** @param {Session | null} next */
export function setSession(next) {
  session = next;
  remember("session", next);
}

// Another tab signed in or out. Without this, two tabs would make two guests and one would be lost.
addEventListener("storage", () => {
  session = recall("session");
});
