// Playing again with past opponents: inviting them, and answering their invitations.

import { h, redraw } from "../../../shared/dom.js";
import { language } from "../../../shared/language.js";
import { call, load, Problem } from "../api/client.js";
import { gameRoute, go, goInstead } from "../lib/navigation.js";
import { attempt, complain, form, reassure } from "../parts/actions.js";
import { icon } from "../parts/art.js";
import { button, CALM_BOTS_MS, choice, submitButton } from "../parts/controls.js";
import { page, waitingPage } from "../parts/frame.js";
import { t } from "../words/language.js";
import { forgetGame } from "./my-games.js";
import { about, dayOf, rowButton } from "./rows.js";

/** @import { Player, Shapes, View } from "../api/types.js" */
/** @import { LiveGame } from "../game/live.js" */

export const DAY_SECONDS = 86400;
const FEWEST_GUESTS = 2;
const MOST_GUESTS = 5;

/** The latest opponents, or null until they have loaded. @param {number} limit */
function opponents(limit) {
  /** @type {Shapes["Opponent"][] | null} */
  let found = null;
  load("GET", `me/opponents/?limit=${limit}`).then(({ results }) => {
    found = results;
    redraw();
  }, complain);
  return () => found;
}

/** The link to "Play again with…", shown once the player has a past opponent. */
export function playAgainLink() {
  const latest = opponents(1);
  return () =>
    Boolean(latest()?.length) &&
    h("a.button.plain.again", { href: "#/again" }, icon("friends"), h("span", {}, t.playAgainWith));
}

/** @returns {import("../lib/navigation.js").Screen} */
export function playAgainScreen() {
  let known = opponents(50);
  /** @type {Set<string>} */
  const chosen = new Set();

  /** @param {Record<string, string>} fields */
  async function invite({ clock }) {
    const bots = Array(Math.max(0, FEWEST_GUESTS - chosen.size)).fill("normal");
    const table = {
      size: 1 + chosen.size + bots.length,
      invite: [...chosen],
      bots,
      bot_pause_ms: CALM_BOTS_MS,
      auto_start: true,
      turn_seconds: Number(clock) || null,
      auto_last_card: Number(clock) === DAY_SECONDS,
    };
    const view = await call("POST", "games/", table).catch(dropTheGone);
    goInstead(gameRoute(view));
  }

  /** Drops opponents who have deleted their data since the list was loaded. @param {Problem} problem */
  async function dropTheGone(problem) {
    if (problem.code !== "invalid_request") throw problem;
    /** @type {{results: Shapes["Opponent"][]}} */
    const { results } = await call("GET", "me/opponents/?limit=50");
    known = () => results;
    const gone = [...chosen].filter((id) => !results.some(({ player }) => player.id === id));
    for (const id of gone) chosen.delete(id);
    throw gone.length ? new Problem(400, { detail: t.opponentGone }) : problem;
  }

  /** @param {Shapes["Opponent"]} opponent */
  function row({ player, games, last_played_at }) {
    const box = h("input", {
      type: "checkbox",
      required: !chosen.size,
      disabled: chosen.size === MOST_GUESTS && !chosen.has(player.id),
      onchange: () => chosen.delete(player.id) || chosen.add(player.id),
    });
    const past = t.playedTogether(games, dayOf(last_played_at));
    return h("li", { key: player.id }, h("label", {}, box, about(player.name, past)));
  }

  /** @returns {[string | number, string][]} */
  const clocks = () => [
    ["", t.unlimited],
    [60, "1 min"],
    [DAY_SECONDS, "24 h"],
  ];
  return {
    title: () => t.playAgainWith,
    draw() {
      const people = known();
      if (!people?.length) return waitingPage(t.playAgainWith, people && t.noOpponents);
      return page(
        t.playAgainWith,
        form(
          "form.panel",
          invite,
          h("p", {}, t.chooseOpponents),
          h("ul.rows", {}, people.map(row)),
          choice(t.timePerTurn, "clock", clocks(), ""),
          submitButton(t.invite),
        ),
      );
    },
  };
}

/** Who won't come and who has yet to answer, for the host. @param {import("../api/types.js").ShortView} game */
export function answersSoFar({ you, seats, size }) {
  /** @param {boolean} isAwaited @param {(names: string, count: number) => string} tell */
  function sentence(isAwaited, tell) {
    const names = you?.invitations
      .filter(({ awaited }) => awaited === isAwaited)
      .map(({ player }) => player.name);
    return names?.length ? [tell(new Intl.ListFormat(language).format(names), names.length)] : [];
  }
  if (seats.length === size) return "";
  return [...sentence(false, t.wontCome), ...sentence(true, t.noAnswerYet)].join(" ");
}

/** The host's list in a lobby: whoever they have just removed, then past opponents. @param {LiveGame} game */
export function guestList(game) {
  const known = opponents(50);
  /** @type {Player[]} */
  let removed = [];

  /** @param {Player} player */
  function row({ id, name }) {
    async function invite() {
      await game.send("invitations/", { player: id });
      reassure(t.invitationSent);
    }
    const isAwaited = game.view?.you?.invitations.some(({ player, awaited }) => awaited && player.id === id);
    const detail = isAwaited && t.invitationSent;
    const control = !isAwaited && rowButton(t.invite, t.inviteSomeone(name), () => attempt(invite));
    return h("li", { key: id }, about(name, detail), control);
  }

  return {
    /** @param {Player} player */
    noteRemoved(player) {
      removed = [player, ...removed];
    },
    /** @param {View} view */
    draw({ seats }) {
      const all = [...removed, ...(known() ?? []).map(({ player }) => player)];
      const people = new Map(all.map((player) => [player.id, player]));
      for (const { player } of seats) if (player) people.delete(player.id);
      const list = h("ul.rows", {}, [...people.values()].map(row));
      return people.size > 0 && h("details", {}, h("summary", {}, t.inviteByName), list);
    },
  };
}

/** @param {{id: string}} game */
export function declineButton({ id }) {
  async function decline() {
    if (location.hash === gameRoute({ id })) goInstead("#/"); // declining hides a private game
    await call("POST", `games/${id}/decline/`);
    forgetGame(id);
  }
  return button(t.decline, () => attempt(decline));
}

/** @param {{id: string}} game */
export function acceptButton({ id }) {
  async function accept() {
    const view = await call("POST", `games/${id}/join/`, {}).catch((problem) => {
      if (problem.code !== "not_found") throw problem;
      forgetGame(id);
      throw new Problem(404, { detail: t.invitationLapsed });
    });
    go(gameRoute(view));
  }
  return button(t.accept, () => attempt(accept), "primary");
}
