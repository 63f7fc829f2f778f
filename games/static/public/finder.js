// "Find your table" is one page for everyone: the search, and whose phone this is, stay in the browser.
import { recall, remember } from "../shared/storage.js";

const PLAIN = { œ: "oe", æ: "ae", ß: "ss", ø: "o", ł: "l", đ: "d" };
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const storedAs = () => `member.${document.getElementById("day").dataset.club}`;
let chosen = null; // the reader's choice, for a browser that refuses storage

const fold = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[œæßøłđ]/g, (letter) => PLAIN[letter])
    .replace(/[\p{P}\s]/gu, "");

const wordsOf = (text) =>
  text
    .split(/[\s'’]+/)
    .map(fold)
    .filter(Boolean);

/** The page holds no surname, so "chloe durand" is compared with "Chloé D." as far as that name goes. */
function peopleCalled(text, people) {
  const typed = wordsOf(text);
  const fits = (part, word) =>
    fold(part).startsWith(word) || (/\.$|^.$/u.test(part) && word.startsWith(fold(part)));
  const partsOf = (person) => person.textContent.split(" ").filter((part) => !/^\(\d+\)$/.test(part));
  const isTyped = (part) => typed.some((word) => fits(part, word));
  const surestFirst = [
    (person) => [person.textContent, person.dataset.key].some((name) => fold(name).includes(fold(text))),
    (person) => partsOf(person).every(isTyped),
    (person) => typed.every((word) => partsOf(person).some((part) => fits(part, word))),
  ];
  const [begun, ...cutShort] = surestFirst.map((isCalled) => people.filter(isCalled));
  // Among initials, "C. N." is as likely as "Chloé D." to be whoever types "ch".
  const initials = cutShort[1].filter((person) => partsOf(person).every((part) => part.endsWith(".")));
  return [...([begun, ...cutShort].find((found) => found.length) ?? []), ...initials];
}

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
  const found = typed ? peopleCalled(finder.control.value, people) : [];
  for (const person of people) person.hidden = !found.includes(person);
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
