// This player's unfinished games and open invitations, live on every screen.

import { redraw } from "../../../shared/dom.js";
import { client } from "../api/client.js";
import { session } from "../api/session.js";
import { tieToPage, wantedByPage } from "../api/stream.js";
import { gameRoute } from "../lib/navigation.js";

/** @import { ShortView } from "../api/types.js" */

const PATIENCE_MS = 24 * 3600_000;

/** @type {Map<string, ShortView>} */
const games = new Map();
/** @type {ReturnType<typeof client.followMyGames> | undefined} */
let stream;
/** @type {string | undefined} */
let token;
/** Whether the list may be out of date. */
export let isCutOff = false;

// Browsers hold six connections to a server at most, so of the hidden tabs only the last one seen listens.
const tabs = new BroadcastChannel("killbique.shown");
let isLastSeen = !document.hidden;
function claimStream() {
  isLastSeen ||= !document.hidden;
  if (!document.hidden) tabs.postMessage(null);
  redraw();
}
tabs.onmessage = () => {
  if (!document.hidden) return;
  isLastSeen = false;
  stream?.closeIfUnwanted();
  redraw();
};
document.addEventListener("visibilitychange", claimStream);
claimStream();

/** @param {string} id */
export function forgetGame(id) {
  games.delete(id);
  redraw();
}

/** @param {ShortView} game */
function take(game) {
  if (!game.you && game.status !== "waiting") return forgetGame(game.id);
  games.set(game.id, game);
  redraw();
}

/** @param {boolean} connected */
function connection(connected) {
  isCutOff = !connected;
  redraw();
}

/** Streams the games of whoever is signed in now. Safe to call at each redraw. */
export function followMyGames() {
  if (token === session?.token) return;
  token = session?.token;
  stream?.stop();
  games.clear();
  isCutOff = false;
  if (!token) return;
  const wanted = wantedByPage(() => isLastSeen);
  stream = client.followMyGames({ game: take, gone: forgetGame, wanted, connection });
  tieToPage(stream, { holdsNotices: false });
}

/** @param {string} id */
export const isInvitedTo = (id) => games.get(id)?.you === null;

/** @param {ShortView} game */
export const isMyTurn = ({ you, turn, seats }) =>
  you !== null && turn?.seat === you.seat && !seats[you.seat].has_left;

/** @param {ShortView} game */
export const isMineToStart = ({ you, status, host, seats, size }) =>
  status === "waiting" && you?.seat === host && seats.length === size;

/** Whether a bot took the seat because the player was silent, and not because they left. @param {ShortView} game */
export const hasLostSeatToBot = ({ you, status, seats }) =>
  status === "playing" && you !== null && seats[you.seat].away && !seats[you.seat].has_left;

/** Whether the host should find someone else: a guest won't come, or nothing has moved for a day. @param {ShortView} game */
export function isMineToFill({ you, status, host, seats, size, opened_by_seek, updated_at }) {
  if (status !== "waiting" || you?.seat !== host || opened_by_seek || seats.length === size) return false;
  const awaited = you.invitations.filter((invitation) => invitation.awaited).length;
  const isShort = awaited < you.invitations.length && seats.length + awaited < size;
  return isShort || Date.now() - Date.parse(updated_at) > PATIENCE_MS;
}

/** @param {ShortView} game */
export const waitsForMe = (game) =>
  isMyTurn(game) ||
  hasLostSeatToBot(game) ||
  isMineToStart(game) ||
  isMineToFill(game) ||
  (isInvitedTo(game.id) && game.seats.length < game.size);

/** My games: those that wait for me first, by nearest deadline, then the rest by latest change. */
export function myGames() {
  /** @param {ShortView} game */
  const due = (game) => (isMyTurn(game) && game.turn?.deadline) || "9";
  return [...games.values()].sort(
    (a, b) => due(a).localeCompare(due(b)) || b.updated_at.localeCompare(a.updated_at),
  );
}

/** The count in the tab's title: the games that wait for the player, but for the one on screen. */
export function waitingElsewhere() {
  if (document.hidden) return isLastSeen ? myGames().filter(waitsForMe) : [];
  return myGames().filter((game) => waitsForMe(game) && location.hash !== gameRoute(game));
}
