// Keeps what is typed in a form until the server says that it has it: a reload, Back, a dead network or an ended
// session then loses nothing. Hidden fields are kept too, so that an old draft still meets the version check.
// A tab takes up only its own draft, and offers the others, so two tabs on one form never write over each other.
import { drop, keep, kept, keptKeys, markOfTab, markTab } from "./kept.js";

const words = document.getElementById("drafts");
const TYPED = "input[name]:not([type=hidden]), select[name], textarea[name]";
const NEVER_KEPT = ["csrfmiddlewaretoken", "draft"];
const NAMES_IN_AN_OFFER = 4;
const draftKeys = () => keptKeys("draft ");

const fieldsOf = (form) => [...form.querySelectorAll(`${TYPED}, input[type=hidden]`)];
const valuesOf = (form) => [...new FormData(form)].filter(([name]) => !NEVER_KEPT.includes(name));
// The form's address. Not `form.action`, which a field named "action" would hide.
const addressOf = (form) => form.getAttribute("action") ?? location.pathname;
// A draft's key is its form's key followed by the draft's own id.
const keyOf = (form) => `draft ${addressOf(form)} ${form.dataset.draft ?? form.querySelector(TYPED).name}`;
const formKeyIn = (key) => key.replace(/ \d+-\d+$/, "");

function notice(kind, onDrop) {
  const shown = words.content.querySelector(`.${kind}`).cloneNode(true);
  shown.querySelector("button")?.addEventListener("click", onDrop);
  return shown;
}

function textOf(field) {
  if (field.type === "checkbox" || field.type === "radio") return field.checked ? "✓" : "";
  return field.selectedOptions?.[0]?.text ?? field.value;
}

const labelOf = (field) => (field.getAttribute("aria-label") ?? field.labels[0]?.textContent ?? "").trim();

function fill(form, values, fields) {
  for (const field of fields.filter(({ name }) => !NEVER_KEPT.includes(name))) {
    const own = values.filter(([name]) => name === field.name).map(([, value]) => value);
    if (field.matches("[type=checkbox], [type=radio]")) field.checked = own.includes(field.value);
    else if (own.length) field.value = own[0];
  }
  for (let box = form.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
}

/** Saves the form as it is typed. Returns the key of the draft that it holds, if any. */
function watch(form) {
  const formKey = keyOf(form);
  const keys = draftKeys().filter((other) => formKeyIn(other) === formKey);
  let key = keys.find((other) => kept(other).id === words.dataset.shown) ?? markOfTab(formKey);
  const draft = keys.includes(key) && kept(key);
  const source = draft && key;
  const untouched = JSON.stringify(valuesOf(form));
  const id = Object.assign(document.createElement("input"), { type: "hidden", name: "draft" });
  const isResumable = "resumable" in form.dataset;
  const isSentBack = Boolean(draft) && draft.id === words.dataset.shown;
  const textsAtFirst = new Map([...form.querySelectorAll(TYPED)].map((field) => [field, textOf(field)]));
  form.append(id);

  // The typed values, to show if the form is gone. A page sent back doesn't know which fields changed.
  const typed = () =>
    [...textsAtFirst]
      .filter(([field, text]) => (isSentBack || textOf(field) !== text) && field.value && textOf(field))
      .map(([field]) => [labelOf(field), textOf(field)]);

  function save(isSent) {
    // A new id at each change, since the server may have saved the last one though its answer was lost.
    if (!isSent || !id.value) id.value = crypto.getRandomValues(new Uint32Array(2)).join("-");
    drop(key);
    const values = valuesOf(form);
    if (isSentBack || JSON.stringify(values) !== untouched) {
      const address = isResumable ? addressOf(form) : location.href;
      const title = document.querySelector("h1").textContent;
      key = `${formKey} ${id.value}`;
      const isOffered = isSent || isResumable;
      keep(key, { id: id.value, values, typed: typed(), address, title, isOffered, source });
      markTab(formKey, key);
    }
  }

  function dropAndReload() {
    drop(key);
    location.replace(isResumable && isSentBack ? addressOf(form) : location.pathname + location.search);
  }

  if (isSentBack) {
    id.value = draft.id;
    save(true);
    document.querySelector("[data-drops-draft]")?.addEventListener("click", () => drop(key));
  } else if (draft) {
    // A draft stopped as stale takes this page's version, shown with the reason, so it can be sent again.
    const wasStopped = draft.id === words.dataset.stopped;
    fill(form, draft.values, wasStopped ? [...form.querySelectorAll(TYPED)] : fieldsOf(form));
    id.value = draft.id;
    if (wasStopped) save(true);
    form.dataset.unsaved = "";
    form.prepend(notice("restored", dropAndReload));
  }
  // Listen on the document, so that the form's own scripts run first.
  for (const type of ["input", "change"])
    document.addEventListener(type, ({ target }) => target.form === form && save(false));
  document.addEventListener("submit", (event) => event.target === form && save(true));
  // A duplicated tab starts from this tab's draft, and takes it away at its first change.
  addEventListener("storage", () => {
    if (key && !kept(key) && draftKeys().some((other) => kept(other)?.source === key)) save(false);
  });
  return key;
}

function droppableNotice(kind, key) {
  const shown = notice(kind, () => {
    drop(key);
    shown.remove();
  });
  return shown;
}

function offer(key) {
  const { title, address, typed = [] } = kept(key);
  const shown = droppableNotice("elsewhere", key);
  // Label a draft by the names in it, since bare numbers don't tell two drafts apart.
  const names = typed.map(([, text]) => text).filter((text) => /\p{L}/u.test(text));
  shown.querySelector("b").textContent = title;
  shown.querySelector("small").textContent = names.slice(0, NAMES_IN_AN_OFFER).join(", ");
  shown.querySelector("a").href = address;
  shown.querySelector("a").addEventListener("click", () => markTab(formKeyIn(key), key));
  document.querySelector("main").prepend(shown);
}

/** Shows a draft's values as text, when its record is gone and no form can hold them. */
function spellOut(key) {
  const shown = droppableNotice("stranded", key);
  for (const pair of kept(key).typed ?? []) {
    const line = Object.assign(document.createElement("li"), { textContent: pair.join(" · ") });
    shown.querySelector("ul").append(line);
  }
  document.getElementById("gone").after(shown);
}

function isStranded({ id, address }) {
  const isOfThisPage = id === words.dataset.shown || new URL(address, location.href).href === location.href;
  return isOfThisPage && document.getElementById("gone");
}

function stayIfOffline(event) {
  if (navigator.onLine || event.target.getAttribute("method") !== "post") return;
  event.preventDefault();
  document.querySelector(".offline")?.remove();
  const shown = notice("offline");
  event.target.append(shown);
  shown.scrollIntoView({ block: "nearest" });
  addEventListener("online", () => shown.remove(), { once: true });
}

function signOut(event) {
  if (keptKeys().length && !confirm(words.dataset.signingOut)) return event.preventDefault();
  for (const key of keptKeys()) drop(key);
}

if (words) {
  const saved = words.dataset.saved.split(" ");
  for (const key of draftKeys()) if (saved.includes(kept(key).id)) drop(key);
  const forms = [...document.querySelectorAll("main form[method=post]:not([data-no-draft])")].filter(
    (form) => form.querySelector(TYPED) && !form.querySelector("[type=password], [type=file]"),
  );
  const held = forms.map(watch);
  const here = forms.map(keyOf);
  for (const key of draftKeys().filter((other) => !held.includes(other))) {
    if (isStranded(kept(key))) spellOut(key);
    else if (kept(key).id === words.dataset.shown)
      continue; // this page asks about the draft, and will send it again
    else if (kept(key).isOffered || here.includes(formKeyIn(key))) offer(key);
  }
  document.addEventListener("submit", stayIfOffline);
  document.getElementById("sign-out").addEventListener("submit", signOut);
  // A page restored from the back/forward cache may hold a draft that has since been saved.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
