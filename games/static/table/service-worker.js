// Shows the server's notices, and opens the game when one is tapped. It caches no file and sees no request,
// so the page can never be older than the server.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());

// One at a time: a phone that was off gets several notices of a game at once.
let showing = Promise.resolve();

worker.addEventListener("push", (event) => {
  const notice = event.data?.json() ?? {};
  showing = showing.catch(() => {}).then(() => show(notice));
  event.waitUntil(showing);
});

/** A game's latest notice replaces the one before. @param {Record<string, string | undefined>} notice */
async function show({ title, body, language, game }) {
  // Safari replaces nothing by its tag.
  for (const shown of await worker.registration.getNotifications().catch(() => []))
    if (shown.data === game) shown.close();
  const options = { body, lang: language, tag: game, renotify: Boolean(game), data: game };
  const art = { icon: "/static/table/art/icon-192.png", badge: "/static/table/art/badge.png" };
  await worker.registration.showNotification(title ?? "Kill Bique", { ...options, ...art });
}

worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));

/** Sends the server a new subscription, for the player whom js/player/notifications.js last named. */
async function subscribeAgain() {
  const subscriber = await caches.match(location.pathname, { cacheName: "killbique.subscriber" });
  if (!subscriber) return;
  const [token, language] = await subscriber.json();
  const { public_key } = await (await fetch("/api/v1/push/")).json();
  const options = { userVisibleOnly: true, applicationServerKey: public_key };
  const subscription = await worker.registration.pushManager.subscribe(options);
  await fetch("/api/v1/me/device/", {
    method: "PUT",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify({ platform: "web", subscription: subscription.toJSON(), language }),
  });
}

worker.addEventListener("notificationclick", (event) => {
  const opening = openRoute(event.notification.data ? `#/game/${event.notification.data}` : "#/");
  event.notification.close();
  event.waitUntil(opening);
});

/** Opens the route in the tab that shows it, or else the last one used. Admin tabs are left alone. @param {string} route */
async function openRoute(route) {
  const table = worker.registration.scope;
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const own = tabs.filter(({ url }) => url.split(/[?#]/)[0] === table);
  const tab = own.find(({ url }) => url.endsWith(route)) ?? own[0];
  if (!tab) return worker.clients.openWindow(table + route);
  tab.postMessage(route);
  return tab.focus();
}
