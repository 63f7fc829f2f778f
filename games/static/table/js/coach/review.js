// After a game: the choices that cost most, each leading to its place in the replay.

import { h, redraw } from "../../../shared/dom.js";
import { load } from "../api/client.js";
import { onScreen } from "../lib/navigation.js";
import { complain } from "../parts/actions.js";
import { button } from "../parts/controls.js";
import { t } from "../words/language.js";
import { lessonOf } from "./reasons.js";

/** @import { Shapes } from "../api/types.js" */

const ASK_AGAIN_MS = 500;

/** Polls for the review: the server answers an empty 202 while it thinks. @param {string} id @returns {Promise<Shapes["Review"]>} */
export async function loadReview(id) {
  const screen = onScreen;
  for (;;) {
    const answer = await load("GET", `games/${id}/review/`);
    if (answer.decisions) return answer;
    await new Promise((resolve) => setTimeout(() => screen.aborted || resolve(null), ASK_AGAIN_MS));
  }
}

/** The game whose review was asked for, so that it is still there on coming back from the replay. */
let wanted = "";

/** @param {string} id */
export function reviewArea(id) {
  /** @type {Shapes["Review"] | null} */
  let review = null;

  async function ask() {
    wanted = id;
    try {
      review = await loadReview(id);
    } catch (error) {
      wanted = "";
      complain(error);
    }
    redraw();
  }

  if (wanted === id) ask();
  return {
    button: () => wanted !== id && button(t.reviewMyGame, ask),
    draw: () =>
      wanted === id &&
      h(
        "section.review",
        { role: "status" },
        h("h3", {}, t.review),
        review ? lessons(id, review) : h("p", {}, t.reviewing),
      ),
  };
}

/** @param {string} id @param {Shapes["Review"]} review */
function lessons(id, { decisions, lessons: turns }) {
  const items = turns
    .flatMap((turn) => decisions.filter((decision) => decision.turn === turn))
    .map((decision) =>
      h(
        "li",
        {},
        h(
          "a",
          { href: `#/replay/${id}_${decision.turn}` },
          h("b", {}, t.round(decision.round)),
          lessonOf(decision),
        ),
      ),
    );
  const none = decisions.length ? t.nothingToLearn : t.noChoiceMade;
  return [items.length ? h("ol", {}, items) : h("p", {}, none), h("p.hint", {}, t.choiceNotLuck)];
}
