// Web Push: the service worker, this browser's subscription, and offering it when a slow game is joined.

import { h } from "../../../shared/dom.js";
import { language } from "../../../shared/language.js";
import { recall, remember } from "../../../shared/storage.js";
import { call, callOnce, Problem } from "../api/client.js";
import { session } from "../api/session.js";
import { gameRoute, go } from "../lib/navigation.js";
import { attempt, reassure } from "../parts/actions.js";
import { button, iconButton } from "../parts/controls.js";
import { panel } from "../parts/frame.js";
import { t } from "../words/language.js";

/** @import { View } from "../api/types.js" */

const SLOW_SECONDS = 3600;
const WORKER = "/service-worker.js";
const SUBSCRIBER = "killbique.subscriber"; // a cache, which the worker reads
const OFFERS_REMEMBERED = 20;
const SUBSCRIBE_MS = 20_000;

// Browsers withhold Web Push over plain HTTP, and an iPhone until the page is on its home screen.
const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
const needsHomeScreen = !canPush && isSecureContext && "standalone" in navigator && !navigator.standalone;

if ("serviceWorker" in navigator) {
  // The content security policy takes a script's address only from the policy that it names.
  const policy = Reflect.get(window, "trustedTypes")?.createPolicy("service-worker", {
    createScriptURL: () => WORKER,
  });
  navigator.serviceWorker.register(policy?.createScriptURL("") ?? WORKER).catch(() => {}); // play goes on
  navigator.serviceWorker.onmessage = ({ data }) => go(data);
}

const isRefused = () => canPush && Notification.permission === "denied";
/** Whether this player turned notifications on. The next person to sign in here is asked afresh. */
const areOn = () =>
  canPush && Notification.permission === "granted" && recall("notified") === session?.player.id;

/** @param {typeof call} send */
async function subscribe(send) {
  const { public_key } = await send("GET", "push/");
  const options = { userVisibleOnly: true, applicationServerKey: public_key };
  const subscribing = navigator.serviceWorker.ready.then(({ pushManager }) =>
    pushManager.subscribe(options).catch(async (error) => {
      if (error.name !== "InvalidStateError") throw error;
      await (await pushManager.getSubscription())?.unsubscribe(); // made with a key that the server has lost
      return pushManager.subscribe(options);
    }),
  );
  /** @type {Promise<null>} */
  const tooLong = new Promise((resolve) => setTimeout(resolve, SUBSCRIBE_MS, null));
  const subscription = await Promise.race([subscribing.catch(() => null), tooLong]);
  if (!subscription) throw new Problem(400, { detail: t.notificationsFailed });
  await send("PUT", "me/device/", { platform: "web", subscription: subscription.toJSON(), language });
}

/** The worker can't read this page's storage, and needs the token to replace a subscription by itself. */
function briefWorker() {
  if (!canPush) return;
  caches
    .open(SUBSCRIBER)
    .then(async (cache) => {
      if (session && areOn())
        await cache.put(WORKER, new Response(JSON.stringify([session.token, language])));
      else await cache.delete(WORKER);
    })
    .catch(() => {}); // with no storage, the next visit replaces the subscription
}

// Asks for permission outside `attempt`, since a browser may leave the question unanswered for good.
async function turnOn() {
  const answer = await Notification.requestPermission();
  attempt(async () => {
    if (answer === "denied") throw new Problem(400, { detail: t.notificationsRefused });
    if (answer !== "granted") return;
    await subscribe(call);
    remember("notified", session?.player.id);
    briefWorker();
    reassure(t.notificationsAreOn);
  });
}

async function turnOff() {
  await call("DELETE", "me/device/");
  remember("notified", null);
  briefWorker();
}

let renewedFor = "";

/** Resends the subscription, which can lapse or change token or language. Safe to call at each redraw. */
export function renewSubscription() {
  const holder = `${session?.token} ${language}`;
  if (holder === renewedFor) return;
  renewedFor = holder;
  briefWorker();
  if (session && areOn()) subscribe(callOnce).catch(() => {}); // the next visit tries again
}

/** @type {string[]} */
let turnedDown = recall("notNotified") ?? [];
/** @type {View | null} */
let seen = null;

/** Closes the notifications of the game on screen. Called with each of its views. @param {View} view */
export function noteSeen(view) {
  seen = view;
  if (areOn() && !document.hidden)
    navigator.serviceWorker.ready.then(async (worker) => {
      for (const shown of await worker.getNotifications({ tag: view.id })) shown.close();
    });
}

/** @param {View} view */
function isWorthOffering({ id, you, turn_seconds }) {
  const isPossible = needsHomeScreen || (canPush && !isRefused() && !areOn());
  return isPossible && you && (turn_seconds ?? 0) >= SLOW_SECONDS && !turnedDown.includes(id);
}

/** @param {View} view */
const notNow = (view) => () => {
  turnedDown = [...turnedDown, view.id].slice(-OFFERS_REMEMBERED);
  remember("notNotified", turnedDown);
};

/** @param {string} usual */
const offerText = (usual) => (needsHomeScreen ? t.addToHomeScreen : usual);

/** @param {View} view */
export function offerInLobby(view) {
  if (!isWorthOffering(view)) return null;
  const choices = [canPush && button(t.notifyMe, turnOn, "primary"), button(t.notNow, notNow(view))];
  const text = offerText(t.notificationsOffer);
  return h("section.panel.notifications", {}, h("p", {}, text), h("div.buttons", {}, choices));
}

/** Offers notifications during play, since whoever takes the last seat never sees the lobby. */
export function offerInPlay() {
  if (seen?.status !== "playing" || location.hash !== gameRoute(seen) || !isWorthOffering(seen)) return null;
  const accept = canPush && button(t.notifyMe, turnOn, "primary");
  const text = offerText(t.whenMyTurn); // short, since it floats over the board
  return h("p.notice.news", {}, text, accept, iconButton("close", t.notNow, notNow(seen)));
}

export function notificationsPanel() {
  if (!canPush && !needsHomeScreen) return null;
  if (!canPush || isRefused())
    return panel(t.notifications, h("p.hint", {}, canPush ? t.notificationsRefused : t.addToHomeScreen));
  return panel(
    t.notifications,
    h("p.hint", {}, areOn() ? t.notificationsAreOn : t.notificationsExplained),
    areOn() ? button(t.stopNotifying, () => attempt(turnOff)) : button(t.notifyMe, turnOn),
  );
}
