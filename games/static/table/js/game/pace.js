// The server moves on at once. People need a moment to see who took the trick, and who scored.

import { redraw } from "../../../shared/dom.js";

/** @import { View } from "../api/types.js" */
/** @import { Scene } from "../parts/seats.js" */

const TRICK_MS = 2400;
const SCORES_MS = 4500;

/** The round's score, if the latest trick was its last. @param {View} view */
function scoreOfLastTrick({ round, scores }) {
  return scores.find((score) => score.round === round?.last_trick?.round);
}

export class Pace {
  /** What the display is paused on. @type {"trick" | "scores" | null} */
  pause = null;
  #timer = 0;
  /** @type {View | null} */
  #view = null;

  /** @param {View} before @param {View} view */
  notice(before, view) {
    this.#view = view;
    const [old, latest] = [before.round?.last_trick, view.round?.last_trick];
    if (latest && (latest.round !== old?.round || latest.number !== old.number))
      this.#hold("trick", TRICK_MS);
  }

  /** Goes on to the next thing to show. */
  next() {
    const view = this.#view;
    if (this.pause !== "trick" || !view || !scoreOfLastTrick(view)) return this.resume();
    // The scores wait for a tap, unless a clock runs or the game can go on without this viewer.
    const awaited = view.you && view.turn_seconds === null && !view.seats[view.you.seat].away;
    this.#hold("scores", awaited ? null : SCORES_MS);
  }

  resume() {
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
   * @returns {Scene & {behind: boolean}}
   */
  scene(view) {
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
    const score = scoreOfLastTrick(view);
    if (!score) {
      if (!present.plays.length) return trickOnShow;
      return this.pause ? { ...trickOnShow, turn: null, behind: true } : present;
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
    const scores = scored && { trick: null, plays: [], won: null, score };
    return { ...trickOnShow, ...scores, seats: ended, turn: null, behind: true };
  }
}
