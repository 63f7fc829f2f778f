// Getting in: a name for a newcomer, and an invite link's way to its table.

import { call, load } from "../api/client.js";
import { setSession, signedOut } from "../api/session.js";
import { h, redraw } from "../lib/dom.js";
import { gameRoute, goInstead } from "../lib/navigation.js";
import { form } from "../parts/actions.js";
import { goat } from "../parts/art.js";
import { nameField, submitButton } from "../parts/controls.js";
import { page, waitingPage } from "../parts/frame.js";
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
  const returning = () => [
    heading(t.signInAgain),
    h("p", {}, t.signedOut),
    signInForm(),
    h("details", {}, h("summary", {}, t.playAsNewGuest), asGuest()),
  ];
  const newcomer = () => [
    heading(invited ? t.invited : t.whoAreYou),
    asGuest(),
    // Whoever has a game's own address has most often sat there already.
    h(
      "details",
      { open: route === "game" || route === "replay" },
      h("summary", {}, t.haveAccount),
      signInForm(),
    ),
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
  load("POST", "games/join/", { code }).then(
    (view) => goInstead(gameRoute(view)),
    (problem) => {
      failure = problem.code === "not_found" ? t.noSuchCode : problem.message;
      redraw();
    },
  );
  return {
    title: () => t.join,
    draw: () => waitingPage(t.join, failure),
  };
}
