// Someone's seat: how the player stands against them, blocking and reporting. Also lifting a block.

import { h, redraw } from "../../../shared/dom.js";
import { call, callOnce } from "../api/client.js";
import { onScreen } from "../lib/navigation.js";
import { attempt, complain, form, reassure } from "../parts/actions.js";
import { button, choice, closeDialog, dialog, submitButton } from "../parts/controls.js";
import { panel } from "../parts/frame.js";
import { playerName } from "../parts/names.js";
import { t } from "../words/language.js";
import { rivalry } from "./profile.js";
import { about, dayOf, loadAll, rowButton } from "./rows.js";

/** @import { Player, Shapes } from "../api/types.js" */
/** @import { Content } from "../../../shared/dom.js" */

/** @typedef {{player: Player, screen: AbortSignal, isBlocked: boolean, standing: () => Content}} Subject */

/** The player whom the dialog is about. @type {Subject | null} */
let subject = null;

/** @param {Player} player */
function askAbout(player) {
  /** @type {Subject} */
  const asked = { player, screen: onScreen, isBlocked: false, standing: () => t.loading };
  subject = asked;
  callOnce("GET", `players/${player.id}/`)
    .then(
      (profile) => () => rivalry(profile),
      (problem) => () => (problem.status === 404 ? t.notMetYet : problem.message),
    )
    .then((standing) => {
      asked.standing = standing;
      redraw();
    });
  loadAll("me/blocks/").then((blocks) => {
    asked.isBlocked = blocks.some((block) => block.player.id === player.id);
    redraw();
  }, complain);
}

/** @param {Player} player @param {Content} content @param {string} [look] a class */
export function personButton(player, content, look = "about-person") {
  const label = t.aboutPerson(playerName(player));
  const props = { type: "button", "aria-label": label, title: label, onclick: () => askAbout(player) };
  return h(`button.${look}`, props, content);
}

/** @param {Player} player @param {boolean} blocking */
async function setBlock({ id, name }, blocking) {
  await call(blocking ? "PUT" : "DELETE", `me/blocks/${id}/`);
  reassure((blocking ? t.nowBlocked : t.nowUnblocked)(name));
}

/** @param {string} game the id of the game on screen */
export function personDialog(game) {
  if (!subject || subject.screen.aborted) return null;
  const { player, isBlocked, standing } = subject;
  // Closes the dialog first, as reporting does, since it would cover the answer.
  function toggleBlock() {
    closeDialog();
    return setBlock(player, !isBlocked);
  }
  /** @param {Record<string, string>} fields */
  async function report({ reason }) {
    closeDialog();
    await call("POST", "complaints/", { player: player.id, game, reason });
    reassure(t.reported);
  }
  function forget() {
    subject = null;
  }
  return dialog(
    playerName(player),
    forget,
    h("p.rivalry", {}, standing()),
    h("p.hint", {}, t.blockExplained),
    button(isBlocked ? t.unblock : t.block, () => attempt(toggleBlock), isBlocked ? "plain" : "danger"),
    form(
      "form.stack",
      report,
      choice(t.reportFor, "reason", Object.entries(t.reasons), "name"),
      submitButton(t.report, "plain"),
    ),
  );
}

/** The list of blocked players, hidden while it is empty. */
export function blocksPanel() {
  /** @type {Shapes["Block"][]} */
  let blocks = [];
  loadAll("me/blocks/").then((found) => {
    blocks = found;
    redraw();
  }, complain);

  /** @param {Shapes["Block"]} block */
  function row({ player, created_at }) {
    async function unblock() {
      await setBlock(player, false);
      blocks = blocks.filter((block) => block.player.id !== player.id);
    }
    const control = rowButton(t.unblock, t.unblockSomeone(player.name), () => attempt(unblock));
    return h("li", { key: player.id }, about(player.name, t.since(dayOf(created_at))), control);
  }
  return () => blocks.length > 0 && panel(t.blockedPlayers, h("ul.rows", {}, blocks.map(row)));
}
