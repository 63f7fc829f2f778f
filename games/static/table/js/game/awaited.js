// Tables at which this player waits. They can look at other screens: asking after a table keeps a seeker's
// seat, and they are told when it starts or their seat has gone.

import { h, redraw } from "../../../shared/dom.js";
import { recall, remember } from "../../../shared/storage.js";
import { callOnce } from "../api/client.js";
import { session } from "../api/session.js";
import { gameRoute, keepFresh } from "../lib/navigation.js";
import { iconButton } from "../parts/controls.js";
import { t } from "../words/language.js";

/** @import { View } from "../api/types.js" */

const ASK_EVERY_MS = 4000;
const MOST_TABLES = 3;

/** @type {{id: string, player?: string, sought: boolean}[]} */
let tables = recall("awaited") ?? [];
/** @type {{id: string, player?: string, started: boolean} | null} */
let news = null;

/** @param {{player?: string}} item */
const isMine = ({ player }) => player === session?.player.id;
/** @param {string} id */
const isAwaited = (id) => tables.some((table) => table.id === id && isMine(table));
/** @param {string} id */
const isOnScreen = (id) => location.hash === gameRoute({ id });

/** @param {typeof tables} next */
function store(next) {
  tables = next.slice(-MOST_TABLES);
  remember("awaited", tables);
}

/** @param {string} id */
export function stopAwaiting(id) {
  if (isAwaited(id)) store(tables.filter((table) => table.id !== id));
}

/** Notes whether the player waits at this table. Called with each new view. @param {View} view */
export function noteTable(view) {
  const { id, you, status } = view;
  const player = session?.player.id;
  if (news?.id === id && you && isOnScreen(id)) news = null;
  if (you && status === "waiting") {
    const startsWithoutMe = view.auto_start || view.visibility === "public" || view.host !== you.seat;
    if (startsWithoutMe && !isAwaited(id)) store([...tables, { id, player, sought: view.opened_by_seek }]);
  } else if (isAwaited(id)) {
    stopAwaiting(id);
    if (!you || (status === "playing" && !isOnScreen(id))) news = { id, player, started: Boolean(you) };
  }
}

/** Asks the list, not the game: only the game counts as a sign of life, which an absent host mustn't give. @param {string} id */
async function stillWaits(id) {
  /** @type {{results: View[]}} */
  const { results } = await callOnce("GET", "games/?mine=true&status=waiting");
  return results.some((game) => game.id === id);
}

/** @param {{id: string, sought: boolean}} table */
async function askAfter({ id, sought }) {
  try {
    if (!sought && (await stillWaits(id))) return;
    const view = await callOnce("GET", `games/${id}/`);
    if (isAwaited(id)) noteTable(view);
  } catch (problem) {
    if (/** @type {{status?: number}} */ (problem).status !== 404 || !isAwaited(id)) return;
    stopAwaiting(id);
    news = { id, player: session?.player.id, started: false };
  }
  redraw();
}

function askAfterAll() {
  for (const table of tables.filter(isMine)) if (!isOnScreen(table.id)) askAfter(table);
}

export const hasStartedElsewhere = () => Boolean(news?.started && isMine(news));

export function tableNews() {
  if (!news || !isMine(news)) return null;
  const dismiss = () => {
    news = null;
  };
  return h(
    "p.notice.news",
    {},
    news.started ? t.gameStarted : t.seatLost,
    news.started && h("a.button.primary", { href: gameRoute(news) }, t.goToTable),
    iconButton("close", t.close, dismiss),
  );
}

// A lost seat is old news once the player has moved on.
addEventListener("hashchange", () => {
  if (!news?.started) news = null;
});
addEventListener("storage", () => {
  tables = recall("awaited") ?? [];
});
keepFresh(ASK_EVERY_MS, askAfterAll);
