// Keeps what is typed in a form until the server says that it has it: a reload, Back, a dead network or an ended
// session then loses nothing. Hidden fields are kept too, so that an old draft still meets the version check.
import { drop, keep, kept, keptKeys } from "./kept.js";

const words = document.getElementById("drafts");
const TYPED = "input[name]:not([type=hidden]), select[name], textarea[name]";
const NEVER_KEPT = ["csrfmiddlewaretoken", "draft"];
const draftKeys = () => keptKeys("draft ");

const fieldsOf = (form) => [...form.querySelectorAll(`${TYPED}, input[type=hidden]`)];
const valuesOf = (form) => [...new FormData(form)].filter(([name]) => !NEVER_KEPT.includes(name));
// Not `form.action`, which a field named "action" would hide.
const addressOf = (form) => form.getAttribute("action") ?? location.pathname;
const keyOf = (form) => `draft ${addressOf(form)} ${form.dataset.draft ?? form.querySelector(TYPED).name}`;

function notice(kind, onDrop) {
  const shown = words.content.querySelector(`.${kind}`).cloneNode(true);
  shown.querySelector("button")?.addEventListener("click", onDrop);
  return shown;
}

function fill(form, values, fields) {
  for (const field of fields.filter(({ name }) => !NEVER_KEPT.includes(name))) {
    const own = values.filter(([name]) => name === field.name).map(([, value]) => value);
    if (field.matches("[type=checkbox], [type=radio]")) field.checked = own.includes(field.value);
    else if (own.length) field.value = own[0];
  }
  for (let box = form.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
}

function watch(form) {
  const key = keyOf(form);
  const draft = kept(key);
  const untouched = JSON.stringify(valuesOf(form));
  const id = Object.assign(document.createElement("input"), { type: "hidden", name: "draft" });
  const isResumable = "resumable" in form.dataset;
  const isSentBack = Boolean(draft) && draft.id === words.dataset.shown;
  form.append(id);

  function save(isSent) {
    // A new id at each change, since the server may have saved the last one though its answer was lost.
    if (!isSent || !id.value) id.value = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const values = valuesOf(form);
    if (!isSentBack && JSON.stringify(values) === untouched) return drop(key);
    const address = isResumable ? addressOf(form) : location.href;
    const title = document.querySelector("h1").textContent;
    keep(key, { id: id.value, values, address, title, isOffered: isSent || isResumable });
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
    // Under the box that tells why it was stopped, it takes this page's version, and so can be sent again.
    const wasStopped = draft.id === words.dataset.stopped;
    fill(form, draft.values, wasStopped ? [...form.querySelectorAll(TYPED)] : fieldsOf(form));
    id.value = draft.id;
    if (wasStopped) save(true);
    form.dataset.unsaved = "";
    form.prepend(notice("restored", dropAndReload));
  }
  // On the document, so that the form's own scripts have had their turn.
  for (const type of ["input", "change"])
    document.addEventListener(type, ({ target }) => target.form === form && save(false));
  document.addEventListener("submit", (event) => event.target === form && save(true));
}

function offerElsewhere(key) {
  const draft = kept(key);
  const shown = notice("elsewhere", () => {
    drop(key);
    shown.remove();
  });
  shown.querySelector("b").textContent = draft.title;
  shown.querySelector("a").href = draft.address;
  document.querySelector("main").prepend(shown);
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
  forms.forEach(watch);
  const here = forms.map(keyOf);
  for (const key of draftKeys()) if (kept(key).isOffered && !here.includes(key)) offerElsewhere(key);
  document.addEventListener("submit", stayIfOffline);
  document.getElementById("sign-out").addEventListener("submit", signOut);
  // A page that the browser brings back whole may hold a draft that has since been saved.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
