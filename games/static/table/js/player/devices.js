// Carrying on from another device by a one-use code, and the list of devices that are signed in.

import { h, redraw } from "../../../shared/dom.js";
import { call, callOnce } from "../api/client.js";
import { session, setSession } from "../api/session.js";
import { goInstead, keepFresh, onScreen } from "../lib/navigation.js";
import { attempt, complain, form, reassure } from "../parts/actions.js";
import { button, codeField, submitButton } from "../parts/controls.js";
import { page, panel } from "../parts/frame.js";
import { linkTo, qrAndCode } from "../parts/qr.js";
import { t } from "../words/language.js";
import { about, dayOf, loadAll, rowButton } from "./rows.js";

/** @import { Shapes } from "../api/types.js" */

const CODE_LIFE_MS = 10 * 60_000;
const ASK_EVERY_MS = 3000;
const REFRESH_MS = 20_000;

/**
 * Signs in, and revokes the old token, which would otherwise go on notifying this browser.
 * @param {import("../api/session.js").Session} next
 */
export function switchSession(next) {
  if (session) callOnce("POST", "auth/logout/").catch(() => {}); // the new player needn't wait for this
  setSession(next);
}

/** @param {Record<string, string>} fields a code, or the whole link */
async function redeem({ code }) {
  const arrived = await call("POST", "auth/redeem/", { code: code.slice(code.lastIndexOf("/") + 1) });
  if (/^#\/(account|continue)/.test(location.hash)) goInstead("#/");
  switchSession(arrived);
  reassure(t.welcomeBack(arrived.player.name));
}

export const redeemForm = () => [
  h("p.hint", {}, t.whereToGetCode),
  form("form.stack", redeem, codeField(t.transferCode), submitButton(t.useCode, "plain")),
];

/**
 * Where the QR code leads. It waits for a tap, since a code works once and replaces whoever plays here.
 * @param {string} code @returns {import("../lib/navigation.js").Screen}
 */
export function continueScreen(code) {
  return {
    title: () => t.continueHere,
    draw: () =>
      page(
        t.continueHere,
        h(
          "div.panel",
          {},
          h("p", {}, t.continueHereExplained),
          session && h("p", {}, t.replacesPlayer(session.player.name)),
          button(t.continueHere, () => attempt(() => redeem({ code })), "primary"),
        ),
      ),
  };
}

export function devicesPanel() {
  /** @type {Shapes["Token"][]} */
  let tokens = [];
  /** @type {{code: string, until: number} | null} */
  let offer = null;

  /** @param {Shapes["Token"][]} found */
  function show(found) {
    if (offer && found.some(({ id }) => tokens.length > 0 && !tokens.some((token) => token.id === id))) {
      offer = null;
      reassure(t.deviceArrived);
    }
    tokens = found;
    redraw();
  }

  async function askForCode() {
    tokens = (await call("GET", "me/tokens/?limit=100")).results; // refreshed first, or an older device would look new
    const until = Date.now() + CODE_LIFE_MS; // not `expires_at`: this device's clock may be wrong
    offer = { code: (await call("POST", "auth/transfer/")).code, until };
  }

  const refresh = () => callOnce("GET", "me/tokens/?limit=100").then(({ results }) => show(results), redraw);

  function watchOffer() {
    if (offer && Date.now() > offer.until) offer = null;
    if (offer) refresh();
    redraw();
  }

  /** @param {Shapes["Token"]} token */
  function row({ id, current, platform, created_at }) {
    async function signOut() {
      await call("DELETE", `me/tokens/${id}/`).catch((problem) => {
        if (problem.status !== 404) throw problem; // a 404 means already signed out
      });
      tokens = tokens.filter((token) => token.id !== id);
    }
    const name = current ? t.thisDevice : (t.platforms[platform ?? ""] ?? t.otherDevice);
    const since = t.since(dayOf(created_at, { hour: "numeric", minute: "2-digit" }));
    const control = rowButton(t.disconnect, `${t.disconnect} (${name}, ${since})`, () => attempt(signOut));
    return h("li", { key: id }, about(name, since), !current && control);
  }

  loadAll("me/tokens/").then(show, complain);
  keepFresh(ASK_EVERY_MS, watchOffer, onScreen);
  keepFresh(REFRESH_MS, () => offer || refresh(), onScreen);
  const draw = () =>
    panel(
      t.myDevices,
      offer
        ? h(
            "div.stack.transfer",
            {},
            qrAndCode(linkTo(`#/continue/${offer.code}`), t.transferQr, t.oneUseCode, offer.code),
            h("p", {}, t.howToTransfer),
            h("p.hint", {}, t.keepCodeSecret),
          )
        : button(t.continueElsewhere, () => attempt(askForCode)),
      h("ul.rows", {}, tokens.map(row)),
    );
  return { draw, refresh };
}
