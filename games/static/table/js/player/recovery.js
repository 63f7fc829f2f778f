// A lost password: showing a recovery code, and using one.

import { h, redraw } from "../../../shared/dom.js";
import { call, Problem } from "../api/client.js";
import { session } from "../api/session.js";
import { go, goInstead } from "../lib/navigation.js";
import { form, reassure } from "../parts/actions.js";
import { button, codeField, submitButton } from "../parts/controls.js";
import { passwordField, usernameField } from "../parts/credentials.js";
import { t } from "../words/language.js";
import { switchSession } from "./devices.js";

const ACCOUNT = "#/account";

/**
 * The code on show, in memory only. `from` is the screen to go back to.
 * @type {{player?: string, from: string, code?: string, failure?: string} | null}
 */
let shown = null;
let hasLostPassword = false;

addEventListener("hashchange", () => {
  hasLostPassword = false;
  if (location.hash !== ACCOUNT) shown = null;
});

/** Shows a code on the account's screen: most others change when someone signs in. @param {string} [code] */
function show(code) {
  const from = location.hash === ACCOUNT ? (shown?.from ?? ACCOUNT) : location.hash || "#/";
  shown = { player: session?.player.id, from, code };
  if (location.hash !== ACCOUNT) go(ACCOUNT);
  return shown;
}

/** Gets and shows a code for someone who has just chosen this password. @param {string} password */
export async function offerRecoveryCode(password) {
  const offer = show();
  redraw();
  try {
    offer.code = (await call("POST", "auth/recovery-code/", { password })).code;
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    offer.failure = problem.message;
  }
}

export function recoveryCodePanel() {
  if (!shown || shown.player !== session?.player.id) return null;
  const { from, code, failure } = shown;
  function close() {
    shown = null;
    if (from !== ACCOUNT) goInstead(from);
  }
  /** @param {HTMLElement} panel */
  function onmount(panel) {
    scrollTo(0, 0);
    panel.focus({ preventScroll: true });
  }
  return h(
    "section.panel.recovery",
    { tabindex: -1, "aria-live": "polite", onmount },
    h("h2", {}, t.recoveryCode),
    code && [
      h("p", {}, t.keepRecoveryCode),
      h("p.code", {}, h("b", {}, code)),
      h("p.hint", {}, t.recoveryCodeLife),
      button(t.keptIt, close, "primary"),
    ],
    failure && [h("p", {}, t.noRecoveryCodeYet, " ", failure), button(t.close, close)],
    !code && !failure && h("p", {}, t.loading),
  );
}

export const newCodeForm = () =>
  form(
    "form.stack.new-code",
    async (fields) => show((await call("POST", "auth/recovery-code/", fields)).code),
    h("p.hint", {}, t.recoveryCodeExplained),
    passwordField(t.password, "password", "current"),
    submitButton(t.newRecoveryCode, "plain"),
  );

/** @param {Record<string, string>} fields */
async function recover(fields) {
  const { username, password } = fields;
  const { recovery_code: code, ...signedIn } = await call("POST", "auth/recover/", fields).catch(
    (problem) => {
      if (problem.code !== "bad_credentials" || !problem.repeated) throw problem;
      // A try whose answer was lost may have used the code. If so, the new password works.
      return call("POST", "auth/login/", { username, password }).catch((refusal) =>
        Promise.reject(refusal.passing ? refusal : problem),
      );
    },
  );
  hasLostPassword = false;
  switchSession(signedIn);
  if (code) show(code);
  else await offerRecoveryCode(password);
  reassure(t.passwordChanged);
}

/** The sign-in form, which "Lost password" swaps for its own. @param {import("../../../shared/dom.js").Content} signIn */
export function orLostPassword(signIn) {
  function onclick() {
    hasLostPassword = !hasLostPassword;
  }
  return h(
    "div",
    {},
    hasLostPassword
      ? form(
          "form.stack.recover",
          recover,
          usernameField(),
          codeField(t.recoveryCode),
          passwordField(t.newPassword, "password", "new"),
          submitButton(t.changePassword),
          h("p.hint", {}, t.withoutRecoveryCode),
        )
      : signIn,
    h("button.lost-password", { type: "button", onclick }, hasLostPassword ? t.knowPassword : t.lostPassword),
  );
}
