// Keeps the page's #following up to date. It is replaced when its stamp changes, and the page reloaded when it goes.
const POLL_MS = 3000;
const PATIENCE_MS = 15_000;

async function refresh() {
  const answer = await fetch(location.href, { signal: AbortSignal.timeout?.(PATIENCE_MS) });
  if (!answer.ok || answer.redirected) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (!page.getElementById("drafts")) return; // a Wi-Fi network's own sign-in page
  const [shown, fresh] = [document, page].map((each) => each.getElementById("following"));
  if (!fresh) location.reload();
  else if (fresh.dataset.stamp !== shown.dataset.stamp) shown.replaceWith(fresh);
}

async function follow() {
  if (!document.hidden) await refresh().catch(() => {}); // the next turn tries again
  setTimeout(follow, POLL_MS);
}

setTimeout(follow, POLL_MS);
