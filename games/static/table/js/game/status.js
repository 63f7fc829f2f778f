// The lines above the hand: whose turn, the time left, the latest trick, and how far the bet is.

import { h } from "../../../shared/dom.js";
import { stopExplainingTrick } from "../coach/guide.js";
import { attempt } from "../parts/actions.js";
import { icon } from "../parts/art.js";
import { button, iconButton } from "../parts/controls.js";
import { rangeOf, shortNameOf } from "../parts/names.js";
import { isPaused, trickSum } from "../parts/seats.js";
import { t } from "../words/language.js";

/** @import { Seat, View } from "../api/types.js" */
/** @import { Scene } from "../parts/seats.js" */
/** @import { LiveGame } from "./live.js" */

const HURRY_AFTER_SECONDS = 120;
const URGENT_SECONDS = 10;

/** @param {View} view @param {Scene} scene */
export function headline(view, { turn, won, score, seats, round }) {
  if (score) {
    const earned = view.you && score.hearts[view.you.seat];
    if (earned === null) return t.roundOver(round);
    return earned ? t.betWon(earned) : t.betMissed;
  }
  if (turn === null) return won ? taker(view, won.winner) : "";
  if (isPaused(view)) return t.paused;
  const betting = view.round?.phase === "betting";
  if (turn === view.you?.seat) return betting ? t.yourTurnToBet : t.yourTurnToPlay;
  return (betting ? t.isBetting : t.isPlaying)(shortNameOf(seats[turn]));
}

/** @param {View} view @param {number} winner */
const taker = (view, winner) =>
  winner === view.you?.seat ? t.youTakeTrick : t.takesTrick(shortNameOf(view.seats[winner]));

/** @param {LiveGame} game @param {View} view @param {Scene & {behind: boolean}} scene @param {import("../../../shared/dom.js").Content} help */
export function prompt(game, view, scene, help) {
  const mine = scene.turn === view.you?.seat;
  function carryOn() {
    stopExplainingTrick(view);
    game.pace.next();
  }
  return h(
    "div.prompt",
    { "data-mine": mine },
    h("h2", { tabindex: -1, "data-anchor": true }, headline(view, scene)),
    (!scene.behind || view.turn?.seat === view.you?.seat) && countdown(game, view),
    help,
    scene.behind
      ? !scene.score && iconButton("next", t.carryOn, carryOn)
      : mayHurry(game, view) &&
          button(t.hurry, () => attempt(() => game.send("hurry/", { turn: view.turn?.number }))),
  );
}

/** @param {LiveGame} game @param {View} view */
function countdown(game, { turn, seats }) {
  if (!turn?.deadline || seats[turn.seat].bot) return null;
  const seconds = Math.max(0, Math.ceil(game.secondsUntil(turn.deadline)));
  const props = { role: "timer", title: t.timeLeft, "data-urgent": seconds <= URGENT_SECONDS };
  return h("span.countdown", props, icon("clock"), duration(seconds));
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 3600) return `${Math.round(seconds / 3600)}\u00a0h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {LiveGame} game @param {View} view */
function mayHurry(game, { turn, you, turn_seconds, seats }) {
  if (!turn || !you || turn.seat === you.seat || turn_seconds !== null) return false;
  if (seats[turn.seat].bot || seats[turn.seat].away) return false;
  return -game.secondsUntil(turn.started_at) >= HURRY_AFTER_SECONDS;
}

/** What the server did in the player's place, until their next move. @param {LiveGame} game @param {View} view */
export function absence(game, { you, seats, status }) {
  if (!you || status !== "playing" || seats[you.seat].away) return null;
  const news = you.missed_turns ? t.clockMoved : game.wasAway && t.botPlayed;
  return news && h("p.absence", { role: "status" }, icon(you.missed_turns ? "clock" : "bot"), news);
}

/** The sum of the trick on the table, or a reminder of the one before. @param {View} view @param {Scene} scene */
export function latestTrick(view, { won, turn, trick }) {
  if (won)
    return h(
      "div.latest",
      { "data-fresh": true },
      trickSum(won, turn === null ? "" : taker(view, won.winner)),
    );
  const last = trick !== null && trick > 1 && view.round?.last_trick;
  return h("div.latest", {}, last && trickSum(last, t.lastTrick(shortNameOf(view.seats[last.winner]))));
}

/** How far a pawn is from its tile. @param {Seat} seat @param {boolean} over whether the round has ended */
export function goal({ bet, goats }, over) {
  if (!bet) return h("p.goal");
  const room = bet.high === null ? Number.POSITIVE_INFINITY : bet.high - goats;
  const state = room < 0 ? "past" : goats < bet.low ? "short" : "inside";
  const advice = {
    short: (over ? t.fellShort : t.toGo)(bet.low - goats),
    past: t.tooFar(-room),
    inside: bet.high === null || over ? t.onTarget : room ? t.roomFor(room) : t.takeNoTrick,
  }[state];
  return h(
    "p.goal",
    { "data-state": state },
    icon({ short: "target", inside: "check", past: "close" }[state]),
    h("span", {}, t.standing(goats, rangeOf(bet)), " ", h("b", {}, advice)),
  );
}
