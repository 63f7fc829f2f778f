// What every admin page shares. Each page also works without it, though it then asks no confirmation.
import "./drafts.js";
import { onPress } from "./buttons.js";

const RESEND_AFTER_MS = 5000;
const SEARCH_PAUSE_MS = 200;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) {
    event.preventDefault();
    return;
  }
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), RESEND_AFTER_MS);
});

async function fetchPage(url) {
  const answer = await fetch(url);
  if (!answer.ok || answer.redirected) throw new Error(`${answer.status} from ${url}`);
  return new DOMParser().parseFromString(await answer.text(), "text/html");
}

async function toggleLine(link) {
  const line = link.closest("tr");
  const opening = link.ariaExpanded !== "true";
  link.ariaExpanded = String(opening);
  if (!opening) return line.nextElementSibling.remove();
  const opened = line.parentElement.insertRow(line.sectionRowIndex + 1);
  opened.className = "opened";
  const cell = opened.insertCell();
  cell.colSpan = line.cells.length;
  try {
    cell.append(...(await fetchPage(`${link.href}?inline`)).body.children);
  } catch {
    location.assign(link.href);
  }
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  getSelection().selectAllChildren(source);
  // The clipboard API is missing on a plain-HTTP server in the club's hall.
  if (navigator.clipboard) await navigator.clipboard.writeText(source.textContent);
  else document.execCommand("copy");
  button.textContent = button.dataset.done;
}

function tickAll(button) {
  const boxes = [...button.closest("fieldset").querySelectorAll("[type=checkbox]")];
  for (const box of boxes) box.checked = button.dataset.ticks === "all";
  boxes[0]?.dispatchEvent(new Event("change", { bubbles: true }));
}

onPress("[data-print]", () => print());
onPress("[data-ticks]", tickAll);
onPress("[data-copy]", copy);

document.addEventListener("click", (event) => {
  const opener = event.target.closest("tr:not(.opened)")?.querySelector("[data-opens]");
  if (opener && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    toggleLine(opener);
  }
  if (!event.target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
});

const search = document.querySelector(".search input");
search?.addEventListener("input", () => {
  const typed = search.value;
  const url = `?${new URLSearchParams({ q: typed })}`;
  setTimeout(async () => {
    const page = typed === search.value && (await fetchPage(url));
    if (!page || typed !== search.value) return;
    document.getElementById("found").replaceWith(page.getElementById("found"));
    history.replaceState(null, "", url);
  }, SEARCH_PAUSE_MS);
});
