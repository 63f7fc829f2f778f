// One game, from its lobby to its final sheet.

import { h, redraw } from "../../../shared/dom.js";
import { isExplainingTrick } from "../coach/guide.js";
import { goInstead } from "../lib/navigation.js";
import { attempt, complain } from "../parts/actions.js";
import { button, closeDialog, dialog, iconButton } from "../parts/controls.js";
import { bar, languageButton, waitingPage } from "../parts/frame.js";
import { sheet } from "../parts/sheet.js";
import { rules } from "../screens/rules.js";
import { t } from "../words/language.js";
import { endingArea } from "./ending.js";
import { leagueNote } from "./league.js";
import { LiveGame } from "./live.js";
import { lobby } from "./lobby.js";
import { playArea } from "./play.js";

/** @import { View } from "../api/types.js" */

/** @param {View} view */
const canLeave = ({ you, status }) => Boolean(you) && (status === "waiting" || status === "playing");

/** @param {View} view */
function whatLeavingDoes({ seats, you, status, daily, rated }) {
  if (daily) return t.leavePausesDaily;
  const others = seats.filter((seat) => seat.player && seat.seat !== you?.seat);
  if (status === "waiting") return others.length ? t.leaveFreesSeat : t.leaveClosesTable;
  if (others.every((seat) => seat.has_left)) return rated ? t.leaveEndsRated : t.leaveEndsGame;
  const meanwhile = others.every((seat) => seat.away) ? t.leavePauses : t.leaveToBot;
  return rated ? `${meanwhile} ${t.lastUnlessBack}` : meanwhile;
}

const otherAccount = () => h("a", { href: "#/account" }, t.satWithAccount);

/** @param {string} id @returns {import("../lib/navigation.js").Screen} */
export function gameScreen(id) {
  const game = new LiveGame(id);
  const play = playArea(game);
  const ending = endingArea(id);
  const aboutLeague = leagueNote();
  const ticker = setInterval(() => (game.view?.turn || game.view?.starts_at) && redraw(), 1000); // for the countdowns
  const wake = () => document.hidden || game.comeBack().catch(complain);
  document.addEventListener("visibilitychange", wake);
  /** @type {"rules" | "sheet" | "leave" | null} */
  let opened = null;

  /** @param {typeof opened} name */
  const open = (name) => () => {
    opened = name;
  };

  async function leave() {
    closeDialog();
    await game.leave();
    goInstead("#/");
  }

  /** @param {View} view */
  function openDialog(view) {
    if (opened === "rules") return dialog(t.rules, open(null), rules());
    if (opened === "sheet") return dialog(t.scoreSheet, open(null), sheet(view));
    if (opened !== "leave" || !canLeave(view)) return null;
    return dialog(
      t.leaveTable,
      open(null),
      h("p", {}, whatLeavingDoes(view)),
      view.league && view.status === "playing" && h("p", {}, t.forfeitRule),
      h(
        "div.buttons",
        {},
        button(t.stay, closeDialog),
        button(t.leave, () => attempt(leave), view.daily ? "primary" : "danger"),
      ),
    );
  }

  /** @param {View} view */
  function stage(view) {
    const help = iconButton("help", t.rules, open("rules"));
    const exit = canLeave(view) && iconButton("door", t.leaveTable, open("leave"));
    if (view.status === "waiting")
      return [bar(t.waitingRoom, languageButton(), help, exit), lobby(game, view, aboutLeague(view))];
    if (view.status !== "playing" && !game.pace.pause)
      return [bar(view.daily ? t.dailyDeal : t.gameOver, languageButton()), ending(view, aboutLeague(view))];
    const scene = game.pace.scene(view, isExplainingTrick(view));
    const moment = scene.trick ? t.trickOf(scene.trick) : scene.score ? t.scores : t.betting;
    const title = [t.roundOf(scene.round, view.size), " ", h("small", {}, moment)];
    const scores = iconButton("sheet", t.scoreSheet, open("sheet"));
    return [bar(title, languageButton(), scores, help, exit), play(view, scene)];
  }

  return {
    title: () => (game.view?.you && game.view.turn?.seat === game.view.you.seat ? t.yourTurn : t.table),
    offline: () => !game.connected,
    draw() {
      if (game.refusal) return waitingPage(t.table, t.tableGone, !game.view && otherAccount());
      if (!game.view) return waitingPage(t.table, null);
      return [stage(game.view), openDialog(game.view)];
    },
    close() {
      game.stop();
      clearInterval(ticker);
      document.removeEventListener("visibilitychange", wake);
    },
  };
}
