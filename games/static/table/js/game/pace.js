// The server moves on at once. People need a moment to see who took the trick, and who scored.

import { redraw } from "../../../shared/dom.js";
import { noteShown, seenOf } from "./seen.js";

/** @import { Score, View } from "../api/types.js" */
/** @import { Scene } from "../parts/seats.js" */

const TRICK_MS = 2400;
const SCORES_MS = 4500;
const SLOW_SECONDS = 3600;

/** The round's score, if the latest trick was its last. @param {View} view */
function scoreOfLastTrick({ round, scores }) {
  return scores.find((score) => score.round === round?.last_trick?.round);
}

/** Whether the player can take their time over a score. @param {View} view */
const isUnhurried = ({ turn_seconds }) => turn_seconds === null || turn_seconds >= SLOW_SECONDS;

/** The latest round's score, unless the player has seen it, here or on another device. @param {View} view */
function unseenScore({ id, status, scores, seats, you }) {
  const score = scores.at(-1);
  if (!score || !you || status !== "playing" || (seenOf(id)?.round ?? 0) >= score.round) return null;
  const { bet, away } = seats[you.seat];
  const hasPlayedSince = bet && !away && !you.missed_turns;
  return hasPlayedSince ? null : score;
}

export class Pace {
  /** What the display is paused on. @type {"trick" | "scores" | null} */
  pause = null;
  #timer = 0;
  /** @type {View | null} */
  #view = null;

  /** The score of a round that ended while the player wasn't looking, while it shows. @type {Score | null} */
  #missed = null;

  /** @param {View | null} before @param {View} view */
  notice(before, view) {
    this.#view = view;
    const hasSkippedAScore =
      !before || (view.scores.length > before.scores.length && !scoreOfLastTrick(view));
    if (this.#missed && view.status === "playing" && view.scores.length === this.#missed.round) return;
    this.#missed = hasSkippedAScore ? unseenScore(view) : null;
    if (this.#missed) return this.#hold("scores", isUnhurried(view) ? null : SCORES_MS);
    if (!before) return;
    const [old, latest] = [before.round?.last_trick, view.round?.last_trick];
    if (latest && (latest.round !== old?.round || latest.number !== old.number))
      this.#hold("trick", TRICK_MS);
    else if (this.pause === "scores" && !scoreOfLastTrick(view)) this.resume();
  }

  /** Goes on to the next thing to show. */
  next() {
    const view = this.#view;
    if (this.pause !== "trick" || !view || !scoreOfLastTrick(view)) return this.resume();
    // The scores wait for a tap, unless a quick clock runs or the game can go on without this viewer.
    const awaited = view.you && isUnhurried(view) && !view.seats[view.you.seat].away;
    this.#hold("scores", awaited ? null : SCORES_MS);
  }

  resume() {
    const view = this.#view;
    const shown = this.pause === "scores" && view && (this.#missed ?? scoreOfLastTrick(view));
    if (shown && view.you) noteShown(view.id, { round: shown.round });
    this.#missed = null;
    this.#hold(null, null);
  }

  /** @param {"trick" | "scores" | null} pause @param {number | null} ms */
  #hold(pause, ms) {
    clearTimeout(this.#timer);
    this.pause = pause;
    if (ms) this.#timer = setTimeout(() => this.next(), ms);
    redraw();
  }

  /**
   * What to show now. `behind` says that the game has more to show, so no move may be made on this scene.
   * @param {View} view
   * @param {boolean} lingering whether the last trick stays on the table, though the next has begun
   * @returns {Scene & {behind: boolean}}
   */
  scene(view, lingering) {
    const { round, seats } = view;
    const last = round?.last_trick ?? null;
    const present = {
      round: round?.number ?? 1,
      trick: round?.trick?.number ?? null,
      seats,
      plays: round?.trick?.plays ?? [],
      won: null,
      score: null,
      turn: view.turn?.seat ?? null,
      behind: false,
    };
    if (!last) return present;
    const trickOnShow = { ...present, round: last.round, trick: last.number, plays: last.plays, won: last };
    const score = this.#missed ?? scoreOfLastTrick(view);
    if (!score) {
      if (!present.plays.length) return trickOnShow;
      return this.pause || lingering ? { ...trickOnShow, turn: null, behind: true } : present;
    }
    if (!this.pause) return present;
    // The view already holds the next round, so the board as it ended comes from the score.
    const scored = this.pause === "scores";
    const ended = seats.map((seat, index) => ({
      ...seat,
      bet: score.bets[index],
      goats: score.goats[index],
      hearts: seat.hearts - (scored ? 0 : score.hearts[index]),
    }));
    const scores = scored && { round: score.round, trick: null, plays: [], won: null, score };
    return { ...trickOnShow, ...scores, seats: ended, turn: null, behind: true };
  }
}
