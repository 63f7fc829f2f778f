// Play now: a seat at once, among whoever is around.

import { h, redraw } from "../../../shared/dom.js";
import { call, callOnce } from "../api/client.js";
import { gameRoute, go, keepFresh, onScreen } from "../lib/navigation.js";
import { DAY_SECONDS } from "../player/friends.js";
import { t } from "../words/language.js";

/** @import { Shapes, View } from "../api/types.js" */

const ASK_EVERY_MS = 20_000;

/** With no table named, bots fill the seats that stay empty. @param {{size?: number, turn_seconds?: number}} [table] */
export async function seek(table = {}) {
  go(gameRoute(await call("POST", "games/seek/", table)));
}

/** After a slow game, another like it; after a live one, a game at once. @param {View} view */
export const seekAgain = ({ size, turn_seconds }) =>
  seek(turn_seconds === DAY_SECONDS ? { size, turn_seconds } : {});

export function peopleAround() {
  /** @type {Shapes["PeopleAround"] | null} */
  let around = null;
  async function ask() {
    around = await callOnce("GET", "lobby/").catch(() => null);
    redraw();
  }
  ask();
  keepFresh(ASK_EVERY_MS, ask, onScreen);
  return () => {
    const count = around && around.playing + around.waiting;
    return h("p.hint.around", {}, count !== null && (count ? t.peopleAround(count) : t.nobodyAround));
  };
}
