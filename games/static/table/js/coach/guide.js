// The guided game: each rule in a sentence, when it first matters, with the thing that it is about lit up.

import { h, redraw } from "../../../shared/dom.js";
import { recall, remember } from "../../../shared/storage.js";
import { load } from "../api/client.js";
import { session } from "../api/session.js";
import { gameRoute, goInstead } from "../lib/navigation.js";
import { button, CALM_BOTS_MS } from "../parts/controls.js";
import { waitingPage } from "../parts/frame.js";
import { placeOf, rangeOf, shortNameOf } from "../parts/names.js";
import { t } from "../words/language.js";
import { bubble } from "./bubble.js";

/** @import { Bet, View, You } from "../api/types.js" */
/** @import { Scene } from "../parts/seats.js" */
/** @typedef {{view: View, you: You, scene: Scene, choosing: boolean, bet: Bet | null}} Moment */

/**
 * The tips, in order. Each is named after what it points at, and returns its text while it applies.
 * @type {[string, "board" | "seats", (moment: Moment) => string | false | null | undefined][]}
 */
const TIPS = [
  ["hearts", "board", ({ view, scene }) => scene.score && t.tipScore(view.size)],
  ["hand", "seats", ({ view, you, bet }) => !bet && !view.seats[you.seat].bet && t.tipHand],
  ["board", "seats", ({ choosing, bet }) => choosing && !bet && t.tipBet],
  ["ghost", "seats", ({ bet }) => bet && t.tipPays(bet.hearts, rangeOf(bet))],
  ["tiles", "seats", ({ view, choosing }) => choosing && takenRows(view)],
  ["sum", "board", ({ view }) => lastTrick(view)],
  [
    "cards",
    "board",
    ({ you, scene }) => scene.turn === you.seat && scene.trick !== null && !scene.won && t.tipPlay,
  ],
  ["goal", "board", ({ you, scene }) => scene.turn === you.seat && (scene.trick ?? 0) > 2 && t.tipGoal],
];

/** @param {View} view */
function takenRows({ seats }) {
  const rival = seats.find(({ bet }) => bet?.edge === "left" || bet?.edge === "right");
  return rival?.bet && t.tipTaken(shortNameOf(rival), placeOf(rival.bet));
}

/** One of the round's first two tricks, until the player plays to the next. @param {View} view */
function lastTrick(view) {
  const won = view.round?.last_trick;
  if (!won || won.round !== view.round?.number || won.number > 2) return null;
  if (view.round.trick?.plays.some(({ seat }) => seat === view.you?.seat)) return null;
  const card = Math.max(...won.plays.map((play) => play.card));
  return t.tipTrick(shortNameOf(view.seats[won.winner]), card, won.heads, won.lowest, won.goats);
}

/** @type {{game: string | null, seen: string[]} | null} */
let progress = recall("guide");

/** @param {NonNullable<typeof progress>} next */
function save(next) {
  progress = next;
  remember("guide", next);
}

/** The tip on show. Once it stops applying, it counts as seen. @type {string | null} */
let showing = null;

/** @param {string} name */
function pass(name) {
  if (progress) save({ ...progress, seen: [...progress.seen, name] });
  showing = null;
}

/** While so, the table keeps that trick on show. @param {View} view */
export const isExplainingTrick = (view) =>
  progress?.game === view.id && !progress.seen.includes("sum") && Boolean(lastTrick(view));

/** @param {View} view */
export function stopExplainingTrick(view) {
  if (isExplainingTrick(view)) pass("sum");
}

/** @param {Moment} moment */
export function guideAt(moment) {
  if (progress?.game !== moment.view.id) return null;
  const applying = TIPS.filter(([name, , tell]) => !progress?.seen.includes(name) && tell(moment));
  if (showing && !applying.some(([name]) => name === showing)) pass(showing);
  const tip = applying.find(([name]) => name === showing) ?? applying[0];
  if (!tip) return null;
  const [name, over, tell] = tip;
  showing = name;
  const stop = () => save({ game: null, seen: [] });
  const buttons = [button(t.gotIt, () => pass(name), "primary"), button(t.skipGuide, stop)];
  return { pointing: name, bubble: bubble(over, String(tell(moment)), buttons) };
}

export const guideLink = () => h("a.button.plain", { href: "#/learn" }, t.guidedGame);

/** The link to the guided game, for someone who has never played here. */
export const offerGuide = () => !session && !progress && guideLink();

/** Opens a short game against easy bots. @returns {import("../lib/navigation.js").Screen} */
export function learnScreen() {
  /** @type {string | null} */
  let failure = null;
  const table = { size: 3, bots: ["easy", "easy"], bot_pause_ms: CALM_BOTS_MS, auto_start: true };
  load("POST", "games/", table)
    .then((view) => {
      showing = null;
      save({ game: view.id, seen: [] });
      goInstead(gameRoute(view));
    })
    .catch((problem) => {
      failure = problem.message;
    })
    .finally(redraw);
  return { title: () => t.guidedGame, draw: () => waitingPage(t.guidedGame, failure) };
}
