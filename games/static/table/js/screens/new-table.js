// Opening a table for friends.

import { h, redraw } from "../../../shared/dom.js";
import { call } from "../api/client.js";
import { gameRoute, goInstead } from "../lib/navigation.js";
import { complain, form } from "../parts/actions.js";
import { goat, spoken } from "../parts/art.js";
import { CALM_BOTS_MS, choice, dropdown, paceChoice, sizeChoice, submitButton } from "../parts/controls.js";
import { page } from "../parts/frame.js";
import { playAgainLink } from "../player/friends.js";
import { t } from "../words/language.js";
import { leagueName, myLeagues } from "./club.js";

/** @import { Colour } from "../api/types.js" */
/** @import { Content } from "../../../shared/dom.js" */

/** @param {Record<string, string>} fields */
async function openTable({ size, colour, clock, visibility, pause, league, hints }) {
  // With no clock given, the server's default holds: none in private, a minute in public or in a league.
  const table = {
    size: Number(size),
    colour,
    visibility,
    ...(league && { league }),
    ...(hints && { hints: true }),
    bot_pause_ms: Number(pause),
    ...(clock && { turn_seconds: Number(clock) }),
  };
  goInstead(gameRoute(await call("POST", "games/", table)));
}

/** @returns {[string, Content][]} */
function colours() {
  return Object.entries(t.colours).map(([colour, name]) => [
    colour,
    spoken(goat(/** @type {Colour} */ (colour)), name),
  ]);
}

/** @returns {import("../lib/navigation.js").Screen} */
export function newTableScreen() {
  /** @type {[string, string][]} */
  let leagues = [];
  const playAgain = playAgainLink();
  myLeagues().then((found) => {
    leagues = found.map((league) => [league.id, leagueName(league)]);
    redraw();
  }, complain);
  return {
    title: () => t.playFriends,
    draw: () =>
      page(
        t.playFriends,
        playAgain(),
        form(
          "form.panel",
          openTable,
          sizeChoice(4),
          choice(t.yourGoat, "colour", colours(), "blue"),
          choice(
            t.timePerTurn,
            "clock",
            [
              ["", t.unlimited],
              [30, "30 s"],
              [60, "1 min"],
              [86400, "24 h"],
            ],
            "",
          ),
          choice(
            t.whoMayJoin,
            "visibility",
            [
              ["private", t.byInvitation],
              ["public", t.everyone],
            ],
            "private",
          ),
          leagues.length > 0 && dropdown(t.countsFor, "league", [["", t.justForFun], ...leagues]),
          h("p.hint", {}, t.publicHasClock),
          paceChoice(CALM_BOTS_MS),
          h(
            "details",
            {},
            h("summary", {}, t.forLearners),
            choice(
              t.coachHints,
              "hints",
              [
                ["", t.hintsOff],
                ["on", t.hintsForAll],
              ],
              "",
            ),
          ),
          submitButton(t.openTable),
        ),
      ),
  };
}
