// The ways to play that Home keeps out of sight: against chosen bots, at a chosen table, or watching.

import { h } from "../../../shared/dom.js";
import { recall, remember } from "../../../shared/storage.js";
import { call } from "../api/client.js";
import { gameRoute, goInstead } from "../lib/navigation.js";
import { form } from "../parts/actions.js";
import { icon } from "../parts/art.js";
import { CALM_BOTS_MS, choice, paceChoice, sizeChoice, submitButton } from "../parts/controls.js";
import { page } from "../parts/frame.js";
import { t } from "../words/language.js";

/** @param {Record<string, string>} fields */
async function playBots({ level, ...fields }) {
  const [size, pause] = [Number(fields.size), Number(fields.pause)];
  remember("bots", { size, level, pause });
  const table = { size, bots: Array(size - 1).fill(level), bot_pause_ms: pause, auto_start: true };
  goInstead(gameRoute(await call("POST", "games/", table)));
}

/** @returns {import("../lib/navigation.js").Screen} */
export function otherGamesScreen() {
  const usual = recall("bots") ?? { size: 4, level: "easy", pause: CALM_BOTS_MS };
  return {
    title: () => t.otherWays,
    draw: () =>
      page(
        t.otherWays,
        form(
          "form.panel",
          playBots,
          submitButton([icon("bot"), t.playBots]),
          h("p.hint", {}, t.practice),
          h(
            "details",
            {},
            h("summary", {}, t.botOptions),
            h(
              "div.stack",
              {},
              sizeChoice(usual.size),
              choice(t.botLevel, "level", Object.entries(t.levels), usual.level),
              paceChoice(usual.pause),
            ),
          ),
        ),
        h(
          "div.panel",
          {},
          h(
            "div.ways",
            {},
            h("a", { href: "#/find" }, icon("search"), t.findTable),
            h("a", { href: "#/watch" }, icon("eye"), t.watch),
            h("a", { href: "#/leaderboard" }, icon("crown"), t.leaderboard),
          ),
        ),
      ),
  };
}
