// "Find your table" is one page for everyone: the search, and whose phone this is, stay in the browser.
import { recall, remember } from "../shared/storage.js";

const PLAIN = { œ: "oe", æ: "ae", ß: "ss", ø: "o", ł: "l", đ: "d" };
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const storedAs = () => `member.${document.getElementById("day").dataset.club}`;
let chosen = null; // for a browser that refuses storage

const fold = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[œæßøłđ]/g, (letter) => PLAIN[letter])
    .replace(/[\p{P}\s]/gu, "");

export function showMyTables() {
  const day = document.getElementById("day");
  if (!day) return;
  const me = chosen ?? recall(storedAs());
  const isFound = all(".me").some((card) => card.dataset.of === me);
  const finder = document.getElementById("finder");
  const typed = isFound ? "" : fold(finder.control.value);
  const people = all("#people li");
  day.toggleAttribute("data-found", isFound);
  finder.hidden = isFound || !people.length;
  for (const person of people)
    person.hidden =
      !typed || ![person.textContent, person.dataset.key].some((name) => fold(name).includes(typed));
  document.getElementById("nobody").hidden = !typed || people.some((person) => !person.hidden);
  for (const note of all("#unseated")) note.hidden = isFound || !me || Boolean(typed);
  for (const card of all(".me")) card.hidden = card.dataset.of !== me;
  for (const seat of all("[data-member]")) seat.ariaCurrent = seat.dataset.member === me ? "true" : null;
  for (const game of all(".game")) {
    const mine = all("[data-member]", game).filter((seat) => seat.dataset.member === me);
    for (const table of all(".seats", game))
      table.hidden = isFound && !mine.some((seat) => table.contains(seat));
    game.querySelector(".sits-out").hidden = !isFound || mine.length > 0;
  }
}

document.addEventListener("input", showMyTables);
document.addEventListener("click", ({ target }) => {
  if (target.dataset.choose === undefined) return;
  chosen = target.dataset.choose;
  remember(storedAs(), chosen);
  const box = document.getElementById("finder").control;
  box.value = "";
  showMyTables();
  if (!chosen) box.focus();
});
showMyTables();
