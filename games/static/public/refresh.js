// Keeps the page up to date in place, so that the reader's scroll stays and a lost connection leaves the results up.
import { showMyTables } from "./finder.js";

const REFRESH_MS = 20_000;
const TURN_MS = 10_000;

let lastFetched = "";

async function refresh() {
  if (document.hidden) return;
  let reached = false;
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout?.(REFRESH_MS) });
    // A 404 is news too: the league is no longer published.
    if (response.ok || response.status === 404) reached = show(await response.text());
  } catch {
    // The offline notice says so, and the next refresh tries again.
  }
  document.getElementById("offline").hidden = reached;
}

function show(html) {
  if (html === lastFetched) return true;
  const fetched = new DOMParser().parseFromString(html, "text/html");
  // On "Find your table", only the tables are replaced, so that typing goes on undisturbed.
  const id = [document, fetched].every((one) => one.getElementById("day")) ? "day" : "page";
  const fresh = fetched.getElementById(id);
  if (!fresh) return false;
  lastFetched = html;
  const page = document.getElementById(id);
  const details = page.querySelectorAll("details");
  for (const [index, own] of fresh.querySelectorAll("details").entries())
    own.open = Boolean(details[index]?.open);
  if (fresh.isEqualNode(page)) return true;
  const turnedTo = pagers().map((pager) => [pager.id, pager.scrollTop]);
  page.replaceWith(fresh);
  for (const [pager, top] of turnedTo) document.getElementById(pager)?.scrollTo(0, top);
  showMyTables();
  return true;
}

const pagers = () => [...document.querySelectorAll(".pager")];

// On a projector nobody can scroll, so long lists are shown a screenful at a time.
function turnPage(pager) {
  const frame = pager.getBoundingClientRect();
  const rows = [...pager.querySelectorAll("tbody tr")];
  const next = rows.find((row) => row.getBoundingClientRect().bottom > frame.bottom + 1);
  const heading = pager.querySelector("thead").offsetHeight;
  pager.scrollTop = next ? pager.scrollTop + next.getBoundingClientRect().top - frame.top - heading : 0;
}

setInterval(refresh, REFRESH_MS);
setInterval(() => pagers().forEach(turnPage), TURN_MS);
document.addEventListener("visibilitychange", refresh);
