// A table that waits for its players.

import { h } from "../../../shared/dom.js";
import { attempt, form } from "../parts/actions.js";
import { goat, icon } from "../parts/art.js";
import { button, dropdown, iconButton, submitButton } from "../parts/controls.js";
import { copyable } from "../parts/copy.js";
import { panel } from "../parts/frame.js";
import { nameOf } from "../parts/names.js";
import { linkTo, qrAndCode } from "../parts/qr.js";
import { answersSoFar, DAY_SECONDS, declineButton, guestList } from "../player/friends.js";
import { isInvitedTo, isMineToFill } from "../player/my-games.js";
import { offerInLobby } from "../player/notifications.js";
import { personButton } from "../player/safety.js";
import { t } from "../words/language.js";
import { duration } from "./status.js";

/** @import { Content } from "../../../shared/dom.js" */
/** @import { Seat, View } from "../api/types.js" */
/** @import { LiveGame } from "./live.js" */

const FEWEST_PLAYERS = 3;

/** @type {WeakMap<LiveGame, ReturnType<typeof guestList>>} */
const guestLists = new WeakMap();

/** The game's guest list, made when first needed, since only a host has one. @param {LiveGame} game */
function guestListOf(game) {
  const list = guestLists.get(game) ?? guestList(game);
  guestLists.set(game, list);
  return list;
}

/** @param {LiveGame} game @param {View} view @param {Content} leagueNote */
export function lobby(game, view, leagueNote) {
  if (view.starts_at && view.you) return shortWait(game, view, view.starts_at);
  const hosting = view.you?.seat === view.host;
  const free = view.size - view.seats.length;
  const answers = answersSoFar(view);
  const toFill = isMineToFill(view);
  // A host who invited by name comes for the answers, and needs the code less.
  const byName = Boolean(view.you?.invitations.length);
  const sharing = [offerInLobby(view), view.code && invitation(view.code)];
  return h(
    "main.page.lobby",
    {},
    !byName && sharing,
    panel(
      t.seated(view.seats.length, view.size),
      (answers || toFill) &&
        h(
          "p.answers",
          { role: "status", "data-urgent": toFill },
          answers,
          toFill && h("b", {}, view.league ? t.fillWithMember : t.fillTheSeat),
        ),
      seating(game, view, hosting),
      h("p.hint", {}, view.turn_seconds ? t.clockOf(duration(view.turn_seconds)) : t.noClock),
      leagueNote,
      view.you && view.rated && h("p.hint", {}, t.ratedUnlessChosen),
      view.you && view.opened_by_seek && view.turn_seconds === DAY_SECONDS && h("p.hint", {}, t.slowSeatKept),
      hosting && free > 0 && guestListOf(game).draw(view),
      hosting && free > 0 && !view.league && addBot(game, view),
      hosting && start(game, view),
      !view.you && free > 0 && button(t.sitDown, () => attempt(() => sitDown(game)), "primary"),
      !view.you && isInvitedTo(view.id) && declineButton(view),
      view.auto_start ? h("p.hint", {}, t.startsWhenFull) : !hosting && h("p.hint", {}, t.hostWillStart),
      !view.auto_start && view.visibility === "public" && h("p.hint", {}, t.startsWithoutHost),
    ),
    byName && sharing,
  );
}

/** The table of Play now, which asks nothing of its host. @param {LiveGame} game @param {View} view @param {string} startsAt */
function shortWait(game, view, startsAt) {
  const seconds = Math.ceil(game.secondsUntil(startsAt));
  return h(
    "main.page",
    {},
    panel(
      t.seated(view.seats.length, view.size),
      h("p.starting", { role: "timer" }, seconds > 0 ? t.startsIn(seconds) : t.starting),
      seating(game, view, false),
      h("p.hint", {}, t.botsWillFill, " ", view.turn_seconds && t.clockOf(duration(view.turn_seconds))),
      view.rated && h("p.hint", {}, t.ratedGame),
    ),
  );
}

/** @param {LiveGame} game @param {View} view @param {boolean} hosting */
function seating(game, view, hosting) {
  return h(
    "ol.guests",
    {},
    view.seats.map((seat) => guest(game, view, seat, hosting)),
    Array.from({ length: view.size - view.seats.length }, () =>
      h("li.vacant", {}, icon("person"), t.freeSeat),
    ),
  );
}

/** @param {LiveGame} game */
function sitDown(game) {
  return game.send("join/", {}).catch((problem) => {
    if (problem.code === "not_found") problem.message = t.cannotSit; // a block: the table does exist
    throw problem;
  });
}

/** @param {LiveGame} game @param {View} view @param {Seat} seat @param {boolean} hosting */
function guest(game, view, seat, hosting) {
  const mine = seat.seat === view.you?.seat;
  const roles = [
    mine && t.you,
    seat.seat === view.host && !view.starts_at && t.host,
    seat.bot && t.bot(t.levels[seat.bot]),
  ];
  const seen = new URLSearchParams(seat.player ? { player: seat.player.id } : { colour: seat.colour });
  async function remove() {
    await game.send(`seats/${seat.seat}/?${seen}`, undefined, "DELETE");
    if (seat.player) guestListOf(game).noteRemoved(seat.player);
  }
  const removable = hosting && !mine && !(view.opened_by_seek && seat.player);
  return h(
    "li",
    { key: seat.colour },
    goat(seat.colour),
    h("bdi", {}, nameOf(seat)),
    h("small", {}, roles.filter(Boolean).join(", ")),
    seat.player &&
      !mine &&
      (view.you || isInvitedTo(view.id)) &&
      personButton(seat.player, icon("more"), "icon-button"),
    removable && iconButton("close", t.remove(nameOf(seat)), () => attempt(remove)),
  );
}

/** @param {LiveGame} game @param {View} view */
function addBot(game, { seats }) {
  return form(
    "form.inline.add-bot",
    ({ level }) => game.send("bots/", { level, seat: seats.length }),
    dropdown(t.botLevel, "level", Object.entries(t.levels)),
    submitButton(t.addBot, "plain"),
  );
}

/** @param {LiveGame} game @param {View} view */
function start(game, { seats }) {
  if (seats.length < FEWEST_PLAYERS) return h("p.hint", {}, t.needsThree);
  /** @type {[string, string][]} */
  const players = seats.map((seat) => [seat.colour, nameOf(seat)]);
  return form(
    "form.inline.start",
    ({ first }) => game.send("start/", first ? { first_colour: first } : {}),
    dropdown(t.whoStarts, "first", [["", t.anyone], ...players]),
    submitButton(t.start),
  );
}

/** @param {string} code */
function invitation(code) {
  const link = linkTo(`#/join/${code}`);
  const onlyHere = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return panel(
    t.inviteFriends,
    qrAndCode(link, t.qrCode, t.tableCode, code),
    copyable(t.inviteLink, link, { copied: t.copied, byHand: t.copyByHand }),
    onlyHere && h("p.hint", {}, t.onlyThisComputer),
  );
}
