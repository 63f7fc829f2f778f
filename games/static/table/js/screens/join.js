// Getting in: asking a newcomer's name, and following an invite link to its table.

import { h, redraw } from "../../../shared/dom.js";
import { call, load } from "../api/client.js";
import { session, setSession, signedOut } from "../api/session.js";
import { gameRoute, goInstead } from "../lib/navigation.js";
import { form } from "../parts/actions.js";
import { goat } from "../parts/art.js";
import { nameField, submitButton } from "../parts/controls.js";
import { page, waitingPage } from "../parts/frame.js";
import { redeemForm } from "../player/devices.js";
import { myGames } from "../player/my-games.js";
import { t } from "../words/language.js";
import { signInForm } from "./account.js";

/** @import { Screen } from "../lib/navigation.js" */

/** A name typed on the first screen, so that it needn't be typed again here. */
export const typedName = { value: "" };

/** @param {string} name */
export async function becomeGuest(name) {
  setSession(await call("POST", "auth/guest/", { name }));
}

/** Shown in place of any screen that needs a player, until there is one. @param {string} route @returns {Screen} */
export function nameScreen(route) {
  const invited = route === "join";
  const asGuest = () =>
    form(
      "form.stack",
      ({ name }) => becomeGuest(name),
      nameField(typedName.value),
      submitButton(invited ? t.sitDown : t.carryOn),
    );
  /** @param {string} title */
  const heading = (title) => h("div.centred", {}, goat("yellow"), h("h2", {}, title));
  const byCode = () =>
    h("details", {}, h("summary", {}, invited ? t.seatedElsewhere : t.playElsewhere), redeemForm());
  const returning = () => [
    heading(t.signInAgain),
    h("p", {}, t.signedOut),
    signInForm(),
    byCode(),
    h("details", {}, h("summary", {}, t.playAsNewGuest), asGuest()),
  ];
  const newcomer = () => [
    heading(invited ? t.invited : t.whoAreYou),
    asGuest(),
    // Someone who opens a game's own address has usually played in it on another browser.
    h(
      "details",
      { open: route === "game" || route === "replay" },
      h("summary", {}, t.haveAccount),
      signInForm(),
    ),
    byCode(),
  ];
  return {
    title: () => t.welcome,
    draw: () => page(t.welcome, h("div.panel", {}, signedOut ? returning() : newcomer())),
  };
}

/** @param {string} code @returns {Screen} */
export function joinScreen(code) {
  /** @type {string | null} */
  let failure = null;
  /** The status of a full game, set while one of its seats could still be this person's own. @type {string | undefined} */
  let fullWhile;
  load("POST", "games/join/", { code }).then(
    (view) => goInstead(gameRoute(view)),
    (problem) => {
      failure = problem.code === "not_found" ? t.noSuchCode : problem.message;
      if (["waiting", "playing"].includes(problem.gameStatus)) fullWhile = problem.gameStatus;
      redraw();
    },
  );
  return {
    title: () => t.join,
    draw: () => (fullWhile ? wayBack(fullWhile) : waitingPage(t.join, failure)),
  };
}

/** Forms to sign in or redeem a code. Either changes the player, which opens this link again. @param {string} status */
function wayBack(status) {
  return page(
    t.join,
    h(
      "div.panel",
      {},
      h("p", { role: "alert" }, status === "waiting" ? t.tableIsFull : t.startedWithout),
      h("h2", {}, t.seatIsYours),
      h("p", {}, t.seatElsewhere),
      session && myGames().length > 0 && h("p", {}, t.replacesPlayer(session.player.name)),
      redeemForm(),
      h("details", {}, h("summary", {}, t.haveAccount), signInForm()),
      h("a.button.plain", { href: "#/" }, t.backHome),
    ),
  );
}
