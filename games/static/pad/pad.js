// The sheet on this phone: kept through a reload and, if it has a code, in step with the server.

import { redraw } from "../shared/dom.js";
import { language } from "../shared/language.js";
import { recall, remember } from "../shared/storage.js";
import { linesOf } from "./sheet/cells.js";
import { breachesIn } from "./sheet/faults.js";
import { BLANK, isUnsent, merged } from "./sheet/merge.js";

/** @import { Copy } from "./sheet/merge.js" */

const TYPING_MS = 400;
const POLL_MS = 3000;
const SETTLED_POLL_MS = 20_000;
const PATIENCE_MS = 10_000;

export const code = location.hash.slice(1);
const STORED_AS = `pad.${code}`;

/** This phone's copy of the sheet. `turn` counts changes, since two tabs may share the storage. @type {Copy & {turn: number}} */
export let copy = { ...BLANK, turn: 0 };

/** Why the last exchange with the server failed.
 * @type {{kind: "unreached" | "ended" | "closed" | "refused", detail?: string} | null} */
export let trouble = null;

/** The players' names. Visitors share one public name, so their place on the printed sheet is added. */
export function names() {
  const given = copy.table?.lines.map((line) => line.member.name) ?? copy.names;
  return given.map((name, seat) =>
    given.indexOf(name) < given.lastIndexOf(name) ? `${name} (${seat + 1})` : name,
  );
}

/** @param {Partial<Copy>} changes */
export function change(changes) {
  keep({ ...copy, ...changes });
  syncIn(changes.done ? 0 : TYPING_MS);
}

/** @param {Copy} next */
function keep(next) {
  if (JSON.stringify(next) === JSON.stringify(copy)) return;
  copy = { ...next, turn: copy.turn + 1 };
  remember(STORED_AS, copy);
}

function catchUp() {
  const stored = recall(STORED_AS);
  if (stored?.turn > copy.turn) copy = { ...BLANK, ...stored };
  redraw();
}

class Refusal extends Error {
  /** @param {{code: string, detail: string, errors?: {detail: string}[]}} problem */
  constructor({ code, detail, errors }) {
    super(errors?.map((error) => error.detail).join(" ") ?? detail);
    this.code = code;
  }
}

/** @param {object} [entry] */
async function exchange(entry) {
  const response = await fetch(`/api/v1/pads/${encodeURIComponent(code)}/`, {
    method: entry ? "PUT" : "GET",
    body: entry && JSON.stringify(entry),
    headers: { "Content-Type": "application/json", "Accept-Language": language },
    cache: "no-store",
    signal: AbortSignal.timeout?.(PATIENCE_MS),
  });
  const answer = await response.json();
  if (answer.code === "unavailable" || (response.status < 500 && answer.code)) throw new Refusal(answer);
  if (!answer.lines) throw new Error("The answer is not a table.");
  catchUp();
  keep(merged(copy, answer));
}

function canSend() {
  const isOpen = copy.table?.status !== "filled" && !copy.disputed.length;
  return isOpen && isUnsent(copy) && !breachesIn(copy.cells, names().length).length;
}

/** Reads the server's sheet before writing, which also tells whether an unanswered write had landed. */
async function sync() {
  try {
    await exchange();
    if (canSend()) {
      const { cells, done, table } = copy;
      keep({ ...copy, sent: { cells, done } });
      await exchange({ lines: linesOf(cells, names().length), version: table?.version, done });
    }
    trouble = null;
  } catch (error) {
    trouble = error instanceof Refusal ? troubleFrom(error) : { kind: "unreached" };
  }
}

/** @param {Refusal} refusal @returns {typeof trouble} */
function troubleFrom({ code, message }) {
  if (code === "stale_sheet" || code === "sheet_closed") return null; // the next read shows what changed
  // Both pass, as a full disk does, so the pad keeps trying.
  if (code === "unavailable" || code === "rate_limited") return { kind: "unreached", detail: message };
  if (code === "not_found") return { kind: "ended" };
  return code === "league_closed" ? { kind: "closed" } : { kind: "refused", detail: message };
}

let timer = 0;
let isSyncing = false;

/** @param {number} delay */
function syncIn(delay) {
  if (!code || isSyncing) return;
  clearTimeout(timer);
  timer = setTimeout(async () => {
    isSyncing = true;
    if (!document.hidden || canSend()) await sync();
    isSyncing = false;
    redraw();
    if (trouble?.kind === "ended") return;
    syncIn(copy.table?.status === "filled" ? SETTLED_POLL_MS : canSend() && !trouble ? TYPING_MS : POLL_MS);
  }, delay);
}

export function start() {
  const wake = () => {
    catchUp();
    syncIn(0);
  };
  addEventListener("storage", catchUp);
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  wake();
}
