// Lists of games, a page at a time, kept fresh while they are on screen.

import { call, callOnce, load } from "../api/client.js";
import { h, redraw } from "../lib/dom.js";
import { gameRoute, keepFresh, onScreen } from "../lib/navigation.js";
import { language, t } from "../words/language.js";
import { attempt } from "./actions.js";
import { goat } from "./art.js";
import { button } from "./controls.js";
import { nameOf } from "./names.js";
import { isPaused } from "./seats.js";

/** @import { View } from "../api/types.js" */

const REFRESH_MS = 10_000;
const PAGE_SIZE = 10;

/** @param {string} filter a query for `GET games/` */
export function gameList(filter) {
  const firstPage = `games/?${filter}&limit=${PAGE_SIZE}`;
  /** @type {View[] | null} */
  let games = null;
  /** @type {string | null} */
  let next = null;
  /** @type {string | null} */
  let failure = null;
  let unfolded = false; // A refresh would fold the list back to its first page.

  /** @param {{results: View[], next: string | null}} page @param {View[]} [earlier] */
  function show(page, earlier = []) {
    games = [...earlier, ...page.results];
    // Only the query is kept: behind a proxy, the link's host may not be this page's.
    next = page.next && `games/${new URL(page.next).search}`;
    redraw();
  }

  async function more() {
    unfolded = true;
    if (next) show(await call("GET", next), games ?? []);
  }

  // A refresh that fails leaves the list as it was, and the next one tries again.
  keepFresh(REFRESH_MS, () => unfolded || callOnce("GET", firstPage).then(show, redraw), onScreen);
  load("GET", firstPage).then(show, (problem) => {
    failure = problem.message;
    redraw();
  });

  /** @param {string} whenEmpty */
  return (whenEmpty) => {
    if (!games?.length) return h("p.hint", {}, games ? whenEmpty : (failure ?? t.loading));
    return [h("ul.games", {}, games.map(item)), next && button(t.showMore, () => attempt(more))];
  };
}

/** @param {View} game */
function item(game) {
  const myTurn =
    game.you !== null && game.turn?.seat === game.you.seat && !game.seats[game.you.seat].has_left;
  const day = new Date(game.created_at).toLocaleDateString(language, { day: "numeric", month: "short" });
  return h(
    "li",
    { key: game.id },
    h(
      "a",
      { href: gameRoute(game) },
      h(
        "span.herd",
        {},
        game.seats.map((seat) => goat(seat.colour)),
      ),
      h("span.names", {}, game.seats.map(nameOf).join(", ")),
      h("small", {}, day),
      h("span.tag", { "data-urgent": myTurn }, myTurn ? t.yourTurn : progress(game)),
    ),
  );
}

/** @param {View} game */
function progress({ status, seats, size, round, result, you }) {
  if (status === "waiting") return t.seated(seats.length, size);
  if (status === "playing" && you && seats[you.seat].has_left) return t.youLeft;
  if (isPaused({ status, seats })) return t.paused;
  if (status === "playing") return t.roundOf(round?.number ?? 1, size);
  if (!result) return t.abandoned;
  return you ? t.rank(result.ranks[you.seat]) : t.gameOver;
}
