// How much of each of their games the player has seen here, so that whoever comes back is shown the rest.

import { recall, remember } from "../../../shared/storage.js";

const GAMES_REMEMBERED = 60;
const NEWS_MS = 7 * 24 * 3600_000;

/** @typedef {{id: string, round: number, ending: boolean}} Seen `round` is the last whose score was shown */

/** @returns {Seen[]} */
const all = () => recall("seen") ?? [];

/** Undefined for a game that was never open on this device. @param {string} id */
export const seenOf = (id) => all().find((seen) => seen.id === id);

/** @param {string} id @param {Partial<Seen>} [more] */
export function noteShown(id, more) {
  const before = seenOf(id);
  const seen = { id, round: 0, ending: false, ...before, ...more };
  if (JSON.stringify(seen) === JSON.stringify(before)) return;
  remember("seen", [...all().filter((other) => other.id !== id), seen].slice(-GAMES_REMEMBERED));
}

/** @param {import("../api/types.js").ShortView} game */
export function endedUnseen({ id, ended_at, you, seats }) {
  if (!ended_at || !you || seats[you.seat].has_left) return false;
  return Date.now() - Date.parse(ended_at) < NEWS_MS && seenOf(id)?.ending === false;
}
