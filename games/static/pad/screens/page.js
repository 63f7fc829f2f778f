// The whole page: the sheet being kept, or its result.

import { h } from "../../shared/dom.js";
import { language, otherLanguage, switchLanguage } from "../../shared/language.js";
import { change, code, copy, names, trouble } from "../pad.js";
import {
  cellsOf,
  converted,
  heartsIn,
  keyOf,
  keysIn,
  placeOf,
  playedRounds,
  roundsAt,
  totalsOf,
  waysIn,
} from "../sheet/cells.js";
import { faultsIn, MISSING } from "../sheet/faults.js";
import { BLANK } from "../sheet/merge.js";
import { t } from "../words/language.js";
import { whoPlays } from "./family.js";
import { otherPhones, status } from "./notices.js";
import { button, faultText, IN_SIGHT, shownBreaches, view } from "./parts.js";
import { currentRound, rounds, turnTo } from "./rounds.js";
import { totals } from "./totals.js";

/** @import { Cells, Way } from "../sheet/cells.js" */

/** @type {Way[]} */
const WAYS = ["totals", "rounds", "bets"];
const AFRESH = { round: null, seat: null, laying: null, refusal: null, asking: null };

export function page() {
  const { table } = copy;
  const day = table && new Date(`${table.date}T12:00`).toLocaleDateString(language, { dateStyle: "long" });
  return [
    h(
      "header",
      {},
      h("h1", {}, table ? t.place(table.game, table.table) : t.title),
      table && h("p", {}, [table.stage, table.league, day].filter(Boolean).join(" · ")),
    ),
    h("main", {}, status(), content()),
    h(
      "footer",
      {},
      button(t.otherLanguage, switchLanguage, { class: "quiet", lang: otherLanguage() }),
      h("a", { href: `/privacy/?lang=${language}`, target: "_blank" }, t.privacy),
      code && h("a", { href: `/admin/pads/${encodeURIComponent(code)}/` }, t.organiser),
      !code && names().length > 0 && !copy.done && button(t.newGame, askForNewGame, { class: "quiet" }),
    ),
  ];
}

function content() {
  if (!names().length) return !code && whoPlays();
  if (copy.table?.status === "filled") return [otherPhones(), sheet(cellsOf(copy.table))];
  if (trouble?.kind === "ended") return sheet(copy.cells);
  if (copy.disputed.length) return [otherPhones(), sheet(copy.cells)];
  if (copy.done) {
    if (view.asking?.agree === newGame) return [question(view.asking), sheet(copy.cells)];
    Object.assign(view, AFRESH);
    const again = !code && button(t.newGame, askForNewGame, { class: "primary" });
    return [otherPhones(), sheet(copy.cells), button(t.correct, () => change({ done: false })), again];
  }
  return view.asking ? question(view.asking) : [otherPhones(), editor()];
}

function editor() {
  view.way = waysIn(copy.cells)[0] ?? view.way;
  const isByRound = view.way !== "totals";
  const faults = (view.refusal ? [view.refusal] : shownBreaches()).map((fault) =>
    h("p", {}, faultText(fault)),
  );
  const alert = h("div.faults", { role: "alert" }, faults);
  if (view.way === "bets" && view.laying) return [rounds(), alert];
  const hasNext = isByRound && currentRound() < roundsAt(names().length).length - 1;
  return [
    h(
      "div.choice.ways",
      { role: "group", "aria-label": t.wayLabel },
      WAYS.map((way) =>
        button(t.ways[way], () => switchTo(way), { "aria-pressed": String(way === view.way) }),
      ),
    ),
    isByRound ? rounds() : totals(),
    alert,
    hasNext && button(t.nextRound, nextRound, { class: "primary", key: "next" }),
    isByRound && keysIn(copy.cells).length > 0 && sheet(copy.cells),
    button(code ? t.send : t.finish, finish, { class: !hasNext && "primary", key: "finish" }),
  ];
}

/** @param {NonNullable<typeof view.asking>} asking */
function question({ text, yes, agree }) {
  const close = () => Object.assign(view, { asking: null });
  return h(
    "section.question",
    { role: "alertdialog", "aria-label": text, ...IN_SIGHT },
    h("h2", {}, text),
    button(yes, () => {
      close();
      agree();
    }),
    button(t.cancel, close),
  );
}

/** @param {Cells} cells */
function sheet(cells) {
  const totals = totalsOf(cells, names().length);
  const played = waysIn(cells)[0] === "totals" ? [] : playedRounds(cells);
  const best = Math.max(...totals.map((total) => total ?? 0));
  const headings = [t.player, ...played.map((round) => round + 1), `${t.total} ♥`];
  const rows = names().map((name, seat) =>
    h(
      "tr",
      { "data-leads": best > 0 && totals[seat] === best },
      h("th", { scope: "row" }, h("bdi", {}, name)),
      played.map((round) => h("td", {}, heartsIn(cells, seat, round) ?? "–")),
      h("td.total", {}, totals[seat] ?? "–"),
    ),
  );
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
}

function nextRound() {
  turnTo(currentRound() + 1);
  scrollTo(0, 0);
}

/** @param {Way} way */
function switchTo(way) {
  if (way === view.way) return;
  const kept = () => converted(copy.cells, names().length, way);
  const agree = () => {
    change({ cells: kept() });
    Object.assign(view, AFRESH, { way });
  };
  const text = `${t.switchTo(t.ways[way])} ${keysIn(kept()).length ? t.switchKeeps : t.switchErases}`;
  if (keysIn(copy.cells).length) view.asking = { text, yes: t.switchWay, agree };
  else agree();
}

function finish() {
  const size = names().length;
  const played = playedRounds(copy.cells);
  const skipped = played.length ? played.findIndex((round, index) => round !== index) : 0;
  const field = view.way === "bets" ? "bet" : "hearts";
  const [fault] =
    view.way !== "totals" && skipped >= 0
      ? [{ problem: MISSING, key: keyOf(field, 0, skipped) }]
      : faultsIn(copy.cells, size);
  const agree = () => change({ done: true, heldBack: false, replaced: {} });
  const all = roundsAt(size).length;
  if (fault) {
    if (fault.key) Object.assign(view, { round: placeOf(fault.key).round, seat: placeOf(fault.key).seat });
    view.refusal = fault;
  } else if (view.way !== "totals" && played.length < all) {
    view.asking = { text: t.fewRounds(played.length, all), yes: t.stopHere, agree: finishIfSame(agree) };
  } else agree();
}

/** Finishes only if the sheet is unchanged: another phone may edit it while a question is open. @param {() => void} report */
function finishIfSame(report) {
  const asked = JSON.stringify(copy.cells);
  return () => (JSON.stringify(copy.cells) === asked ? report() : finish());
}

function newGame() {
  change(BLANK);
  Object.assign(view, AFRESH);
}

function askForNewGame() {
  if (keysIn(copy.cells).length) view.asking = { text: t.eraseGame, yes: t.newGame, agree: newGame };
  else newGame();
}
