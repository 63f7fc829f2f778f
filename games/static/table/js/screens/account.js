// The player's name, and the account that keeps their games.

import { h, redraw } from "../../../shared/dom.js";
import { call, load, Problem } from "../api/client.js";
import { endDeletedSession, session, setSession } from "../api/session.js";
import { go } from "../lib/navigation.js";
import { attempt, form, reassure } from "../parts/actions.js";
import { button, closeDialog, dialog, field, nameField, submitButton } from "../parts/controls.js";
import { passwordField, usernameField } from "../parts/credentials.js";
import { page, panel, privacyLink, waitingPage } from "../parts/frame.js";
import { devicesPanel, redeemForm, switchSession } from "../player/devices.js";
import { notificationsPanel } from "../player/notifications.js";
import { newCodeForm, offerRecoveryCode, orLostPassword, recoveryCodePanel } from "../player/recovery.js";
import { blocksPanel } from "../player/safety.js";
import { t } from "../words/language.js";

/** @import { Content } from "../../../shared/dom.js" */
/** @import { Me } from "../api/types.js" */

/** Over a laptop's Wi-Fi, only a player is shown where to type a password. @param {Content} content */
const forPlayersOnly = (content) =>
  "wifi" in document.documentElement.dataset
    ? h(
        "div",
        {},
        h("p.hint", {}, t.notOverWifi),
        h("details", {}, h("summary", {}, t.notAnOrganiser), content),
      )
    : content;

export const signInForm = () => forPlayersOnly(orLostPassword(credentialsForm()));

function credentialsForm() {
  return form(
    "form.stack",
    async (fields) => {
      switchSession(await call("POST", "auth/login/", fields));
      if (location.hash === "#/account") go("#/");
    },
    usernameField(),
    passwordField(t.password, "password", "current"),
    submitButton(t.signIn, session ? "plain" : "primary"),
  );
}

/** @param {Record<string, string>} fields */
async function register(fields) {
  try {
    return await call("POST", "auth/register/", fields);
  } catch (problem) {
    if (session || !(problem instanceof Problem && problem.code === "username_taken")) throw problem;
    // The account may be this person's own, from a try whose answer was lost. A guest's token tells the
    // server.
    return call("POST", "auth/login/", fields).catch((refusal) =>
      Promise.reject(refusal.passing ? refusal : problem),
    );
  }
}

/** @param {() => void} done @param {string} [why] */
export function registration(done, why = t.accountExplained) {
  /** @param {Record<string, string>} fields */
  async function submit(fields) {
    setSession(await register(fields));
    reassure(t.accountMade);
    done();
    await offerRecoveryCode(fields.password);
  }
  return panel(
    session ? t.keepMyGames : t.makeAccount,
    h("p.hint", {}, why),
    forPlayersOnly(
      form(
        "form.stack",
        submit,
        usernameField(),
        passwordField(t.password, "password", "new"),
        submitButton(t.makeAccount),
      ),
    ),
  );
}

/** @param {string} method @param {string} path */
async function endSession(method, path) {
  closeDialog();
  await call(method, path).catch((problem) => {
    // A dead token means that signing out worked. It proves a deletion only if this request is a retry.
    if (problem.code !== "not_authenticated" || (method === "DELETE" && !problem.repeated)) throw problem;
  });
  if (method === "DELETE") endDeletedSession();
  else setSession(null);
  go("#/");
}

async function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(await call("GET", "me/export/"), null, 2)]));
  link.download = "kill-bique.json";
  link.click();
}

/** @param {() => unknown} done */
function passwordForm(done) {
  return form(
    "form.stack",
    async (fields) => {
      await call("POST", "auth/password/", fields).catch((problem) => {
        if (problem.code !== "bad_credentials" || !problem.repeated) throw problem;
        return call("POST", "auth/password/", { current: fields.new, new: fields.new }); // Did a first try work?
      });
      reassure(t.passwordChanged);
      done();
      await offerRecoveryCode(fields.new);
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
  /** @type {string | null} */
  let failure = null;
  let deleting = false;
  const devices = session && devicesPanel();
  const blocks = session && blocksPanel();

  /** @param {Me} found */
  function show(found) {
    me = found;
    if (session) setSession({ ...session, player: { id: found.id, name: found.name } });
    redraw();
  }

  /** @param {Record<string, string>} fields */
  async function saveProfile({ name, birth_date }) {
    show(await call("PATCH", "me/", { name, birth_date: birth_date || null }));
    reassure(t.saved);
  }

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
      ? [registration(loadMe), panel(t.haveAccount, h("p.hint", {}, t.guestGamesStay), signInForm())]
      : panel(
          t.signedInAs(player.username ?? ""),
          h(
            "details",
            {},
            h("summary", {}, t.passwordAndCode),
            forPlayersOnly([passwordForm(() => devices?.refresh()), newCodeForm()]),
          ),
          button(t.signOut, () => attempt(() => endSession("POST", "auth/logout/"))),
        );

  function loadMe() {
    me = null;
    if (!session) return;
    load("GET", "me/").then(show, (problem) => {
      failure = problem.message;
      redraw();
    });
  }

  loadMe();
  return {
    title: () => t.account,
    draw() {
      if (!session)
        return page(
          t.account,
          h(
            "div.columns",
            {},
            panel(t.signIn, signInForm()),
            panel(t.playElsewhere, redeemForm()),
            registration(loadMe),
          ),
          privacyLink(),
        );
      if (!me) return waitingPage(t.account, failure);
      return page(
        t.account,
        recoveryCodePanel(),
        h(
          "div.columns",
          {},
          devices?.draw(),
          credentials(me),
          profile(me),
          notificationsPanel(),
          blocks?.(),
          me.guest && panel(t.playElsewhere, h("p.hint", {}, t.replacesPlayer(me.name)), redeemForm()),
          myData(),
        ),
        privacyLink(),
      );
    },
  };
}
