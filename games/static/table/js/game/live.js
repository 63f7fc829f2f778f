// One game as the server tells it: the newest view, the server's time, and the calls that change it.

import { redraw } from "../../../shared/dom.js";
import { DOUBLE_TAP_MS } from "../../../shared/taps.js";
import { call, Problem } from "../api/client.js";
import { follow } from "../api/stream.js";
import { complain, dismissNotice } from "../parts/actions.js";
import { noteSeen } from "../player/notifications.js";
import { rememberCommitment } from "../replay/verify.js";
import { t } from "../words/language.js";
import { noteTable, stopAwaiting } from "./awaited.js";
import { narrate } from "./narration.js";
import { Pace } from "./pace.js";
import { noteShown } from "./seen.js";

/** @import { Bet, View } from "../api/types.js" */

export class LiveGame {
  /** @type {View | null} */
  view = null;
  /** @type {Problem | null} */
  refusal = null;
  /** The move on its way to the server. @type {Bet | {card: number} | null} */
  moving = null;
  connected = true;
  pace = new Pace();
  /** Whether a bot has held the player's seat since their last move on this screen. */
  wasAway = false;
  #serverAhead = 0;
  #leaving = false;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    const stream = follow(`games/${id}/`, {
      events: {
        state: (view) => this.#accept(view),
        message: (event) => this.view && narrate(event, this.view),
        ping: ({ now }) => {
          this.#serverAhead = Date.parse(now) - Date.now();
        },
      },
      // An open stream holds back this game's notices. Before the start, it is what keeps a seeker's seat.
      wantedWhileHidden: () => !this.view || this.view.status === "waiting",
      connection: (connected) => {
        this.connected = connected;
        redraw();
      },
      refused: (problem) => {
        this.refusal = problem;
        if (problem.status === 404) stopAwaiting(id);
        this.connected = true;
        redraw();
      },
    });
    this.stop = stream.stop;
  }

  /** Seconds from now to a time of the server's, whatever this device's clock says. @param {string} time */
  secondsUntil(time) {
    return (Date.parse(time) - Date.now() - this.#serverAhead) / 1000;
  }

  /** Posts to a route of this game, and takes the view that it answers with. @param {string} path @param {object} [body] */
  async send(path, body, method = "POST") {
    this.#accept(await call(method, `games/${this.id}/${path}`, body));
  }

  /** @param {Bet | {card: number}} move */
  async move(move) {
    if (this.moving || !this.view?.turn) return;
    this.moving = move;
    this.pace.resume();
    dismissNotice();
    // Whoever ends a trick may lead the next, so the second half of a double tap could be a legal move.
    const settled = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
    try {
      await this.send("card" in move ? "plays/" : "bets/", { ...move, turn: this.view.turn.number });
      this.wasAway = false;
    } catch (error) {
      if (error instanceof Problem && error.code === "stale_turn") error.message = t.movedTooLate;
      complain(error);
    }
    await settled;
    this.moving = null;
    redraw();
  }

  async leave() {
    this.#leaving = true;
    stopAwaiting(this.id);
    try {
      await call("POST", `games/${this.id}/leave/`);
    } catch (error) {
      this.#leaving = false;
      throw error;
    }
  }

  /** Takes the seat back from the bot that has been playing it. */
  async comeBack() {
    const { view } = this;
    if (!this.#leaving && view?.status === "playing" && view.you && view.seats[view.you.seat].away)
      await this.send("join/", {});
  }

  /** Keeps the view if it is the newest, since answers and the stream race each other. @param {View} view */
  #accept(view) {
    const before = this.view;
    if (before && view.version < before.version) return;
    this.view = view;
    if (!this.#leaving) noteTable(view);
    noteSeen(view);
    if (view.you) {
      noteShown(view.id, { ending: view.ended_at !== null });
      this.wasAway ||= view.seats[view.you.seat].away;
    }
    this.pace.notice(before, view);
    if (!before) {
      rememberCommitment(view);
      this.comeBack().catch(complain);
    }
    redraw();
  }
}
