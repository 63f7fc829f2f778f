// The first screen: a name and one tap start a game.

import { h } from "../../../shared/dom.js";
import { hasDeletedData, session, signedOut } from "../api/session.js";
import { offerGuide } from "../coach/guide.js";
import { dailyLink } from "../game/daily.js";
import { peopleAround, seek } from "../game/seek.js";
import { endedUnseen } from "../game/seen.js";
import { go } from "../lib/navigation.js";
import { form } from "../parts/actions.js";
import { goat, icon, wordmark } from "../parts/art.js";
import { codeField, iconLink, nameField, submitButton } from "../parts/controls.js";
import { languageButton, panel, privacyLink } from "../parts/frame.js";
import { gameItems, gameList } from "../parts/game-list.js";
import { todaysMeetings } from "../player/meeting.js";
import { isCutOff, myGames, waitsForMe } from "../player/my-games.js";
import { t } from "../words/language.js";
import { becomeGuest, typedName } from "./join.js";

/** @type {import("../api/types.js").Colour[]} */
const HERD = ["blue", "yellow", "white", "red", "black", "green"];

/** @returns {import("../lib/navigation.js").Screen} */
export function homeScreen() {
  const lists = session && myLists();
  const meetings = session && todaysMeetings();
  const around = peopleAround();
  const daily = dailyLink();
  return {
    title: () => "",
    offline: () => isCutOff,
    draw: () => [
      h(
        "header.bar",
        {},
        h("a.button.quiet", { href: "#/club" }, t.myClub),
        h("span.spacer"),
        languageButton(),
        iconLink("help", t.rules, "#/rules"),
        h(
          "a.button.quiet",
          { href: "#/account" },
          icon("person"),
          h("bdi", {}, session?.player.name ?? t.signIn),
        ),
      ),
      h(
        "main.page.home",
        {},
        hasDeletedData && h("p.panel.wide", { role: "status" }, t.dataDeleted),
        meetings?.(),
        lists?.waiting(),
        lists?.meanwhile(),
        h(
          "div.hero",
          { "data-known": Boolean(session) },
          h("h1", { tabindex: -1 }, wordmark()),
          h("p", {}, t.tagline),
          h("div.herd", {}, HERD.map(goat)),
        ),
        h(
          "div.panel",
          {},
          signedOut && signInAgain(),
          playNow(around()),
          offerGuide(),
          daily(),
          otherWays(),
          joinByCode(),
        ),
        lists?.others(),
        privacyLink(),
      ),
    ],
  };
}

/** Whether something happened that asks nothing of the player. @param {import("../api/types.js").ShortView} game */
function hasNews(game) {
  const { you, turn, seats } = game;
  const clockMoved = Boolean(turn && you?.missed_turns && !seats[you.seat].has_left);
  return endedUnseen(game) || (clockMoved && !waitsForMe(game));
}

function myLists() {
  const ended = gameList("mine=true&status=finished,abandoned");
  const all = () => ended.after(myGames());
  return {
    waiting() {
      const games = myGames().filter(waitsForMe);
      return games.length > 0 && h("div.wide", { key: "waiting" }, panel(t.waitingForYou, gameItems(games)));
    },
    meanwhile() {
      const games = all().filter(hasNews);
      return games.length > 0 && h("div.wide", { key: "meanwhile" }, panel(t.meanwhile, gameItems(games)));
    },
    others() {
      const games = all().filter((game) => !waitsForMe(game) && !hasNews(game));
      const list = ended(all().length ? "" : t.noGamesYet, games);
      return list !== "" && h("div.wide", { key: "others" }, panel(t.myGames, list));
    },
  };
}

const signInAgain = () => [
  h("p", {}, t.signedOut),
  h("a.button.plain", { href: "#/account" }, t.signInAgain),
];

/** @param {import("../../../shared/dom.js").Content} around */
function playNow(around) {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    typedName.value = target.value;
  };
  /** @param {Record<string, string>} fields */
  async function play({ name }) {
    if (!session) await becomeGuest(name);
    await seek();
  }
  return form(
    "form.stack",
    play,
    !session && h("div", { oninput }, nameField(typedName.value)),
    submitButton([icon("play"), t.playNow]),
    around,
  );
}

function otherWays() {
  return h(
    "nav.ways",
    { "aria-label": t.otherWays },
    h("a", { href: "#/new" }, icon("friends"), t.playFriends),
    h("a", { href: "#/more" }, icon("more"), t.otherWays),
    session && h("a", { href: "#/profile" }, icon("crown"), t.myProfile),
  );
}

function joinByCode() {
  /** @param {Record<string, string>} fields */
  async function join({ code }) {
    const afterAnyLink = code.slice(code.lastIndexOf("/") + 1);
    go(`#/join/${afterAnyLink.replace(/[^a-z0-9]/gi, "") || "-"}`);
  }
  const entry = form("form.inline", join, codeField(t.tableCode), submitButton(t.join, "plain"));
  return h("details", {}, h("summary", {}, t.haveCode), entry);
}
