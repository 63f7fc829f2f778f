// Keeps the meeting's page up to date as tables report and colleagues enter sheets.
const POLL_MS = 3000;
const PATIENCE_MS = 15_000;
const title = document.title;
const live = () => document.getElementById("live");

function countReports() {
  const { reports } = live().dataset;
  document.title = Number(reports) ? `(${reports}) ${title}` : title;
}

// A field takes the fresh page's default, unless the organiser chose something that is still offered.
function moveOn(field, fresh) {
  if (!field || field.outerHTML === fresh.outerHTML) return;
  const usual = field.options ? field.querySelector("[selected]")?.value : field.defaultValue;
  const chosen = field.value;
  const isOffered = !fresh.options || [...fresh.options].some(({ value }) => value === chosen);
  const value = chosen !== usual && isOffered ? chosen : fresh.value;
  if (field.options) field.replaceChildren(...fresh.options);
  else field.defaultValue = fresh.defaultValue;
  field.value = value;
}

async function refresh() {
  const { from, stamp } = live().dataset;
  const answer = await fetch(`${from}?stamp=${stamp}`, { signal: AbortSignal.timeout?.(PATIENCE_MS) });
  if (answer.status !== 200 || answer.redirected) return;
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (!fresh.getElementById("live")) return; // a Wi-Fi network's own sign-in page
  // An organiser who is choosing the tables to deal keeps their choices.
  const dealing = document.querySelector("#deal:has(details[open])");
  const offered = fresh.getElementById("deal");
  if (dealing && offered?.textContent === dealing.textContent) offered.replaceWith(dealing);
  for (const id of ["live", "live-sheets"]) document.getElementById(id).replaceWith(fresh.getElementById(id));
  for (const field of fresh.querySelectorAll("[data-follows]"))
    moveOn(document.getElementById(field.id), field);
  countReports();
}

async function follow() {
  await refresh().catch(() => {}); // the next poll tries again
  setTimeout(follow, POLL_MS);
}

countReports();
setTimeout(follow, POLL_MS);
