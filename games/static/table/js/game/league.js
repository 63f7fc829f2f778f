// What a league's game is worth, which its organisers can change while it is played.

import { h, redraw } from "../../../shared/dom.js";
import { callOnce } from "../api/client.js";
import { t } from "../words/language.js";

/** @import { League, View } from "../api/types.js" */

/** Says whether the game counts. The league is read again at the start and end; until then, nothing shows. */
export function leagueNote() {
  /** @type {League | null} */
  let league = null;
  let askedWhile = "";

  /** @param {View} view */
  async function ask(view) {
    askedWhile = view.status;
    league = await callOnce("GET", `leagues/${view.league}/`).catch(() => null);
    redraw();
  }

  /** @param {View} view */
  return (view) => {
    if (!view.league || view.status === "abandoned") return null;
    if (askedWhile !== view.status) ask(view);
    return h(
      "p.hint",
      {},
      [t.leagueGame, whenItCounts(league, view), t.forfeitRule].filter(Boolean).join(" "),
    );
  };
}

/** @param {League | null} league @param {View} view */
function whenItCounts(league, view) {
  if (view.drawn) return view.status === "finished" ? "" : t.countsAtItsEnd;
  if (!league) return "";
  // A finished game may have counted before its league was closed, or under another setting.
  if (view.status === "finished") return league.online_games === "trust" ? "" : t.organiserDecides;
  if (league.closed) return t.leagueIsClosed;
  return league.online_games === "trust" ? t.countsAtItsEnd : t.countsOnceApproved;
}
