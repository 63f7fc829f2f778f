// Shows the server's notices, and opens the game when one is tapped. It caches nothing and sees no request,
// so the page can never be older than the server.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (event) => {
  const { title, body, language, game } = event.data?.json() ?? {};
  // With one tag for each game, its latest notice replaces the one before.
  const options = { body, lang: language, tag: game, renotify: Boolean(game), data: game };
  const art = { icon: "/static/table/art/icon-192.png", badge: "/static/table/art/badge.png" };
  event.waitUntil(worker.registration.showNotification(title ?? "Kill Bique", { ...options, ...art }));
});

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
