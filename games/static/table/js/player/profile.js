// The player's rating and figures, the leaderboard, and how they stand against someone.

import { h, redraw } from "../../../shared/dom.js";
import { language } from "../../../shared/language.js";
import { call, load } from "../api/client.js";
import { session } from "../api/session.js";
import { percent } from "../coach/reasons.js";
import { attempt, reassure } from "../parts/actions.js";
import { button } from "../parts/controls.js";
import { page, panel, waitingPage } from "../parts/frame.js";
import { playerName } from "../parts/names.js";
import { t } from "../words/language.js";
import { about, loadAll } from "./rows.js";

/** @import { Me, Shapes } from "../api/types.js" */
/** @import { Content } from "../../../shared/dom.js" */
/** @import { Screen } from "../lib/navigation.js" */

const GAMES_ON_CURVE = 50;
const CURVE = { width: 300, height: 80, margin: 4 };

/** @param {number} change */
export const signed = (change) => change.toLocaleString(language, { signDisplay: "exceptZero" });

/**
 * A page that waits for its data.
 * @template Data @param {() => string} title @param {Promise<Data>} loading @param {(data: Data) => Content} draw
 * @returns {Screen}
 */
function loadedScreen(title, loading, draw) {
  let show = () => waitingPage(title(), null);
  loading
    .then(
      (data) => {
        show = () => page(title(), draw(data));
      },
      (problem) => {
        show = () => waitingPage(title(), problem.message);
      },
    )
    .then(redraw);
  return { title, draw: () => show() };
}

export function profileScreen() {
  const paths = ["me/", `me/ratings/?limit=${GAMES_ON_CURVE}`, "me/stats/"];
  return loadedScreen(
    () => t.myProfile,
    Promise.all(paths.map((path) => load("GET", path))),
    ([me, { results }, stats]) => [ratingPanel(me.rating, results), statsPanel(stats), listingPanel(me)],
  );
}

/** @param {Shapes["Rating"]} rating @param {Shapes["RatedGame"][]} games latest first */
function ratingPanel({ value, provisional, games: count }, games) {
  return panel(
    t.myRating,
    h("p.rating", {}, h("b", {}, value), " ", t.ratedGames(count)),
    games.length > 0 && curve(games),
    provisional && h("p.hint", {}, t.provisionalExplained),
  );
}

/** @param {Shapes["RatedGame"][]} games latest first */
function curve(games) {
  const oldest = games[games.length - 1];
  const values = [oldest.value - oldest.change, ...games.map(({ value }) => value).reverse()];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const { width, height, margin } = CURVE;
  const points = values.map((value, index) => [
    margin + (index / games.length) * (width - 2 * margin),
    margin + (high === low ? 0.5 : (high - value) / (high - low)) * (height - 2 * margin),
  ]);
  return h(
    "figure.curve",
    {},
    h(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
      h("path", { d: `M${points.join("L")}` }),
    ),
    h("figcaption.hint", {}, t.curveRange(games.length, low, high)),
  );
}

/** @param {string} name @param {string} figure */
const figureRow = (name, figure) => h("div", {}, h("dt", {}, name), h("dd", {}, figure));

/** @param {Shapes["Stats"]} stats */
function statsPanel(stats) {
  if (!stats.games) return null;
  /** @type {[string, Shapes["Tally"]][]} */
  const tallies = [
    [t.allGames, stats],
    [t.againstPeople, stats.against_people],
    [t.withBots, stats.against_bots],
    [t.playedForMe, stats.while_away],
  ];
  const wins = tallies
    .filter(([, { games }]) => games)
    .map(([name, tally]) => figureRow(name, t.outOf(tally.wins, tally.games)));
  const bets = stats.bets
    .filter(({ placed }) => placed)
    .map(({ width, won, placed }) =>
      figureRow(t.betWidths[width] ?? width, `${t.outOf(won, placed)} (${percent(won / placed)})`),
    );
  return panel(
    t.gamesWon,
    h("dl.figures", {}, wins),
    bets.length > 0 && [h("h2", {}, t.betsWon), h("dl.figures", {}, bets)],
  );
}

/** @param {Me} me */
function listingPanel(me) {
  async function toggle() {
    Object.assign(me, await call("PATCH", "me/", { listed: !me.listed }));
    reassure(t.saved);
  }
  return panel(
    t.leaderboard,
    h("p", {}, me.listed ? t.isListed : t.isNotListed),
    h("p.hint", {}, t.whoIsListed),
    h(
      "div.buttons",
      {},
      button(me.listed ? t.unlistMe : t.listMe, () => attempt(toggle)),
      me.listed && me.guest && h("a.button.plain", { href: "#/account" }, t.makeAccount),
      h("a.button.plain", { href: "#/leaderboard" }, t.seeLeaderboard),
    ),
  );
}

export function leaderboardScreen() {
  /** @param {Shapes["Leader"]} leader */
  const row = ({ rank, player, rating }) =>
    h(
      "li",
      { key: player.id, "aria-current": player.id === session?.player.id },
      h("b", {}, rank),
      about(playerName(player), t.ratedGames(rating.games)),
      h("span.tag", {}, rating.value),
    );
  return loadedScreen(
    () => t.leaderboard,
    loadAll("leaderboard/"),
    (leaders) =>
      h(
        "div.panel",
        {},
        leaders.length ? h("ol.rows.leaders", {}, leaders.map(row)) : h("p", {}, t.nobodyListed),
        h("p.hint", {}, t.whoIsListed),
        h("a.button.plain", { href: "#/profile" }, t.myProfile),
      ),
  );
}

/** Someone's rating, and the head-to-head. @param {Shapes["PlayerProfile"]} profile */
export function rivalry({ rating, head_to_head: { games, ahead, level, behind } }) {
  return [
    h("b", {}, rating.games ? t.theirRating(rating.value, rating.provisional) : t.notRatedYet),
    h("span", {}, games ? t.headToHead(ahead, level, behind) : t.noGameTogether),
  ];
}
