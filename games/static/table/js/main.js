// Picks the screen from the address, and draws it.

import { drawWith, h, patch, redraw } from "../../shared/dom.js";
import { language } from "../../shared/language.js";
import { retrying } from "./api/client.js";
import { session } from "./api/session.js";
import { learnScreen } from "./coach/guide.js";
import { hasStartedElsewhere, tableNews } from "./game/awaited.js";
import { dailyScreen } from "./game/daily.js";
import { gameScreen } from "./game/screen.js";
import { beginScreen, matchHistoryToDialog } from "./lib/navigation.js";
import { dismissNotice, notice } from "./parts/actions.js";
import { continueScreen } from "./player/devices.js";
import { playAgainScreen } from "./player/friends.js";
import { followMyGames, isMyTurn, waitingElsewhere } from "./player/my-games.js";
import { renewSubscription } from "./player/notifications.js";
import { leaderboardScreen, profileScreen } from "./player/profile.js";
import { personDialog } from "./player/safety.js";
import { replayScreen } from "./replay/screen.js";
import { accountScreen } from "./screens/account.js";
import { clubScreen } from "./screens/club.js";
import { enrolScreen } from "./screens/enrol.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen, nameScreen } from "./screens/join.js";
import { newTableScreen } from "./screens/new-table.js";
import { otherGamesScreen } from "./screens/other-games.js";
import { findScreen, watchScreen } from "./screens/public-tables.js";
import { rulesScreen } from "./screens/rules.js";
import { t } from "./words/language.js";

/** @import { Screen } from "./lib/navigation.js" */

/** @type {Map<string, (argument: string) => Screen>} */
const NEED_A_PLAYER = new Map([
  ["learn", learnScreen],
  ["daily", dailyScreen],
  ["more", otherGamesScreen],
  ["profile", profileScreen],
  ["leaderboard", leaderboardScreen],
  ["new", newTableScreen],
  ["again", playAgainScreen],
  ["find", findScreen],
  ["watch", watchScreen],
  ["club", clubScreen],
  ["join", joinScreen],
  ["game", gameScreen],
  ["replay", replayScreen],
]);
/** @type {Map<string, (argument: string) => Screen>} */
const OPEN_TO_ALL = new Map([
  ["continue", continueScreen],
  ["enrol", enrolScreen],
  ["rules", rulesScreen],
  ["account", accountScreen],
]);

function route() {
  const [, name = "", argument = ""] = location.hash.match(/^#\/(\w+)\/?([\w%-]*)/) ?? [];
  return { name, argument };
}

function openScreen() {
  beginScreen();
  const { name, argument } = route();
  const guarded = NEED_A_PLAYER.get(name);
  if (guarded) return session ? guarded(argument) : nameScreen(name);
  return (OPEN_TO_ALL.get(name) ?? homeScreen)(argument);
}

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const place = () => `${location.hash} ${session?.player.id}`;
let shown = { place: place(), screen: openScreen() };

drawWith(() => {
  followMyGames();
  renewSubscription();
  if (shown.place !== place()) {
    shown.screen.close?.();
    shown = { place: place(), screen: openScreen() };
    scrollTo(0, 0);
  }
  const { screen } = shown;
  const focused = document.activeElement;
  const offline = retrying > 0 || screen.offline?.();
  patch(root, [
    h("div.screen", { key: shown.place }, screen.draw(), personDialog(route().argument)),
    h(
      "div.notices",
      {},
      h("div", { role: "status" }, offline && h("p.reconnecting", {}, t.reconnecting), tableNews()),
      notice(),
    ),
  ]);
  // Setting `lang` again, even unchanged, would restyle the whole page.
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  document.title = title(screen);
  keepFocus(focused);
  matchHistoryToDialog();
});

/** @param {Screen} screen */
function title(screen) {
  const waiting = waitingElsewhere();
  // A hidden game screen isn't kept up to date, so it can't say whose turn it is.
  const subject =
    document.hidden && route().name === "game" ? waiting.some(isMyTurn) && t.yourTurn : screen.title();
  const words = [hasStartedElsewhere() && t.gameStarted, subject, "Kill Bique"].filter(Boolean).join(" · ");
  return waiting.length ? `(${waiting.length}) ${words}` : words;
}

/** @type {Element | null} */
let anchor = null;

/**
 * Moves the focus to the next thing to do, when a new screen or a played card has left it nowhere.
 * @param {Element | null} before what had the focus before drawing
 */
function keepFocus(before) {
  const previous = anchor;
  anchor = root.querySelector("[data-anchor]") ?? root.querySelector("h1");
  const idle = before === document.body || before === previous;
  const lost = !before?.isConnected || (idle && anchor !== previous);
  if (lost && anchor instanceof HTMLElement) anchor.focus({ preventScroll: true });
}

addEventListener("hashchange", () => {
  dismissNotice();
  redraw();
});
addEventListener("storage", redraw);
redraw();
