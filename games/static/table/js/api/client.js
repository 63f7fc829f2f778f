// Every request to the API, and what makes it safe to send again.

import { redraw } from "../../../shared/dom.js";
import { language } from "../../../shared/language.js";
import { onScreen } from "../lib/navigation.js";
import { t } from "../words/language.js";
import { loseSession, session } from "./session.js";

export const API = "/api/v1/";
const TIMEOUT_MS = 10_000;
const LONGEST_DELAY_MS = 5000;
const RETRY_DELAYS_MS = [300, 700, 1500, 2500, LONGEST_DELAY_MS, LONGEST_DELAY_MS, LONGEST_DELAY_MS];

/** A refusal by the server, or `unreachable` with status 0. Its message is fit to show. */
export class Problem extends Error {
  /** An earlier try got no answer, so this one may be refused because that one worked. */
  repeated = false;

  /** @param {number} status @param {Partial<import("./types.js").Shapes["Problem"]>} body */
  constructor(status, body) {
    super(body.errors?.map((error) => error.detail).join(" ") || body.detail || t.unreachable);
    this.status = status;
    this.code = body.code ?? "unreachable";
    this.gameStatus = body.game_status;
  }

  /** Whether the same request may work in a moment. A proxy answers 502 or 504 for a server that is down. */
  get passing() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

/** How many requests are waiting to be sent again. */
export let retrying = 0;

/** The write that we last gave up on. If the person asks for it again, its Idempotency-Key is reused. */
let unanswered = { request: "", key: "" };
addEventListener("hashchange", () => {
  unanswered = { request: "", key: "" };
});

/**
 * Sends a request that a person made, and retries for a while if the server is out of reach.
 * @param {string} method @param {string} path @param {object} [body]
 */
export function call(method, path, body) {
  return persist(method, path, body, (tries) => tries <= RETRY_DELAYS_MS.length);
}

/**
 * Loads a screen's data, retrying while that screen shows. Never settles once the screen has closed.
 * @param {string} method @param {string} path @param {object} [body]
 * @returns {Promise<any>}
 */
export function load(method, path, body) {
  const screen = onScreen;
  return persist(method, path, body, () => !screen.aborted).finally(
    () => screen.aborted && new Promise(() => {}),
  );
}

/**
 * @param {string} method @param {string} path @param {object | undefined} body
 * @param {(tries: number) => boolean} goOn
 * @returns {Promise<any>}
 */
async function persist(method, path, body, goOn) {
  const request = JSON.stringify([method, path, body]);
  const resumed = unanswered.request === request;
  const key = resumed ? unanswered.key : randomKey();
  if (resumed) unanswered = { request: "", key: "" };
  // A move is made safe by the `turn` in its body, any other write to a game by a key.
  const needsKey = method !== "GET" && path.startsWith("games/") && !/\/(bets|plays)\/$/.test(path);
  let tries = 0;
  try {
    for (;;) {
      try {
        return await callOnce(method, path, body, needsKey ? { "Idempotency-Key": key } : {});
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        error.repeated = resumed || tries > 0;
        if (!error.passing) throw error;
        if (tries++ === 0) retrying += 1;
        redraw();
        if (goOn(tries)) await pause(RETRY_DELAYS_MS[tries - 1] ?? LONGEST_DELAY_MS);
        if (goOn(tries)) continue;
        if (method !== "GET") unanswered = { request, key };
        throw error;
      }
    }
  } finally {
    if (tries) retrying -= 1;
    redraw();
  }
}

/** Resolves when the server answers again, or when `wanted` turns false. @param {() => boolean} wanted */
export async function backInReach(wanted) {
  let reached = false;
  while (!reached && wanted()) {
    await pause(LONGEST_DELAY_MS);
    reached = await callOnce("GET", "rules/").then(Boolean, () => false);
  }
}

/** Waits that long, or until the network comes back. @param {number} ms */
async function pause(ms) {
  const over = new AbortController();
  await new Promise((resolve) => {
    setTimeout(resolve, ms);
    addEventListener("online", resolve, { signal: over.signal });
  });
  over.abort();
}

/**
 * @param {string} method @param {string} path @param {object} [body] @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
export async function callOnce(method, path, body, headers = {}) {
  const token = session?.token;
  const patience = new AbortController();
  let timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  // Only silence counts toward the timeout, so that a long answer gets through a slow link.
  const progress = new TransformStream({
    transform(part, onward) {
      clearTimeout(timer);
      timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
      onward.enqueue(part);
    },
  });
  let response;
  let answer;
  try {
    response = await fetch(API + path, {
      method,
      body: body && JSON.stringify(body),
      signal: patience.signal,
      headers: {
        ...headers,
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
        "Accept-Language": language,
      },
    });
    // A success that isn't JSON comes from something else, such as a Wi-Fi's sign-in page, and fails here.
    const isJson = response.ok
      ? ![202, 204].includes(response.status)
      : response.headers.get("Content-Type")?.includes("json");
    answer = isJson ? await new Response(response.body?.pipeThrough(progress)).json() : {};
  } catch {
    throw new Problem(0, {});
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  if (answer.code === "not_authenticated" && token === session?.token) loseSession();
  throw new Problem(response.status, answer);
}

// An Idempotency-Key. Not `crypto.randomUUID`, which browsers withhold over plain HTTP.
function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
