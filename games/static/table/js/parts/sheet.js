// The score sheet: a line for each player, a column for each round.

import { h } from "../../../shared/dom.js";
import { personButton } from "../player/safety.js";
import { t } from "../words/language.js";
import { goat, hearts, spoken } from "./art.js";
import { nameOf } from "./names.js";
import { climb } from "./seats.js";

/** @import { Score, Seat, View } from "../api/types.js" */

/** @param {View} view */
export function sheet({ seats, scores, you, ended_at }) {
  /** The seat's name, with its block button, since an ended game shows its seats nowhere else. @param {Seat} seat */
  function name(seat) {
    const text = h("bdi", {}, nameOf(seat));
    return ended_at && you && seat.player && seat.seat !== you.seat ? personButton(seat.player, text) : text;
  }
  const rounds = seats.map((_, index) => index + 1);
  const ranked = [...seats].sort((a, b) => b.hearts - a.hearts);
  const head = h(
    "tr",
    { "data-label": t.rounds },
    h("th", { scope: "col" }, t.player),
    rounds.map((round) => h("th", { scope: "col" }, spoken(round, t.round(round)))),
    h("th", { scope: "col" }, t.total),
  );
  const lines = ranked.map((seat) =>
    h(
      "tr",
      { key: seat.seat },
      h("th", { scope: "row" }, h("div.who", {}, goat(seat.colour), name(seat))),
      rounds.map((round) => cell(scores[round - 1], seat)),
      h("td.total", { "data-label": t.total }, hearts(seat.hearts)),
    ),
  );
  return h(
    "table.sheet",
    { "aria-label": t.scoreSheet, "--rounds": rounds.length },
    scores.length > 0 && h("caption.hint", {}, t.sheetExplained),
    h("thead", {}, head),
    h("tbody", {}, lines),
  );
}

/** @param {Score | undefined} score @param {Seat} seat */
function cell(score, { seat }) {
  if (!score) return h("td");
  return h(
    "td",
    { "data-won": score.hearts[seat] > 0 },
    h("b", {}, score.hearts[seat]),
    h("small", {}, climb(score.goats[seat], score.bets[seat])),
  );
}
