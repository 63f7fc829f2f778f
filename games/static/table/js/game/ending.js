// A game that has ended: the winners, the sheet, and what to do next.

import { call } from "../api/client.js";
import { h } from "../lib/dom.js";
import { gameRoute, go } from "../lib/navigation.js";
import { attempt } from "../parts/actions.js";
import { goat, hearts, icon } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { nameOf } from "../parts/names.js";
import { sheet } from "../parts/sheet.js";
import { language, t } from "../words/language.js";

/** @import { Seat, View } from "../api/types.js" */

/** @param {View} view */
export function ending(view) {
  const { result, you } = view;
  const rematch = () => attempt(async () => go(gameRoute(await call("POST", `games/${view.id}/rematch/`))));
  return h(
    "main.page.ending",
    {},
    h(
      "section.panel",
      {},
      result && podium(view.seats, result.ranks),
      h("h2.verdict", { tabindex: -1, "data-anchor": true }, verdict(view)),
      view.round && sheet(view),
      h("div", { role: "status" }, you && view.rematch && h("p.offer", {}, t.rematchOffered)),
      h(
        "div.buttons",
        {},
        you && result && button(view.rematch ? t.joinRematch : t.rematch, rematch, "primary"),
        view.round && h("a.button.plain", { href: `#/replay/${view.id}` }, t.watchReplay),
        h("a.button.plain", { href: "#/" }, t.home),
      ),
    ),
  );
}

/** @param {View} view */
function verdict({ result, seats, you }) {
  if (!result) return t.wasAbandoned;
  const winners = seats.filter(({ seat }) => result.ranks[seat] === 1);
  if (winners.length > 1) return t.shareWin(new Intl.ListFormat(language).format(winners.map(nameOf)));
  return winners[0].seat === you?.seat ? t.youWin : t.wins(nameOf(winners[0]));
}

/** Each goat on a rock as high as its rank, the best in the middle. @param {Seat[]} seats @param {number[]} ranks */
function podium(seats, ranks) {
  const steps = [...seats]
    .sort((a, b) => ranks[a.seat] - ranks[b.seat])
    .map((seat, index) =>
      h(
        "li",
        { "--rank": ranks[seat.seat], "--order": index % 2 ? -index : index },
        ranks[seat.seat] === 1 && h("span.crown", {}, icon("crown")),
        goat(seat.colour),
        h(
          "div.rock",
          {},
          h("span.unseen", {}, nameOf(seat)),
          h("b", {}, t.rank(ranks[seat.seat])),
          hearts(seat.hearts),
        ),
      ),
    );
  return h("ol.podium", {}, steps);
}
