// The game on screen: what the page does with each view, and with the player's moves.

import { redraw } from "../../../shared/dom.js";
import { DOUBLE_TAP_MS } from "../../../shared/taps.js";
import { call, client, Problem } from "../api/client.js";
import { tieToPage, wantedByPage } from "../api/stream.js";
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
  #game;
  #leaving = false;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.#game = client.follow(id, {
      view: (view, before) => this.#show(view, before),
      event: (event) => this.view && narrate(event, this.view),
      // An open stream holds back this game's notices. Before the start, it is what keeps a seeker's seat.
      wanted: wantedByPage(() => !this.view || this.view.status === "waiting"),
      background: () => document.hidden,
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
    tieToPage(this.#game.stream, { holdsNotices: true });
    this.stop = () => this.#game.stream.stop();
  }

  /** Seconds from now to a time of the server's, whatever this device's clock says. @param {string} time */
  secondsUntil(time) {
    return this.#game.secondsUntil(time);
  }

  /** Posts to a route of this game, and takes the view that it answers with. @param {string} path @param {object} [body] */
  async send(path, body, method = "POST") {
    await this.#game.send(method, path, body);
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
      // The usual patience, not a move's endless one, so that the player gets their hand back.
      if (await this.#game.move(this.view, move, {})) this.wasAway = false;
      else complain(new Problem(409, { code: "stale_turn", detail: t.movedTooLate }));
    } catch (error) {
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

  /** @param {View} view @param {View | null} before */
  #show(view, before) {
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
