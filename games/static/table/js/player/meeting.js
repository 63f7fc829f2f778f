// For a club's member on the day of a meeting: their table, who else sits there, and their rank.

import { h, redraw } from "../../../shared/dom.js";
import { language } from "../../../shared/language.js";
import { callOnce } from "../api/client.js";
import { gameRoute, keepFresh, onScreen } from "../lib/navigation.js";
import { t } from "../words/language.js";
import { myGames } from "./my-games.js";

/** @import { League, Me, Shapes, View } from "../api/types.js" */
/** @typedef {{league: League, member: string, tables: Shapes["Table"][], ranks: Shapes["Standing"][]}} Day */

const ASK_EVERY_MS = 15_000;
const MEETINGS_SEARCHED = 5;
const REFUSAL_MS = 3 * 24 * 3600_000;
const NIGHT_MS = 5 * 3600_000; // An evening may run on past midnight.

/** @param {string} path */
const get = (path) => callOnce("GET", path);

/** The date in this device's time zone. @param {number} time */
const dateOf = (time) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/**
 * Today's meeting or, given a game, the recent meeting that dealt it.
 * @param {League} league @param {string} [gameId] @returns {Promise<Shapes["Table"][] | undefined>}
 */
async function tablesOf(league, gameId) {
  const today = [dateOf(Date.now()), dateOf(Date.now() - NIGHT_MS)];
  /** @type {Shapes["MeetingPage"]} */
  const { results } = await get(`leagues/${league.id}/meetings/`);
  const dates = results.map(({ date }) => date);
  const todays = dates.filter((date) => today.includes(date));
  for (const date of new Set(gameId ? [...todays, ...dates.slice(0, MEETINGS_SEARCHED)] : todays)) {
    /** @type {Shapes["Meeting"]} */
    const { tables } = await get(`leagues/${league.id}/meetings/${date}/`);
    if (!gameId || tables.some(({ online }) => online === gameId)) return tables;
  }
}

/**
 * @param {League} league @param {string} member @param {Day | undefined} before @param {string} [gameId]
 * @returns {Promise<Day[]>}
 */
async function meetingOf(league, member, before, gameId) {
  const tables = await tablesOf(league, gameId);
  if (!tables) return [];
  // A hall full of phones asks for the standings only when a table has changed.
  const isSame = before && JSON.stringify(before.tables) === JSON.stringify(tables);
  const ranks = isSame ? before.ranks : (await get(`leagues/${league.id}/standings/`)).results;
  return [{ league, member, tables, ranks }];
}

/** The player's meetings of today or, given a game that has ended, the meeting that dealt it. @param {View} [ended] */
export function todaysMeetings(ended) {
  /** @type {Day[]} */
  let days = [];
  /** @type {Me | undefined} */
  let me;

  async function refresh() {
    if (!me || me.requests.some(({ status }) => status === "waiting")) me = await get("me/");
    const memberships = me?.memberships ?? [];
    if (!memberships.length) return redraw();
    /** @type {{results: League[]}} */
    const { results } = await get("leagues/?mine=true&limit=100");
    const found = results.map((league) => {
      const member = memberships.find(({ club }) => club.id === league.club.id);
      const before = days.find((day) => day.league.id === league.id);
      const isWanted = ended ? league.id === ended.league : !league.closed;
      return member && isWanted ? meetingOf(league, member.id, before, ended?.id) : [];
    });
    days = (await Promise.all(found)).flat();
    redraw();
  }

  const tryRefresh = () => refresh().catch(redraw); // on failure, the next refresh tries again
  tryRefresh();
  keepFresh(ASK_EVERY_MS, tryRefresh, onScreen);
  const unanswered = () => (ended ? [] : (me?.requests ?? [])).filter(({ status }) => status !== "approved");
  return () => [
    unanswered().filter(isRecent).map(requestPanel),
    days.map((day) => meetingPanel(day, !ended)),
  ];
}

/** A refusal stays on Home for a few days only. @param {Shapes["OwnJoin"]} request */
const isRecent = ({ status, created_at }) =>
  status === "waiting" || Date.now() - Date.parse(created_at) < REFUSAL_MS;

/** @param {Shapes["OwnJoin"]} request */
const requestPanel = (request) =>
  h(
    "section.panel.wide",
    { key: request.id },
    h("h2", {}, [request.club.name, request.league?.name].filter(Boolean).join(", ")),
    h("p", { role: "status" }, request.status === "waiting" ? t.requestWaits(request) : t.requestDeclined),
  );

/** @param {Day} day @param {boolean} isToday */
function meetingPanel({ league, member, tables, ranks }, isToday) {
  const mine = tables.filter(({ lines }) => lines.some((line) => line.member.id === member));
  // The player's own stream tells of a dealt game at once, long before the tables are asked for again.
  const dealt = myGames().find(
    (game) => game.drawn && game.league === league.id && game.status === "playing",
  );
  const next =
    mine.find(({ online }) => online === dealt?.id) ?? mine.find(({ status }) => status === "waiting");
  const standing = ranks.find((line) => line.member.id === member);
  const noTable = mine.length ? t.allGamesPlayed : tables.length ? t.notInDraw : t.notDrawnYet;
  // Someone who has just played online is probably at home, with no paper sheet to keep.
  const playsOnline = mine.some(({ online }) => online);
  const others = mine.filter((table) => table !== next).map((table) => otherTable(table, member));
  return h(
    "section.panel.meeting.wide",
    { key: league.id },
    h("h2", {}, isToday ? t.todayAt(league.club.name, league.name) : league.name),
    h("div", { role: "status" }, next ? place(next, member) : h("p", {}, noTable)),
    dealt && h("a.button.primary", { href: gameRoute(dealt) }, t.goToMyTable),
    !dealt && next && playsOnline && h("p.hint", {}, t.dealtHere),
    !dealt &&
      next?.pad &&
      h(`a.button.${playsOnline ? "plain" : "primary"}`, { href: `/pad/#${next.pad}` }, t.openPad),
    others.length > 0 && h("ul.rows", {}, others),
    standing?.rank && h("p", {}, t.yourRank(t.rank(standing.rank), ranks.filter(({ rank }) => rank).length)),
  );
}

/** @param {Shapes["Table"]} table */
const gameName = ({ stage, game }) => stage ?? t.gameNumber(game);

/** @param {Shapes["Table"]} table @param {string} member */
function tablemates({ lines }, member) {
  const names = lines.filter((line) => line.member.id !== member).map((line) => line.member.name);
  return t.withPlayers(new Intl.ListFormat(language).format(names));
}

/** @param {Shapes["Table"]} table @param {string} member */
const place = (table, member) =>
  h("p.place", {}, gameName(table), h("b", {}, t.tableNumber(table.table)), tablemates(table, member));

/** @param {Shapes["Table"]} table @param {string} member */
function otherTable(table, member) {
  const hearts = table.lines.find((line) => line.member.id === member)?.hearts ?? null;
  const outcome = t.sheetStates[table.status] ?? (hearts !== null && t.hearts(hearts));
  const where = h("span", {}, `${gameName(table)} · ${t.tableNumber(table.table)}`);
  const about = h("span.about", {}, where, h("small", {}, tablemates(table, member)));
  const hasPad = table.pad && (table.status === "waiting" || table.status === "reported");
  return h(
    "li",
    { key: table.game },
    about,
    outcome && h("span.tag", {}, outcome),
    hasPad && h("a.button.plain", { href: `/pad/#${table.pad}` }, t.pad),
  );
}
