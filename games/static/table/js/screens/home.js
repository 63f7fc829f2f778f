// The first screen: a name and one tap start a game.

import { h } from "../../../shared/dom.js";
import { recall, remember } from "../../../shared/storage.js";
import { call } from "../api/client.js";
import { hasDeletedData, session, signedOut } from "../api/session.js";
import { offerGuide } from "../coach/guide.js";
import { endedUnseen } from "../game/seen.js";
import { gameRoute, go } from "../lib/navigation.js";
import { form } from "../parts/actions.js";
import { goat, icon, wordmark } from "../parts/art.js";
import {
  CALM_BOTS_MS,
  choice,
  codeField,
  iconLink,
  nameField,
  paceChoice,
  sizeChoice,
  submitButton,
} from "../parts/controls.js";
import { languageButton, panel, privacyLink } from "../parts/frame.js";
import { gameItems, gameList } from "../parts/game-list.js";
import { playAgainLink } from "../player/friends.js";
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
  const playAgain = session && playAgainLink();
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
          {},
          h("h1", { tabindex: -1 }, wordmark()),
          h("p", {}, t.tagline),
          h("div.herd", {}, HERD.map(goat)),
        ),
        h("div.panel", {}, signedOut && signInAgain(), quickGame(), otherWays(), playAgain?.(), joinByCode()),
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

function quickGame() {
  const usual = recall("bots") ?? { size: 4, level: "normal", pause: CALM_BOTS_MS };
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    typedName.value = target.value;
  };
  return form(
    "form.stack",
    playBots,
    !session && h("div", { oninput }, nameField(typedName.value)),
    submitButton([icon("play"), t.playBots]),
    offerGuide(),
    h(
      "details",
      {},
      h("summary", {}, t.botOptions),
      h(
        "div.stack",
        {},
        sizeChoice(usual.size),
        choice(t.botLevel, "level", Object.entries(t.levels), usual.level),
        paceChoice(usual.pause),
      ),
    ),
  );
}

/** @param {Record<string, string>} fields */
async function playBots({ name, level, ...fields }) {
  const [size, pause] = [Number(fields.size), Number(fields.pause)];
  remember("bots", { size, level, pause });
  if (!session) await becomeGuest(name);
  const table = { size, bots: Array(size - 1).fill(level), bot_pause_ms: pause, auto_start: true };
  go(gameRoute(await call("POST", "games/", table)));
}

function otherWays() {
  return h(
    "nav.ways",
    { "aria-label": t.otherWays },
    h("a", { href: "#/new" }, icon("friends"), t.playFriends),
    h("a", { href: "#/find" }, icon("search"), t.findTable),
    h("a", { href: "#/watch" }, icon("eye"), t.watch),
  );
}

function joinByCode() {
  /** @param {Record<string, string>} fields */
  async function join({ code }) {
    const afterAnyLink = code.slice(code.lastIndexOf("/") + 1);
    go(`#/join/${afterAnyLink.replace(/[^a-z0-9]/gi, "") || "-"}`);
  }
  return form("form.inline", join, codeField(t.haveCode), submitButton(t.join, "plain"));
}
