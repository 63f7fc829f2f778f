// The rules, on one screen.

import { h } from "../../../shared/dom.js";
import { guideLink } from "../coach/guide.js";
import { hearts } from "../parts/art.js";
import { card } from "../parts/card.js";
import { bar, languageButton } from "../parts/frame.js";
import { t } from "../words/language.js";

/** Cards whose heads the rulebook gives, so they hold whatever deck the server uses. */
const EXAMPLE = { cards: [40, 5, 47, 18], deck: Object.assign(Array(50).fill(1), { 39: 5, 4: 3 }) };

export function rules() {
  /** @type {[string, number][]} */
  const tiles = [
    [t.rows(4), 2],
    [t.rows(3), 3],
    [t.rows(2), 4],
    [t.eitherEnd, 5],
  ];
  const pay = h(
    "ul.payouts",
    {},
    tiles.map(([name, count]) => h("li", {}, h("small", {}, name), hearts(count))),
  );
  const trick = h(
    "figure.example",
    {},
    h(
      "div",
      {},
      EXAMPLE.cards.map((number) => card(number, EXAMPLE.deck)),
    ),
    h("figcaption", {}, t.exampleWinner, " ", h("b", {}, t.sum(10, 5, 15))),
  );
  /** @param {string} title @param {string} text @param {import("../../../shared/dom.js").Content} [figure] */
  const step = (title, text, figure) => h("li", {}, h("h2", {}, title), h("p", {}, text), figure);
  const { bet, tricks, score } = t.ruleTitles;
  return h(
    "div.rules",
    {},
    h("p", {}, t.ruleAim),
    h("ol", {}, step(bet, t.ruleBet, pay), step(tricks, t.ruleTricks, trick), step(score, t.ruleScore)),
    h("p.hint", {}, t.credit),
  );
}

/** @returns {import("../lib/navigation.js").Screen} */
export function rulesScreen() {
  return {
    title: () => t.rules,
    draw: () => [
      bar(t.rules, languageButton()),
      h("main.page.broad", {}, h("div.panel", {}, rules(), guideLink())),
    ],
  };
}
