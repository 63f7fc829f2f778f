// An ended game, step by step, with every hand open.

import { h, redraw } from "../../../shared/dom.js";
import { load } from "../api/client.js";
import { bubble } from "../coach/bubble.js";
import { cardOf, lessonOf } from "../coach/reasons.js";
import { loadReview } from "../coach/review.js";
import { goat, icon } from "../parts/art.js";
import { board } from "../parts/board.js";
import { card } from "../parts/card.js";
import { button, dialog, iconButton } from "../parts/controls.js";
import { bar, waitingPage } from "../parts/frame.js";
import { nameOf, shortNameOf } from "../parts/names.js";
import { seatList, trickSum } from "../parts/seats.js";
import { t } from "../words/language.js";
import { stepsOf } from "./steps.js";
import { commitmentOf, dealIsSound } from "./verify.js";

/** @import { Replay, View } from "../api/types.js" */
/** @import { Step } from "./steps.js" */

const STEP_MS = 1100;

/** @param {string} id @param {number} turn of a choice that the review discusses, else NaN */
async function loadReplay(id, turn) {
  /** @type {[View, Replay]} */
  const [view, replay] = await Promise.all([load("GET", `games/${id}/`), load("GET", `games/${id}/replay/`)]);
  const commitment = commitmentOf(view);
  const steps = stepsOf(replay, view.scores);
  const decision =
    turn && view.you ? (await loadReview(id)).decisions.find((each) => each.turn === turn) : undefined;
  const card = decision && cardOf(decision.played);
  const lessonAt = steps.findIndex(
    ({ round, gone }) => round === decision?.round && (!card || gone.includes(card)),
  );
  return { replay, commitment, steps, decision, lessonAt, sound: dealIsSound(replay, commitment) };
}

/** @param {string} place a game's id, then maybe "_" and a turn @returns {import("../lib/navigation.js").Screen} */
export function replayScreen(place) {
  const [id, turn] = place.split("_");
  /** @type {Awaited<ReturnType<typeof loadReplay>> | null} */
  let game = null;
  /** @type {string | null} */
  let failure = null;
  let at = 0;
  let timer = 0;
  let explaining = false;

  loadReplay(id, Number(turn))
    .then((loaded) => {
      at = Math.max(0, loaded.lessonAt);
      if (loaded.steps.length) game = loaded;
      else failure = t.nothingToReplay;
    })
    .catch((problem) => {
      failure = problem.message;
    })
    .finally(redraw);

  /** @param {number} index @param {boolean} [playing] */
  function show(index, playing = false) {
    const last = (game?.steps.length ?? 1) - 1;
    at = Math.max(0, Math.min(last, index));
    clearTimeout(timer);
    const pause = game?.steps[at].won || game?.steps[at].score ? 2 * STEP_MS : STEP_MS;
    timer = playing && at < last ? setTimeout(() => show(at + 1, true), pause) : 0;
    redraw();
  }

  /** @param {Step[]} steps */
  function transport(steps) {
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => show(Number(target.value));
    const slider = {
      type: "range",
      max: steps.length - 1,
      "aria-label": t.step,
      ".value": String(at),
      oninput,
    };
    return h(
      "div.transport",
      {},
      iconButton("back", t.previousStep, () => show(at - 1)),
      timer
        ? iconButton("pause", t.pause, () => show(at))
        : iconButton("play", t.play, () => show((at + 1) % steps.length, true)),
      iconButton("next", t.nextStep, () => show(at + 1)),
      h("input", { ...slider, "aria-valuetext": `${t.round(steps[at].round)}, ${momentOf(steps[at])}` }),
    );
  }

  /** @param {boolean} value */
  const explain = (value) => () => {
    explaining = value;
  };

  return {
    title: () => t.replay,
    close: () => clearTimeout(timer),
    draw() {
      if (!game) return waitingPage(t.replay, failure);
      const { replay, steps, sound, commitment, decision, lessonAt } = game;
      const step = steps[at];
      const verdict = sound ? t.dealVerified : t.dealWrong;
      return [
        bar(
          [t.roundOf(step.round, step.seats.length), " ", h("small", {}, momentOf(step))],
          button([icon(sound ? "check" : "close"), verdict], explain(true), sound ? "plain" : "danger"),
        ),
        h(
          "main.table.replay",
          {},
          board(step.seats, null),
          seatList(step, replay.heads, null),
          decision && at === lessonAt && bubble(step.trick ? "board" : "seats", lessonOf(decision)),
          h(
            "div.dock",
            {},
            h("div.latest", { role: "status", "data-fresh": Boolean(step.won) }, caption(step, replay.heads)),
            transport(steps),
            openHands(step, replay.heads),
          ),
        ),
        explaining && dialog(verdict, explain(false), proof(sound, replay.seed, commitment)),
      ];
    },
  };
}

/** @param {Step} step */
const momentOf = ({ trick, score }) => (trick ? t.trickOf(trick) : score ? t.scores : t.betting);

/** @param {Step} step @param {number[]} deck */
function caption({ won, plays, seats, score, round }, deck) {
  if (won) return trickSum(won, t.takesTrick(shortNameOf(seats[won.winner])));
  const play = plays.at(-1);
  if (play) return h("p", {}, t.plays(shortNameOf(seats[play.seat]), t.card(play.card, deck[play.card - 1])));
  return h("p", {}, score ? t.roundOver(round) : t.betsAreLaid);
}

/** @param {Step} step @param {number[]} deck */
function openHands({ seats, hands, gone }, deck) {
  /** @param {number} number */
  const held = (number) => {
    const played = gone.includes(number);
    return h("span", { key: number, "data-gone": played, "aria-hidden": played }, card(number, deck));
  };
  const items = seats.map((seat) =>
    h("li", {}, h("div.who", {}, goat(seat.colour), h("bdi", {}, nameOf(seat))), hands[seat.seat].map(held)),
  );
  return h("ul.open-hands", { "aria-label": t.hands }, items);
}

/** @param {boolean} sound @param {string} seed @param {string} commitment */
function proof(sound, seed, commitment) {
  return [
    h("p", {}, sound ? t.dealExplained : t.dealWrongExplained),
    h(
      "dl.proof",
      {},
      h("dt", {}, t.commitment),
      h("dd", {}, commitment),
      h("dt", {}, t.seed),
      h("dd", {}, seed),
    ),
  ];
}
