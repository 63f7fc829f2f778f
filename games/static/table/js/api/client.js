// Every request to the API, and what makes it safe to send again.

import { redraw } from "../lib/dom.js";
import { language, t } from "../words/language.js";
import { session, setSession } from "./session.js";

export const API = "/api/v1/";
const TIMEOUT_MS = 10_000;
const RETRY_DELAYS_MS = [300, 700, 1500, 2500, 5000, 5000, 5000];

/** A refusal by the server, or `unreachable` with status 0. Its message is fit to show. */
export class Problem extends Error {
  /** @param {number} status @param {{code?: string, detail?: string, errors?: {detail: string}[]}} body */
  constructor(status, body) {
    super(body.errors?.map((error) => error.detail).join(" ") || body.detail || t.unreachable);
    this.status = status;
    this.code = body.code ?? "unreachable";
  }

  /** Whether the same request may work in a moment. A proxy answers 502 or 504 for a server that is down. */
  get passing() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

/** How many requests are waiting to be sent again. */
export let retrying = 0;

/**
 * Sends a request, and again while the server is out of reach if that can do no harm.
 * @param {string} method @param {string} path @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const writesToGame = method !== "GET" && path.startsWith("games/");
  // A move is made safe by the `turn` in its body, any other write to a game by a key.
  const needsKey = writesToGame && !/\/(bets|plays)\/$/.test(path);
  /** @type {Record<string, string>} */
  const headers = needsKey ? { "Idempotency-Key": randomKey() } : {};
  const delays = method === "GET" || writesToGame ? [...RETRY_DELAYS_MS] : [];
  let counted = false;
  try {
    for (;;) {
      try {
        return await callOnce(method, path, body, headers);
      } catch (error) {
        if (!(error instanceof Problem && error.passing && delays.length)) throw error;
      }
      if (!counted) retrying += 1;
      counted = true;
      redraw();
      await new Promise((resolve) => setTimeout(resolve, delays.shift()));
    }
  } finally {
    if (counted) retrying -= 1;
    redraw();
  }
}

/**
 * @param {string} method @param {string} path @param {object} [body] @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
export async function callOnce(method, path, body, headers = {}) {
  const token = session?.token;
  let response;
  let answer;
  try {
    response = await fetch(API + path, {
      method,
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      headers: {
        ...headers,
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
        "Accept-Language": language,
      },
    });
    answer = response.headers.get("Content-Type")?.includes("json") ? await response.json() : {};
  } catch {
    throw new Problem(0, {});
  }
  if (response.ok) return answer;
  if (answer.code === "not_authenticated" && token === session?.token) setSession(null);
  throw new Problem(response.status, answer);
}

// Not `crypto.randomUUID`, which browsers withhold over plain HTTP.
function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
