// What a real server can't be made to do quickly: fall silent, answer out of order, or keep another time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "killbique";

const settle = () => new Promise(setImmediate);

/** A client whose requests are kept in `sent`, for the test to answer. */
function scripted({ mock }, settings = {}) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const sent = [];
  const fetch = (url, init) =>
    new Promise((resolve, reject) => {
      let link;
      init.signal.onabort = () => (link ? link.error() : reject(new Error("aborted")));
      const answer = (body, status = 200, headers = {}) => resolve(Response.json(body, { status, headers }));
      function write(text) {
        if (!link) {
          const body = new ReadableStream({ start: (controller) => (link = controller) });
          resolve(new Response(body, { headers: { "Content-Type": "text/event-stream" } }));
        }
        for (const byte of new TextEncoder().encode(text)) link.enqueue(Uint8Array.of(byte));
        return settle();
      }
      sent.push({ ...init, path: url.split("/api/v1/")[1], answer, write });
    });
  async function wait(ms) {
    await settle();
    mock.timers.tick(ms);
    await settle();
  }
  return { client: new Client({ url: "http://127.0.0.1", fetch, ...settings }), sent, wait };
}

const message = (name, data, id) =>
  `event: ${name}\n${id ? `id: ${id}\n` : ""}data: ${JSON.stringify(data)}\n\n`;

test("a silent stream resumes after the last whole message", async (t) => {
  const { client, sent, wait } = scripted(t);
  const connections = [];
  // A listener's methods may be its class's, which copying the listener would lose.
  class Screen {
    connection(connected) {
      connections.push(connected);
    }
  }
  const game = client.follow("g", new Screen());
  await settle();
  await sent[0].write(`${message("state", { version: 7, name: "Léa" }, 7)}id: 8\ndata: {"se`);
  assert.equal(game.view.name, "Léa");
  await wait(19_999);
  assert.deepEqual(connections, [true]);
  await wait(1);
  await wait(400);
  assert.deepEqual([connections, sent[1].path], [[true, false], "games/g/stream/?after=7"]);
});

test("a late answer doesn't bring an old view back, and time is the server's", async (t) => {
  const { client, sent } = scripted(t);
  const game = client.follow("g");
  const moved = game.move({ turn: { number: 5 } }, { card: 9 });
  await settle();
  await sent[0].write(message("ping", { now: "2001-01-01T00:00:00Z" }) + message("state", { version: 9 }, 9));
  sent[1].answer({ version: 8 });
  assert.deepEqual([await moved, sent[1].body, game.view.version], [true, '{"card":9,"turn":5}', 9]);
  assert.equal(Math.round(game.secondsUntil("2001-01-01T10:00:00Z") / 3600), 10);
});

test("a write waits as long as the server asks, and keeps its key even once given up", async (t) => {
  const { client, sent, wait } = scripted(t);
  const first = client.call("POST", "games/", { size: 3 }, { tries: 2 });
  const givenUp = assert.rejects(first, { code: "unreachable", repeated: true });
  await settle();
  sent[0].answer({ code: "unavailable" }, 503, { "Retry-After": "3" });
  await wait(2999);
  assert.equal(sent.length, 1);
  await wait(1);
  await wait(10_000);
  await givenUp;
  client.call("POST", "games/", { size: 3 });
  client.call("POST", "games/", { size: 3 });
  await settle();
  const keys = sent.map(({ headers }) => headers["Idempotency-Key"]);
  assert.deepEqual(
    keys.map((key) => key === keys[0]),
    [true, true, true, false],
  );
});

test("a token that the server ended leaves a slow storage, and ends the loop over views", async (t) => {
  const items = new Map();
  const storage = {
    getItem: async (key) => items.get(key) ?? null,
    setItem: async (key, value) => items.set(key, value),
    removeItem: async (key) => items.delete(key),
  };
  const signedOut = t.mock.fn();
  const { client, sent } = scripted(t, { storage, signedOut });
  await client.setSession({ token: "secret" });
  const next = client.follow("g").views().next();
  await settle();
  sent[0].answer({ code: "not_authenticated" }, 401);
  await assert.rejects(next, { status: 401 });
  assert.deepEqual(
    [sent[0].headers.Authorization, items.size, signedOut.mock.callCount()],
    ["Bearer secret", 0, 1],
  );
});

test("two servers that share a storage each keep their own token", async (t) => {
  const items = new Map();
  const storage = { getItem: (key) => items.get(key), setItem: (key, value) => items.set(key, value) };
  const { client, sent } = scripted(t, { storage });
  await new Client({ url: "http://127.0.0.1:8001", storage }).setSession({ token: "secret" });
  client.call("GET", "rules/");
  await settle();
  assert.equal(sent[0].headers.Authorization, undefined);
  assert.equal((await new Client({ url: "http://127.0.0.1:8001/", storage }).session()).token, "secret");
});

test("with no more than React Native has, calls work and a stream says what it lacks", async (t) => {
  const fetch = Object.assign(() => new Promise(() => {}), { polyfill: true });
  const { client, sent } = scripted(t);
  assert.throws(() => new Client({ url: "http://127.0.0.1", fetch }).follow("g"), /expo\/fetch/);
  const rules = client.call("GET", "rules/", undefined, { tries: 1 });
  await settle();
  sent[0].answer({ name: "Léa" });
  const { TextDecoder } = globalThis;
  t.after(() => Object.assign(globalThis, { TextDecoder }));
  delete globalThis.TextDecoder;
  assert.deepEqual(await rules, { name: "Léa" });
  assert.throws(() => client.follow("g"), /TextDecoder/);
});

test("a game that ended while the player's stream was cut is gone", async (t) => {
  const { client, sent } = scripted(t);
  const gone = [];
  client.followMyGames({ game() {}, gone: (id) => gone.push(id) });
  await settle();
  await sent[0].write(message("game", { id: "a" }) + message("game", { id: "b" }));
  client.wake();
  await settle();
  await sent[1].write(message("game", { id: "b" }) + message("ping", { caught_up: true }));
  assert.deepEqual(gone, ["a"]);
});
