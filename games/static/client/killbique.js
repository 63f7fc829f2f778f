// A client for a Kill Bique server: requests that are safe to repeat, streams that stay open, and views in
// order. It imports nothing and knows no screen. The server's docs/library.md is its manual.

/** @import { components } from "./openapi.js" */
/** @import { Answer, Arguments, Method } from "./routes.js" */

/**
 * @typedef {components["schemas"]} Shapes
 * @typedef {Shapes["View"]} View
 * @typedef {Shapes["Session"]} Session
 * @typedef {Omit<Shapes["NewBetRequest"], "turn"> | {card: number}} Move
 */

/**
 * @typedef {object} Store localStorage and React Native's AsyncStorage both fit.
 * @property {(key: string) => string | null | Promise<string | null>} getItem
 * @property {(key: string, value: string) => unknown} setItem
 * @property {(key: string) => unknown} removeItem
 */

/**
 * @typedef {object} Settings
 * @property {string} url The server's address, such as "https://play.example.org".
 * @property {(url: string, init: any) => Promise<any>} [fetch] To follow a game, it must give `response.body`.
 * @property {Store} [storage] Keeps the session. Without one, the session ends with the program.
 * @property {string} [language] Of the server's messages: "fr" or "en".
 * @property {string} [unreachable] The message of a Problem when the server gave none.
 * @property {(requests: number) => void} [retrying] Told how many requests are waiting to be sent again.
 * @property {() => void} [signedOut] Called when the server no longer takes the stored token.
 */

/**
 * @typedef {object} Patience
 * @property {number} [tries] How many times to send the request, at most.
 * @property {AbortSignal} [until] No new try is made once this is aborted.
 */

/**
 * @typedef {object} StreamListener
 * @property {(connected: boolean) => void} [connection]
 * @property {(problem: Problem) => void} [refused] The player may no longer have this stream.
 * @property {() => boolean} [wanted] While false, the stream stays closed. `reconnect` asks again.
 */

/**
 * @typedef {object} GameNews
 * @property {(view: View, before: View | null) => void} [view] Never given an older view than the last.
 * @property {(event: Shapes["Event"]) => void} [event] Each event once, in order.
 * @property {() => boolean} [background] Whether nobody is looking, so that notices aren't held back.
 * @typedef {StreamListener & GameNews} GameListener
 */

const REQUEST_SILENCE_MS = 10_000;
const STREAM_SILENCE_MS = 20_000; // The server pings every 10 seconds.
const RETRY_DELAYS_MS = [300, 700, 1500, 2500];
const LONGEST_RETRY_DELAY_MS = 5000;
const USUAL_TRIES = 8; // Their pauses add up to 20 seconds.
const LONGEST_RECONNECT_DELAY_MS = 4000;

/** A refusal by the server, or `unreachable` with status 0. Its message is fit to show. */
export class Problem extends Error {
  /** An earlier try got no answer, so this one may be refused because that one worked. */
  repeated = false;
  /** The seconds that the server asked us to wait, or 0. */
  retryAfter = 0;

  /** @param {number} status @param {Partial<Shapes["Problem"]>} body */
  constructor(status, body) {
    super(body.errors?.map((error) => error.detail).join(" ") || body.detail);
    this.status = status;
    this.code = body.code ?? "unreachable";
    this.errors = body.errors ?? [];
    this.gameStatus = body.game_status;
  }

  /** Whether the same request may work in a moment. A proxy answers 502 or 504 for a server that is down. */
  get passing() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

/** One player's link to one server. */
export class Client {
  #settings;
  #storage;
  #url;
  #sessionKey;
  #retrying = 0;
  /** The write that we last gave up on. If it is asked for again, its Idempotency-Key is reused. */
  #unanswered = { request: "", key: "" };
  /** What `wake` calls: the end of each pause, and each stream's `reconnect`. @type {Set<() => void>} */
  #sleepers = new Set();

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    this.#storage = settings.storage ?? memoryStore();
    this.#url = settings.url.replace(/\/$/, "");
    // An app may know several clubs' servers, and one must never be sent another's token.
    this.#sessionKey = `killbique.session ${this.#url}`;
  }

  /** Who is signed in. It is read from the storage each time, so tabs agree. @returns {Promise<Session | null>} */
  async session() {
    return JSON.parse((await this.#storage.getItem(this.#sessionKey)) ?? "null");
  }

  /** Keeps the answer of `auth/guest/`, `auth/login/` or their kin. Null forgets it. @param {Session | null} session */
  async setSession(session) {
    if (session) await this.#storage.setItem(this.#sessionKey, JSON.stringify(session));
    else await this.#storage.removeItem(this.#sessionKey);
  }

  /**
   * `request`, with the path, the body and the answer checked against the schema.
   * @template {Method} M
   * @template {string} P
   * @param {M} method @param {P} path @param {Arguments<M, P, Patience>} rest
   * @returns {Promise<Answer<M, P>>}
   */
  call(method, path, ...rest) {
    const [body, patience] = /** @type {[object?, Patience?]} */ (rest);
    return this.request(method, path, body, patience);
  }

  /**
   * Sends a request, and sends it again while the server is out of reach. Throws a Problem.
   * @param {string} method @param {string} path Under /api/v1/. @param {object} [body] @param {Patience} [patience]
   * @returns {Promise<any>}
   */
  async request(method, path, body, { tries = USUAL_TRIES, until } = {}) {
    const request = JSON.stringify([method, path, body]);
    const resumed = this.#unanswered.request === request;
    const key = resumed ? this.#unanswered.key : randomKey();
    if (resumed) this.forgetUnanswered();
    // A move is made safe by the `turn` in its body, any other write by a key.
    const needsKey = method !== "GET" && !/\/(bets|plays)\/?$/.test(path);
    let failures = 0;
    try {
      for (;;) {
        try {
          return await this.requestOnce(method, path, body, needsKey ? { "Idempotency-Key": key } : {});
        } catch (error) {
          if (!(error instanceof Problem)) throw error;
          error.repeated = resumed || failures > 0;
          if (!error.passing) throw error;
          const delay = Math.max(
            RETRY_DELAYS_MS[failures] ?? LONGEST_RETRY_DELAY_MS,
            error.retryAfter * 1000,
          );
          if (failures++ === 0) this.#countRetrying(1);
          if (failures < tries && !until?.aborted) await this.pause(delay);
          if (failures < tries && !until?.aborted) continue;
          if (needsKey) this.#unanswered = { request, key };
          throw error;
        }
      }
    } finally {
      if (failures) this.#countRetrying(-1);
    }
  }

  /**
   * One try, for what is not worth sending again. Throws a Problem.
   * @param {string} method @param {string} path @param {object} [body] @param {Record<string, string>} [headers]
   * @returns {Promise<any>}
   */
  async requestOnce(method, path, body, headers = {}) {
    const watchdog = new Watchdog(REQUEST_SILENCE_MS);
    const init = {
      method,
      body: body && JSON.stringify(body),
      headers: { ...headers, ...(body && { "Content-Type": "application/json" }) },
    };
    try {
      const response = await this.#open(path, init, watchdog);
      // A success that isn't JSON comes from something else, such as a Wi-Fi's sign-in page, and fails here.
      return [202, 204].includes(response.status) ? {} : await this.#readJson(response, watchdog);
    } finally {
      watchdog.stop();
    }
  }

  /** Makes the next write a new one, even if it is the same as the last that got no answer. */
  forgetUnanswered() {
    this.#unanswered = { request: "", key: "" };
  }

  /** Call it when the network comes back or the app wakes: requests retry and streams reconnect at once. */
  wake() {
    for (const sleeper of [...this.#sleepers]) sleeper();
  }

  /** Waits that long, or until `wake`. @param {number} ms @returns {Promise<void>} */
  pause(ms) {
    return new Promise((resolve) => {
      const end = () => {
        clearTimeout(timer);
        this.#sleepers.delete(end);
        resolve();
      };
      const timer = setTimeout(end, ms);
      this.#sleepers.add(end);
    });
  }

  /** Follows one game, until its `stream` is stopped. @param {string} id @param {GameListener} [listener] */
  follow(id, listener = {}) {
    return new Game(this, id, listener, (reader) => this.#stream(`games/${id}/stream/`, reader));
  }

  /**
   * Follows the player's unfinished games and open invitations.
   * @param {StreamListener & {game: (game: Shapes["ShortView"]) => void, gone: (id: string) => void}} listener
   */
  followMyGames(listener) {
    /** @type {Set<string>} */
    const known = new Set();
    /** Games told before this connection and not yet resent on it. Dropping them at once would make a list blink. */
    let unconfirmed = new Set();
    /** @param {string} id */
    function gone(id) {
      known.delete(id);
      unconfirmed.delete(id);
      listener.gone(id);
    }
    return this.#stream("me/stream/", {
      refused: (problem) => listener.refused?.(problem),
      wanted: () => listener.wanted?.() !== false,
      connection(connected) {
        if (connected) unconfirmed = new Set(known);
        listener.connection?.(connected);
      },
      message(name, data) {
        if (name === "gone") gone(data.id);
        if (name === "ping" && data.caught_up) unconfirmed.forEach(gone);
        if (name !== "game") return;
        known.add(data.id);
        unconfirmed.delete(data.id);
        listener.game(data);
      },
    });
  }

  /** @param {string} path @param {Reader} reader */
  #stream(path, reader) {
    // React Native's own fetch, which has this mark, waits for a stream's end: we would reconnect for ever.
    if ("polyfill" in (this.#settings.fetch ?? globalThis.fetch) || !globalThis.TextDecoder)
      throw new TypeError("A stream needs TextDecoder, and a `fetch` that streams, such as expo/fetch.");
    /** @type {Opener} */
    const open = (query, watchdog) => this.#open(path + query, { cache: "no-store" }, watchdog);
    return new Stream(open, reader, this.#sleepers);
  }

  /**
   * Gives a successful response, whose body is still to be read, or throws a Problem.
   * @param {string} path @param {RequestInit} init @param {Guard} watchdog
   * @returns {Promise<Response>}
   */
  async #open(path, init, watchdog) {
    const token = (await this.session())?.token;
    const { language, fetch = globalThis.fetch } = this.#settings;
    const headers = {
      ...init.headers,
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(language && { "Accept-Language": language }),
    };
    const address = `${this.#url}/api/v1/${path}`;
    const response = await fetch(address, { ...init, headers, signal: watchdog.signal }).catch((cause) => {
      throw Object.assign(this.#problem(0), { cause });
    });
    if (response.ok) return response;
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const problem = this.#problem(response.status, isJson ? await this.#readJson(response, watchdog) : {});
    problem.retryAfter = Number(response.headers.get("Retry-After")) || 0;
    if (problem.code === "not_authenticated" && token && token === (await this.session())?.token) {
      await this.setSession(null);
      this.#settings.signedOut?.();
    }
    throw problem;
  }

  /** @param {Response} response @param {Guard} watchdog */
  async #readJson(response, watchdog) {
    try {
      if (!response.body || !globalThis.TextDecoder) return await response.json(); // as in React Native
      let text = "";
      await readText(response.body, watchdog, (part) => {
        text += part;
      });
      return JSON.parse(text);
    } catch (cause) {
      throw Object.assign(this.#problem(0), { cause });
    }
  }

  /** @param {number} status @param {Partial<Shapes["Problem"]>} body */
  #problem(status, body = {}) {
    return new Problem(status, {
      detail: this.#settings.unreachable ?? "The server can’t be reached.",
      ...body,
    });
  }

  /** @param {number} change */
  #countRetrying(change) {
    this.#retrying += change;
    this.#settings.retrying?.(this.#retrying);
  }
}

/** One game as the server tells it: the newest view, the server's time, and the calls that change it. */
export class Game {
  /** @type {View | null} */
  view = null;
  #client;
  #listener;
  #serverAheadMs = 0;
  /** @type {Problem | null} */
  #refusal = null;
  /** Ends the wait of the loop over `views`. */
  #announce = () => {};

  /**
   * Made by `Client.follow`.
   * @param {Client} client @param {string} id @param {GameListener} listener @param {(reader: Reader) => Stream} open
   */
  constructor(client, id, listener, open) {
    this.id = id;
    this.#client = client;
    this.#listener = listener;
    this.stream = open({
      connection: (connected) => listener.connection?.(connected),
      wanted: () => listener.wanted?.() !== false,
      background: () => Boolean(listener.background?.()),
      message: (name, data) => {
        if (name === "ping") this.#serverAheadMs = Date.parse(data.now) - Date.now();
        if (name === "state") this.#accept(data);
        if (name === "message") listener.event?.(data);
      },
      refused: (problem) => {
        this.#refusal = problem;
        this.#announce();
        listener.refused?.(problem);
      },
    });
    this.stream.stopped.addEventListener("abort", () => this.#announce());
  }

  /**
   * The newest view each time the game has changed, up to its end, for one loop. Leaving the loop stops the stream.
   * @returns {AsyncGenerator<View, void>}
   */
  async *views() {
    let version = -1;
    try {
      while (!this.stream.stopped.aborted) {
        const { view } = this;
        if (this.#refusal) throw this.#refusal;
        if (view && view.version > version) {
          version = view.version;
          yield view;
          if (view.ended_at) return;
        } else {
          await new Promise((resolve) => {
            this.#announce = () => resolve(null);
          });
        }
      }
    } finally {
      this.stream.stop();
    }
  }

  /** Seconds from now to a time of the server's, whatever this device's clock says. @param {string} time */
  secondsUntil(time) {
    return (Date.parse(time) - Date.now() - this.#serverAheadMs) / 1000;
  }

  /**
   * Calls a route of this game that answers with a view, such as "join/", and takes that view.
   * @param {string} method @param {string} path @param {object} [body] @param {Patience} [patience]
   */
  async send(method, path, body, patience) {
    this.#accept(await this.#client.request(method, `games/${this.id}/${path}`, body, patience));
  }

  /**
   * Bets or plays a card, trying for as long as the game is followed. Gives false if the turn had passed.
   * @param {View} view The view in which the move was chosen, so that it can't land on a later turn.
   * @param {Move} move @param {Patience} [patience]
   */
  async move(view, move, patience = { tries: Infinity, until: this.stream.stopped }) {
    if (!view.turn) return false;
    try {
      await this.send(
        "POST",
        "card" in move ? "plays/" : "bets/",
        { ...move, turn: view.turn.number },
        patience,
      );
      return true;
    } catch (error) {
      if (error instanceof Problem && error.code === "stale_turn") return false;
      throw error;
    }
  }

  /** Keeps the view if it is the newest, since answers and the stream race each other. @param {View} view */
  #accept(view) {
    const before = this.view;
    if (before && view.version < before.version) return;
    this.view = view;
    this.#announce();
    this.#listener.view?.(view, before);
  }
}

/**
 * @typedef {StreamListener & Pick<GameNews, "background"> & {message: (name: string, data: any) => void}} Reader
 * @typedef {{signal: AbortSignal, feed(): void}} Guard
 * @typedef {(query: string, watchdog: Guard) => Promise<Response>} Opener
 */

/** Server-Sent Events, kept open through lost networks, sleeping phones and server restarts. */
export class Stream {
  #open;
  #reader;
  #stopping = new AbortController();
  /** Guards the present connection. One that has been replaced delivers nothing more. @type {Watchdog | null} */
  #watchdog = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #failures = 0;
  #lastId = "";

  /** Made by a Client. @param {Opener} open @param {Reader} reader @param {Set<() => void>} sleepers */
  constructor(open, reader, sleepers) {
    this.#open = open;
    this.#reader = reader;
    /** Aborted by `stop`. */
    this.stopped = this.#stopping.signal;
    const wake = () => this.reconnect();
    sleepers.add(wake);
    this.stopped.addEventListener("abort", () => sleepers.delete(wake));
    this.reconnect();
  }

  /** Drops the connection, which may be dead without our knowing, and opens another if it is `wanted`. */
  reconnect() {
    this.#hangUp();
    if (!this.stopped.aborted && this.#reader.wanted?.() !== false) this.#listen();
  }

  /** Says that the connection is lost, and reconnects after a while. */
  retry() {
    this.#hangUp();
    if (this.stopped.aborted) return;
    // A random delay, so that a room full of phones doesn't reconnect all at once.
    const longest = Math.min(LONGEST_RECONNECT_DELAY_MS, 400 * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.reconnect(), longest * (0.5 + Math.random() / 2));
    this.#reader.connection?.(false);
  }

  closeIfUnwanted() {
    if (this.#reader.wanted?.() === false) this.#hangUp();
  }

  stop() {
    this.#hangUp();
    this.#stopping.abort();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#watchdog?.stop();
    this.#watchdog = null;
  }

  async #listen() {
    const watchdog = new Watchdog(STREAM_SILENCE_MS);
    this.#watchdog = watchdog;
    const isCurrent = () => this.#watchdog === watchdog;
    const query = [this.#lastId && `after=${this.#lastId}`, this.#reader.background?.() && "background=true"]
      .filter(Boolean)
      .join("&");
    try {
      const { body, headers } = await this.#open(query && `?${query}`, watchdog);
      if (body && isCurrent() && headers.get("Content-Type")?.includes("text/event-stream")) {
        isolated(() => this.#reader.connection?.(true));
        const parse = messageParser((message) => isCurrent() && this.#take(message));
        await readText(body, watchdog, parse);
      }
    } catch (error) {
      if (isCurrent() && error instanceof Problem && [400, 401, 403, 404].includes(error.status)) {
        this.#hangUp();
        this.#reader.refused?.(error);
      }
    }
    if (isCurrent()) this.retry();
  }

  /** @param {Record<string, string>} message */
  #take({ event = "message", id, data }) {
    const parsed = JSON.parse(data);
    this.#lastId = id ?? this.#lastId;
    if (event !== "ping") this.#failures = 0;
    isolated(() => this.#reader.message(event, parsed));
    // The server ends a game's stream every minute or so, and says so first. That is no lost connection.
    if (event === "ping" && parsed.reconnect) this.reconnect();
    else this.closeIfUnwanted();
  }
}

/** Aborts a request that falls silent. Only silence counts, so that a long answer gets through a slow link. */
class Watchdog {
  #controller = new AbortController();
  signal = this.#controller.signal;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #ms;

  /** @param {number} ms */
  constructor(ms) {
    this.#ms = ms;
    this.feed();
  }

  feed() {
    clearTimeout(this.#timer);
    if (!this.signal.aborted) this.#timer = setTimeout(() => this.stop(), this.#ms);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#controller.abort();
  }
}

/** @param {ReadableStream<Uint8Array>} body @param {Guard} watchdog @param {(text: string) => void} take */
async function readText(body, watchdog, take) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    watchdog.feed();
    take(decoder.decode(part.value, { stream: true }));
  }
}

/** Takes a stream's text in pieces, and gives each whole message. @param {(fields: Record<string, string>) => void} take */
function messageParser(take) {
  let unfinished = "";
  return (/** @type {string} */ text) => {
    const messages = (unfinished + text).split("\n\n");
    unfinished = messages.pop() ?? "";
    for (const message of messages) {
      const lines = message.split("\n").map((line) => /^(\w+): ?(.*)$/s.exec(line)?.slice(1) ?? []);
      const fields = Object.fromEntries(lines);
      if (fields.data) take(fields);
    }
  };
}

/** An error in the app's own listener is thrown as uncaught, not taken for a lost connection. @param {() => void} action */
function isolated(action) {
  try {
    action();
  } catch (error) {
    setTimeout(() => {
      throw error;
    });
  }
}

/** @returns {Store} */
function memoryStore() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

// A key need only differ from this player's others. React Native has no `crypto`.
function randomKey() {
  return [Date.now(), Math.random(), Math.random()].map((number) => number.toString(36)).join("-");
}
