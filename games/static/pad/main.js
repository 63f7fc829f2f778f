import { drawWith, patch } from "../shared/dom.js";
import { language } from "../shared/language.js";
import { start } from "./pad.js";
import { page } from "./screens/page.js";
import { t } from "./words/language.js";

/** Caches the pad's files, so that its service worker (HTTPS only) can reload it with no network. */
async function keepFiles() {
  const name = `pad-${document.documentElement.dataset.edition}`;
  const files = [...document.querySelectorAll("link")].map((link) => link.href);
  await (await caches.open(name)).addAll([location.pathname, ...files]);
  for (const old of await caches.keys()) if (old.startsWith("pad-") && old !== name) await caches.delete(old);
  await navigator.serviceWorker.register("worker.js");
}

drawWith(() => {
  document.documentElement.lang = language;
  document.title = `${t.title} · Kill Bique`;
  patch(/** @type {HTMLElement} */ (document.getElementById("app")), page());
});
// The next game's code may open in this same tab.
addEventListener("hashchange", () => location.reload());
start();
if (isSecureContext) keepFiles().catch(() => {}); // the pad also works with no cache
