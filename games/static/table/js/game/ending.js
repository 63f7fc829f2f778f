// A game that has ended: the winners, the sheet, and what to do next.

import { h, redraw } from "../../../shared/dom.js";
import { language } from "../../../shared/language.js";
import { call, callOnce } from "../api/client.js";
import { reviewArea } from "../coach/review.js";
import { gameRoute, go, keepFresh, onScreen } from "../lib/navigation.js";
import { attempt } from "../parts/actions.js";
import { goat, hearts, icon } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { nameOf } from "../parts/names.js";
import { sheet } from "../parts/sheet.js";
import { todaysMeetings } from "../player/meeting.js";
import { signed } from "../player/profile.js";
import { t } from "../words/language.js";
import { dailyResult } from "./daily.js";
import { seekAgain } from "./seek.js";

/** @import { Seat, Shapes, View } from "../api/types.js" */
/** @import { Content } from "../../../shared/dom.js" */
/** @typedef {Shapes["RematchOffer"]} Offer */

const ASK_EVERY_MS = 4000;

/** The ending's buttons. The stream says that a rematch was opened, but not what becomes of it. @param {string} id */
export function endingArea(id) {
  /** @type {Offer | null} */
  let offer = null;
  /** @type {string | null} */
  let known = null;
  /** @type {ReturnType<typeof todaysMeetings> | undefined} */
  let meeting;
  /** @type {ReturnType<typeof dailyResult> | undefined} */
  let daily;
  const review = reviewArea(id);

  async function ask() {
    offer = await callOnce("GET", `games/${id}/rematch/`).catch(() => offer);
    redraw();
  }

  keepFresh(ASK_EVERY_MS, () => known && ask(), onScreen);
  /** @param {View} view @param {Content} leagueNote */
  return (view, leagueNote) => {
    if (view.you && view.rematch !== known) {
      known = view.rematch;
      ask();
    }
    if (view.drawn && view.you) meeting ??= todaysMeetings(view);
    if (view.daily && view.you && view.result) daily ??= dailyResult(view.daily);
    return ending(view, offer, review, leagueNote, [meeting?.(), daily?.(), ratingChange(view)]);
  };
}

/**
 * @param {View} view @param {Offer | null} offer @param {ReturnType<typeof reviewArea>} review
 * @param {Content} leagueNote @param {Content} outcome what the game means beyond its table
 */
function ending(view, offer, review, leagueNote, outcome) {
  const { result, you } = view;
  const join = () => attempt(async () => go(gameRoute(await call("POST", `games/${view.id}/rematch/`))));
  const seeksAgain = you && view.rated;
  const isAlone = view.seats.filter((seat) => seat.player).length === 1;
  const hasRematch = you && view.round && !view.drawn && !view.daily && !(seeksAgain && isAlone);
  const rematch = hasRematch ? rematchChoice(offer, join, seeksAgain ? "plain" : "primary") : {};
  return h(
    "main.page.ending",
    {},
    h(
      "section.panel",
      {},
      result && !view.daily && podium(view.seats, result.ranks),
      h("h2.verdict", { tabindex: -1, "data-anchor": true }, verdict(view)),
      you && result && view.seats[you.seat].away && h("p.offer", {}, t.botFinished),
      outcome,
      view.daily && you && view.round && [review.button(), review.draw()],
      view.round && sheet(view),
      leagueNote,
      !view.daily && review.draw(),
      h("div", { role: "status" }, rematch.news && h("p.offer", {}, rematch.news)),
      h(
        "div.buttons",
        {},
        seeksAgain && button(t.playAgain, () => attempt(() => seekAgain(view)), "primary"),
        rematch.control,
        you && view.round && !view.daily && review.button(),
        view.round && view.deal.seed && h("a.button.plain", { href: `#/replay/${view.id}` }, t.watchReplay),
        h("a.button.plain", { href: "#/" }, t.home),
      ),
    ),
  );
}

/** @param {View} view */
function ratingChange({ you, seats, result }) {
  if (!you) return null;
  const { rating_change: change, away } = seats[you.seat];
  if (change === null) return null;
  const needsExplaining = away || (change < 0 && result?.ranks[you.seat] === 1);
  return [
    h("a.rating-change", { href: "#/profile" }, t.ratingChange(signed(change))),
    needsExplaining && h("p.hint", {}, t.ratedForfeit),
  ];
}

/**
 * @param {Offer | null} offer @param {() => void} join @param {"plain" | "primary"} look
 * @returns {{news?: string, control?: Content}}
 */
function rematchChoice(offer, join, look) {
  if (!offer?.game) return { control: button(t.rematch, join, look) };
  if (offer.seated)
    return { control: h(`a.button.${look}`, { href: gameRoute({ id: offer.game }) }, t.goToRematch) };
  if (offer.has_room) return { news: t.rematchOffered, control: button(t.joinRematch, join, look) };
  return { news: t.rematchFull, control: h(`a.button.${look}`, { href: "#/new" }, t.playFriends) };
}

/** @param {import("../api/types.js").ShortView} game */
export function verdict({ result, seats, you, daily }) {
  if (!result) return t.wasAbandoned;
  if (daily && you) return t.youMade(result.hearts[you.seat]);
  if (!result.hearts.some(Boolean)) return t.nobodyScored;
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
        ranks[seat.seat] === 1 && seat.hearts > 0 && h("span.crown", {}, icon("crown")),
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
