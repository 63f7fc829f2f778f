// Lists of games, a page at a time, kept fresh while they are on screen.

import { h, redraw } from "../../../shared/dom.js";
import { language } from "../../../shared/language.js";
import { call, callOnce, load } from "../api/client.js";
import { verdict } from "../game/ending.js";
import { endedUnseen } from "../game/seen.js";
import { duration } from "../game/status.js";
import { gameRoute, keepFresh, onScreen } from "../lib/navigation.js";
import { acceptButton, answersSoFar, declineButton } from "../player/friends.js";
import {
  hasLostSeatToBot,
  isInvitedTo,
  isMineToFill,
  isMineToStart,
  isMyTurn,
  waitsForMe,
} from "../player/my-games.js";
import { dayOf } from "../player/rows.js";
import { t } from "../words/language.js";
import { attempt } from "./actions.js";
import { goat } from "./art.js";
import { button } from "./controls.js";
import { nameOf, shortNameOf } from "./names.js";
import { isPaused } from "./seats.js";

/** @import { ShortView } from "../api/types.js" */

const REFRESH_MS = 10_000;
const PAGE_SIZE = 10;

/** @param {string} filter a query for `GET games/` */
export function gameList(filter) {
  const firstPage = `games/?${filter}&limit=${PAGE_SIZE}`;
  /** @type {ShortView[] | null} */
  let games = null;
  /** @type {string | null} */
  let next = null;
  /** @type {string | null} */
  let failure = null;
  let unfolded = false; // Once more pages show, stop refreshing: it would fold the list back.

  /** @param {{results: ShortView[], next: string | null}} page @param {ShortView[]} [earlier] */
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

  /** @param {ShortView[]} first games known some other way */
  const after = (first) => [
    ...first.filter(({ id }) => !games?.some((game) => game.id === id)),
    ...(games ?? []),
  ];

  /** @param {string} whenEmpty if "", so is the result @param {ShortView[]} [all] */
  function draw(whenEmpty, all = games ?? []) {
    if (!all.length) return whenEmpty && h("p.hint", {}, games ? whenEmpty : (failure ?? t.loading));
    return [gameItems(all), next && button(t.showMore, () => attempt(more))];
  }

  return Object.assign(draw, { after });
}

/** @param {ShortView[]} games */
export const gameItems = (games) => h("ul.games", {}, games.map(item));

/** @param {ShortView} game */
function item(game) {
  const latest = news(game);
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
      h("span.names", {}, game.daily ? t.dailyDeal : game.seats.map(nameOf).join(", ")),
      h("small", {}, when(game)),
      h("span.tag", { "data-urgent": waitsForMe(game) }, request(game) ?? progress(game)),
      latest && h("span.latest-news", {}, latest),
    ),
    isInvitedTo(game.id) && h("div.buttons", {}, waitsForMe(game) && acceptButton(game), declineButton(game)),
  );
}

/** @param {ShortView} game */
function when(game) {
  if (isInvitedTo(game.id) && game.turn_seconds) return t.eachTurn(duration(game.turn_seconds));
  if (!isMyTurn(game) || !game.turn?.deadline) return dayOf(game.created_at);
  const deadline = new Date(game.turn.deadline);
  return t.timeToPlay(
    deadline.toLocaleString(language, { weekday: "short", hour: "numeric", minute: "2-digit" }),
  );
}

/** @param {ShortView} game */
function request(game) {
  if (!waitsForMe(game)) return null;
  if (hasLostSeatToBot(game)) return t.takeSeatBack;
  if (isMineToFill(game)) return t.seatToFill;
  return isMyTurn(game) ? t.yourTurn : isMineToStart(game) ? t.readyToStart : t.invitation;
}

/** What happened in the player's absence, and whom the game waits for. @param {ShortView} game */
function news(game) {
  const { you, turn, seats, status, result } = game;
  if (!you) return "";
  if (status === "waiting") return answersSoFar(game);
  if (result) return endedUnseen(game) ? verdict(game) : "";
  if (!turn || seats[you.seat].has_left) return "";
  if (hasLostSeatToBot(game)) return isPaused(game) ? t.pausedForYou : t.botPlaysForYou;
  const whoseTurn = turn.seat !== you.seat && t.waitingFor(shortNameOf(seats[turn.seat]));
  return [you.missed_turns > 0 && t.clockMoved, whoseTurn].filter(Boolean).join(" ");
}

/** @param {ShortView} game */
function progress({ status, seats, size, round, result, you, daily }) {
  if (status === "waiting") return t.seated(seats.length, size);
  if (status === "playing" && you && seats[you.seat].has_left) return daily ? t.paused : t.youLeft;
  if (isPaused({ status, seats })) return t.paused;
  if (status === "playing") return t.roundOf(round?.number ?? 1, size);
  if (!result) return t.abandoned;
  if (daily && you) return t.hearts(result.hearts[you.seat]);
  return you ? t.rank(result.ranks[you.seat]) : t.gameOver;
}
