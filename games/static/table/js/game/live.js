// One game as the server tells it: the newest view, the server's time, and the calls that change it.

import { call } from "../api/client.js";
import { follow } from "../api/stream.js";
import { redraw } from "../lib/dom.js";
import { complain } from "../parts/actions.js";
import { rememberCommitment } from "../replay/verify.js";
import { narrate } from "./narration.js";
import { Pace } from "./pace.js";

/** @import { Problem } from "../api/client.js" */
/** @import { Bet, View } from "../api/types.js" */

// Whoever ends a trick may lead the next, so the second half of a double tap could be a legal move.
const DOUBLE_TAP_MS = 500;

export class LiveGame {
  /** @type {View | null} */
  view = null;
  /** @type {Problem | null} */
  refusal = null;
  /** The move on its way to the server. @type {Bet | {card: number} | null} */
  moving = null;
  connected = true;
  pace = new Pace();
  #serverAhead = 0;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.stop = follow(id, {
      state: (view) => this.#accept(view),
      event: (event) => this.view && narrate(event, this.view),
      ping: (serverTime) => {
        this.#serverAhead = serverTime - Date.now();
      },
      connection: (connected) => {
        this.connected = connected;
        redraw();
      },
      refused: (problem) => {
        this.refusal = problem;
        this.connected = true;
        redraw();
      },
    });
  }

  /** Seconds from now to a time of the server's, whatever this device's clock says. @param {string} time */
  secondsUntil(time) {
    return (Date.parse(time) - Date.now() - this.#serverAhead) / 1000;
  }

  /** A call under this game that answers with its view. @param {string} path @param {object} [body] */
  async send(path, body, method = "POST") {
    this.#accept(await call(method, `games/${this.id}/${path}`, body));
  }

  /** @param {Bet | {card: number}} move */
  async move(move) {
    if (this.moving || !this.view?.turn) return;
    this.moving = move;
    this.pace.resume();
    const settled = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
    try {
      await this.send("card" in move ? "plays/" : "bets/", { ...move, turn: this.view.turn.number });
    } catch (error) {
      complain(error);
    }
    await settled;
    this.moving = null;
    redraw();
  }

  /** Takes the seat back from the bot that has been playing it. */
  async comeBack() {
    const { view } = this;
    if (view?.status === "playing" && view.you && view.seats[view.you.seat].away)
      await this.send("join/", {});
  }

  /** Answers and the stream race each other; the highest version wins. @param {View} view */
  #accept(view) {
    const before = this.view;
    if (before && view.version < before.version) return;
    this.view = view;
    if (before) this.pace.notice(before, view);
    else {
      rememberCommitment(view);
      this.comeBack().catch(complain);
    }
    redraw();
  }
}
