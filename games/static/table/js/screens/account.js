// The player's name, and the account that keeps their games.

import { call } from "../api/client.js";
import { session, setSession } from "../api/session.js";
import { h, redraw } from "../lib/dom.js";
import { go } from "../lib/navigation.js";
import { attempt, complain, form, reassure } from "../parts/actions.js";
import { button, closeDialog, dialog, field, nameField, submitButton } from "../parts/controls.js";
import { page, panel, waitingPage } from "../parts/frame.js";
import { t } from "../words/language.js";

/** @import { Me } from "../api/types.js" */

const usernameField = () =>
  field(t.username, { name: "username", autocomplete: "username", autocapitalize: "none" });

/** @param {string} label @param {string} name @param {"new" | "current"} kind */
const passwordField = (label, name, kind) =>
  field(label, { name, type: "password", autocomplete: `${kind}-password` });

export function signInForm() {
  return form(
    "form.stack",
    async (fields) => {
      setSession(await call("POST", "auth/login/", fields));
      if (location.hash === "#/account") go("#/");
    },
    usernameField(),
    passwordField(t.password, "password", "current"),
    submitButton(t.signIn, session ? "plain" : "primary"),
  );
}

/** @param {string} method @param {string} path */
async function endSession(method, path) {
  closeDialog();
  await call(method, path);
  setSession(null);
  go("#/");
}

async function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(await call("GET", "me/export/"), null, 2)]));
  link.download = "kill-bique.json";
  link.click();
}

function passwordForm() {
  return form(
    "form.stack",
    async (fields) => {
      await call("POST", "auth/password/", fields);
      reassure(t.saved);
    },
    passwordField(t.currentPassword, "current", "current"),
    passwordField(t.newPassword, "new", "new"),
    submitButton(t.changePassword, "plain"),
  );
}

/** @returns {import("../lib/navigation.js").Screen} */
export function accountScreen() {
  /** @type {Me | null} */
  let me = null;
  let deleting = false;

  /** @param {Me} found */
  function show(found) {
    me = found;
    if (session) setSession({ ...session, player: { id: found.id, name: found.name } });
    redraw();
  }

  /** @param {Record<string, string>} fields */
  async function register(fields) {
    setSession(await call("POST", "auth/register/", fields));
    show(await call("GET", "me/"));
    reassure(t.accountMade);
  }

  /** @param {Record<string, string>} fields */
  async function saveProfile({ name, birth_date }) {
    show(await call("PATCH", "me/", { name, birth_date: birth_date || null }));
    reassure(t.saved);
  }

  const registration = () =>
    panel(
      session ? t.keepMyGames : t.makeAccount,
      h("p.hint", {}, t.accountExplained),
      form(
        "form.stack",
        register,
        usernameField(),
        passwordField(t.password, "password", "new"),
        submitButton(t.makeAccount),
      ),
    );

  /** @param {Me} player */
  const profile = (player) =>
    panel(
      t.profile,
      form(
        "form.stack",
        saveProfile,
        nameField(player.name),
        field(t.birthDate, { name: "birth_date", type: "date", value: player.birth_date, required: false }),
        h("p.hint", {}, t.birthDateExplained),
        submitButton(t.save, "plain"),
      ),
    );

  /** @param {boolean} value */
  const askDeletion = (value) => () => {
    deleting = value;
  };

  const myData = () => [
    panel(
      t.myData,
      h(
        "div.buttons",
        {},
        button(t.download, () => attempt(download)),
        button(t.deleteMe, askDeletion(true)),
      ),
    ),
    deleting &&
      dialog(
        t.deleteMe,
        askDeletion(false),
        h("p", {}, t.deleteExplained),
        h(
          "div.buttons",
          {},
          button(t.cancel, closeDialog),
          button(t.deleteForGood, () => attempt(() => endSession("DELETE", "me/")), "danger"),
        ),
      ),
  ];

  /** @param {Me} player */
  const credentials = (player) =>
    player.guest
      ? [registration(), panel(t.haveAccount, h("p.hint", {}, t.guestGamesStay), signInForm())]
      : panel(
          t.signedInAs(player.username ?? ""),
          h("details", {}, h("summary", {}, t.changePassword), passwordForm()),
          button(t.signOut, () => attempt(() => endSession("POST", "auth/logout/"))),
        );

  if (session) call("GET", "me/").then(show, complain);
  return {
    title: () => t.account,
    draw() {
      if (!session)
        return page(t.account, h("div.columns", {}, panel(t.signIn, signInForm()), registration()));
      if (!me) return waitingPage(t.account, null);
      return page(t.account, h("div.columns", {}, credentials(me), profile(me), myData()));
    },
  };
}
