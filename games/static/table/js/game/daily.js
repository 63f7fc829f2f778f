// The daily deal: its place on Home, opening it, and how the player did against everyone.

import { h, redraw } from "../../../shared/dom.js";
import { language } from "../../../shared/language.js";
import { callOnce, load } from "../api/client.js";
import { session } from "../api/session.js";
import { gameRoute, goInstead, keepFresh, onScreen } from "../lib/navigation.js";
import { complain } from "../parts/actions.js";
import { icon, spoken } from "../parts/art.js";
import { copyable } from "../parts/copy.js";
import { waitingPage } from "../parts/frame.js";
import { linkTo } from "../parts/qr.js";
import { dayOf } from "../player/rows.js";
import { t } from "../words/language.js";

/** @import { Shapes } from "../api/types.js" */
/** @typedef {Shapes["DailyStanding"]} Standing */

const ASK_EVERY_MS = 60_000;

/** The player's standing, or null until it has loaded. It changes as others finish. @param {string} path */
function followStanding(path) {
  /** @type {Standing | null} */
  let standing = null;
  /** @param {Standing} latest */
  function show(latest) {
    standing = latest;
    redraw();
  }
  load("GET", path).then(show, complain);
  keepFresh(ASK_EVERY_MS, () => callOnce("GET", path).then(show, redraw), onScreen);
  return () => standing;
}

export function dailyLink() {
  const latest = session && followStanding("daily/");
  return () => {
    const { game, result, players = 0, streak = 0 } = latest?.() ?? {};
    const untilDone = game ? t.dailyBegun : t.sameCards;
    const state = result
      ? `${t.hearts(result.hearts)}, ${t.rankAmong(t.rank(result.rank), players)}`
      : untilDone;
    return h(
      "a.button.plain.daily",
      { href: "#/daily" },
      icon(result ? "check" : "target"),
      h(
        "span",
        {},
        t.dailyDeal,
        h("small", {}, state),
        streak > 0 && h("small.streak", {}, t.streak(streak)),
      ),
    );
  };
}

/** Opens today's game, or the one already begun. @returns {import("../lib/navigation.js").Screen} */
export function dailyScreen() {
  /** @type {string | null} */
  let failure = null;
  load("POST", "daily/").then(
    (view) => goInstead(gameRoute(view)),
    (problem) => {
      failure = problem.message;
      redraw();
    },
  );
  return { title: () => t.dailyDeal, draw: () => waitingPage(t.dailyDeal, failure) };
}

/** @param {string} date the game's own day, which may be over */
export function dailyResult(date) {
  const latest = followStanding(`daily/?date=${date}`);
  return () => {
    const { result, players = 0, streak = 0 } = latest() ?? {};
    if (!result) return h("p.hint", {}, t.loading);
    const day = dayOf(date, { timeZone: "UTC" });
    const line = `${t.dailyLine(day, result.hearts, result.par)} ${linkTo("#/daily")}`;
    return h(
      "section.stack.daily-result",
      {},
      h("p.offer", {}, t.againstPar(result.hearts - result.par, result.par)),
      h("p", {}, players > 1 ? t.amongEveryone(t.rankAmong(t.rank(result.rank), players)) : t.onlyFinisher),
      players > 1 && spread(result),
      h("p.hint", {}, streak > 0 && `${t.streak(streak)}. `, t.newDealAt(midnightUtc())),
      h(
        "div.field",
        {},
        h("span", {}, t.shareResult),
        copyable(t.shareResult, line, { copied: t.lineCopied, byHand: t.copyLineByHand }),
      ),
    );
  };
}

const midnightUtc = () =>
  new Date(new Date().setUTCHours(24, 0, 0, 0)).toLocaleTimeString(language, { timeStyle: "short" });

/** A bar for each score that someone made. @param {Shapes["DailyResult"]} result */
function spread({ spread: scores, hearts: mine }) {
  const most = Math.max(...scores.map(({ players }) => players));
  const bars = scores.map(({ hearts, players }) =>
    h(
      "li",
      { "--share": players / most, "data-mine": hearts === mine },
      spoken(hearts, t.madeBy(hearts, players)),
    ),
  );
  return h("ol.spread", { "aria-label": t.everyonesHearts, "--bars": bars.length }, bars);
}
