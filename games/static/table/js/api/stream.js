// An event stream, kept open through lost networks, sleeping phones and server restarts.

import { API, callOnce, Problem } from "./client.js";

const SILENCE_MS = 20_000; // The server pings at least every 15 seconds.
const LONGEST_WAIT_MS = 4000;

/**
 * @typedef {object} Listener
 * @property {Record<string, (data: any) => void>} events by name; "message" takes those that have none
 * @property {() => boolean} wantedWhileHidden if not, the stream is closed until the page shows again
 * @property {(connected: boolean) => void} connection
 * @property {(problem: Problem) => void} refused called when the viewer may no longer have this stream
 */

/** @param {string} owner "me/" or a game's path @param {Listener} listener */
export function follow(owner, listener) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let attempt = 0; // Raised by every hang-up, so that a ticket which comes late opens nothing.
  let failures = 0;
  let lastSeen = "";
  let isFrozen = false;
  const holdsNotices = owner !== "me/";

  function hangUp() {
    attempt += 1;
    clearTimeout(timer);
    source?.close();
  }

  const isWanted = () => !isFrozen && (!document.hidden || listener.wantedWhileHidden());

  function retry() {
    hangUp();
    listener.connection(false);
    // A random delay, so that a room full of phones doesn't reconnect all at once.
    const wait = Math.min(LONGEST_WAIT_MS, 400 * 2 ** failures++) * (0.5 + Math.random() / 2);
    timer = setTimeout(connect, wait);
  }

  function expectNews() {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
  }

  // EventSource can't say why it failed. Asking for a ticket each time can: 401, 404, or no answer.
  async function connect() {
    hangUp();
    if (!isWanted()) return;
    const mine = attempt;
    try {
      const { ticket } = await callOnce("POST", `${owner}stream-ticket/`);
      if (mine === attempt) open(ticket);
    } catch (error) {
      if (mine !== attempt) return;
      if (error instanceof Problem && [401, 403, 404].includes(error.status)) listener.refused(error);
      else retry();
    }
  }

  /** @param {string} ticket */
  function open(ticket) {
    const query = new URLSearchParams({ ticket, ...(lastSeen && { after: lastSeen }) });
    if (holdsNotices && document.hidden) query.set("background", "true");
    source = new EventSource(`${API}${owner}stream/?${query}`);
    // The server ends a game's stream every minute or so, and says so first. That is no lost connection.
    let isEnding = false;
    source.addEventListener("ping", ({ data }) => {
      isEnding = JSON.parse(data).reconnect;
    });
    source.onerror = () => {
      if (!isEnding) return retry();
      hangUp();
      if (isWanted()) open(ticket);
    };
    source.onopen = () => listener.connection(true);
    expectNews();
    for (const [name, deliver] of Object.entries(listener.events))
      source.addEventListener(name, (message) => {
        lastSeen = message.lastEventId || lastSeen;
        if (name !== "ping") failures = 0;
        expectNews();
        deliver(JSON.parse(message.data));
        closeIfUnwanted();
      });
  }

  const closeIfUnwanted = () => isWanted() || hangUp();
  // A phone that wakes may hold a connection that is dead without knowing it. A page that hides must tell
  // the server now, since it may be put to sleep with no further warning.
  const showOrHide = () => (document.hidden && !holdsNotices ? closeIfUnwanted() : connect());
  /** @param {Event} event */
  function freezeOrThaw({ type }) {
    isFrozen = type === "freeze";
    connect();
  }
  const stopped = new AbortController();
  document.addEventListener("visibilitychange", showOrHide, { signal: stopped.signal });
  document.addEventListener("freeze", freezeOrThaw, { signal: stopped.signal });
  document.addEventListener("resume", freezeOrThaw, { signal: stopped.signal });
  addEventListener("online", connect, { signal: stopped.signal });
  addEventListener("offline", retry, { signal: stopped.signal });
  connect();
  return {
    closeIfUnwanted,
    stop() {
      stopped.abort();
      hangUp();
    },
  };
}
