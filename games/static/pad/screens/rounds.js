// One round at a time: each player's hearts, or their bet and goats.

import { h } from "../../shared/dom.js";
import { change, copy, names } from "../pad.js";
import { heartsIn, keyOf, RULES, roundsAt, totalsOf } from "../sheet/cells.js";
import { t } from "../words/language.js";
import { board } from "./board.js";
import { button, cellText, enter, numberBox, tryToEnter, view } from "./parts.js";

/** @param {number} round */
const isScored = (round) => names().every((_, seat) => heartsIn(copy.cells, seat, round) !== undefined);

export function currentRound() {
  const all = roundsAt(names().length);
  view.round ??= all.find((round) => !isScored(round)) ?? all.length - 1;
  return view.round;
}

/** @param {number} round */
export function turnTo(round) {
  Object.assign(view, { round, refusal: null, laying: null });
}

export function rounds() {
  const round = currentRound();
  if (view.way === "bets" && view.laying) return board(round, view.laying);
  const totals = totalsOf(copy.cells, names().length);
  return [
    h(
      "div.choice",
      { role: "group", "aria-label": t.rounds },
      roundsAt(names().length).map((other) =>
        button(`${other + 1}${isScored(other) ? " ✓" : ""}`, () => turnTo(other), {
          "aria-label": t.round(other + 1),
          "aria-pressed": String(other === round),
        }),
      ),
    ),
    starter(round),
    names().map((name, seat) =>
      h(
        "div.player",
        { role: "group", "aria-label": name, key: `${round}/${seat}` },
        h("p.spread", {}, h("bdi", {}, name), h("span", {}, t.soFar(totals[seat] ?? 0))),
        view.way === "bets" ? betAndGoats(seat, round) : hearts(seat, round),
      ),
    ),
  ];
}

/** @param {number} round */
function starter(round) {
  const title = t.round(round + 1);
  if (copy.starter !== null) {
    const name = names()[(copy.starter + round) % names().length];
    const again = round === 0 && button(t.changeStarter, () => change({ starter: null }), { class: "quiet" });
    return h("div.spread", {}, h("h2", {}, t.labelled(title, t.starts(name))), again);
  }
  const choices = names().map((name, seat) => button(name, () => change({ starter: seat })));
  return [
    h("div.starters", { role: "group", "aria-label": t.whoStarts }, h("p", {}, t.whoStarts), choices),
    h("h2", {}, title),
  ];
}

/** @param {number} seat @param {number} round */
function hearts(seat, round) {
  const key = keyOf("hearts", seat, round);
  return h(
    "div.choice",
    {},
    RULES.pays.map((paid) => {
      const isChosen = copy.cells[key] === paid;
      const tap = () => (isChosen ? enter(key, undefined) : tryToEnter(key, paid));
      return button(paid, tap, { "aria-pressed": String(isChosen) });
    }),
  );
}

/** @param {number} seat @param {number} round */
function betAndGoats(seat, round) {
  const key = keyOf("bet", seat, round);
  const paid = heartsIn(copy.cells, seat, round);
  const lay = () => Object.assign(view, { laying: { seat }, refusal: null });
  return h(
    "div.bet",
    {},
    button(key in copy.cells ? t.labelled(t.bet, cellText(key, copy.cells[key])) : t.bet, lay),
    h("label", {}, t.goats, numberBox(keyOf("goats", seat, round), {})),
    h("b", {}, paid === undefined ? "" : `${paid} ♥`),
  );
}
