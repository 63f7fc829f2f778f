// The players, each with the card that they have played.

import { h } from "../../../shared/dom.js";
import { personButton } from "../player/safety.js";
import { t } from "../words/language.js";
import { goat, hearts, icon, spoken } from "./art.js";
import { card } from "./card.js";
import { nameOf, placeOf, rangeOf } from "./names.js";

/** @import { Bet, Play, Score, Seat, View, WonTrick } from "../api/types.js" */

/**
 * One moment at the table, live or replayed.
 * @typedef {object} Scene
 * @property {number} round
 * @property {number | null} trick the trick's number; null before the first card and once the round is scored
 * @property {Seat[]} seats
 * @property {Play[]} plays the cards on the table
 * @property {WonTrick | null} won set when those cards are a finished trick
 * @property {Score | null} score set when the round's hearts are shown instead of cards
 * @property {number | null} turn the seat that everyone waits for
 */

/** Play stops while every person is away. @param {Pick<View, "status" | "seats">} game */
export const isPaused = ({ status, seats }) =>
  status === "playing" && seats.every((seat) => seat.bot || seat.away);

/** @param {Scene} scene @param {number[]} deck @param {number | null} mySeat */
export function seatList(scene, deck, mySeat) {
  const items = scene.seats.map((seat) =>
    h(
      "li.seat",
      {
        key: seat.seat,
        "data-colour": seat.colour,
        "data-winner": scene.won?.winner === seat.seat,
        "aria-current": scene.turn === seat.seat,
      },
      plate(seat, seat.seat === mySeat),
      h("div.slot", {}, scene.score ? earnings(scene.score.hearts[seat.seat]) : played(scene, seat, deck)),
      seat.player && mySeat !== null && seat.seat !== mySeat && personButton(seat.player, icon("more")),
    ),
  );
  return h("ol.seats", { "aria-label": t.players, "--seats": items.length }, items);
}

/** @param {Seat} seat @param {boolean} mine */
function plate(seat, mine) {
  const { bet, goats } = seat;
  const byBot = seat.bot || seat.away;
  return h(
    "div.plate",
    {},
    goat(seat.colour),
    h(
      "p.name",
      { title: nameOf(seat) },
      h("bdi", {}, nameOf(seat)),
      byBot && spoken(icon("bot"), seat.bot ? t.bot(t.levels[seat.bot]) : t.away),
    ),
    mine && h("small.you", {}, t.you),
    hearts(seat.hearts),
    h("p.climb", {}, bet && climb(goats, bet)),
  );
}

/** Where a goat stands, and where it is meant to. @param {number} goats @param {Bet} bet */
export function climb(goats, bet) {
  return spoken(
    [h("strong", {}, goats), icon("target"), rangeOf(bet)],
    `${t.goats(goats)}, ${t.betOn(placeOf(bet))}`,
  );
}

/** @param {Scene} scene @param {Seat} seat @param {number[]} deck */
function played({ plays, won, turn }, { seat }, deck) {
  const play = plays.find((each) => each.seat === seat);
  if (!play) return turn === seat && h("span.thinking", { "aria-hidden": true }, h("i"), h("i"), h("i"));
  return h(
    "div.played",
    { key: play.card },
    card(play.card, deck),
    won?.winner === seat && h("b.gain", { "aria-hidden": true }, `+${won.goats}`),
  );
}

/** @param {number} count */
function earnings(count) {
  return count
    ? h("p.earned", {}, spoken([icon("heart"), h("b", {}, `+${count}`)], t.betWon(count)))
    : h("p.missed", {}, spoken(icon("close"), t.betMissed));
}

/** "Léa takes the trick: 9 heads + 5 = 14". @param {WonTrick} trick @param {string} lead */
export function trickSum(trick, lead) {
  return h("p.sum", {}, h("span", {}, lead), " ", h("b", {}, t.sum(trick.heads, trick.lowest, trick.goats)));
}
