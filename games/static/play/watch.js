// Keeps the page of a game under way up to date, for the organiser who watches it.
const POLL_MS = 3000;

async function refresh() {
  const answer = await fetch(location.href);
  if (!answer.ok || answer.redirected) return;
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (!fresh.querySelector("main .columns")) return; // a Wi-Fi network's own sign-in page
  const hasEnded = !fresh.querySelector(`script[src="${new URL(import.meta.url).pathname}"]`);
  if (hasEnded) location.reload();
  else document.querySelector("main .columns").replaceWith(fresh.querySelector("main .columns"));
}

async function follow() {
  if (!document.hidden) await refresh().catch(() => {}); // the next turn tries again
  setTimeout(follow, POLL_MS);
}

setTimeout(follow, POLL_MS);
