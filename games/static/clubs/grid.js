// The score sheet's grid: totals and places as one types, and the keys that move about it.
// This is only a preview; the server checks the sheet by the rules when it is saved.
import "../common/drafts.js"; // first, since it may fill the grid
import { suggestNames } from "./names.js";

const form = document.getElementById("grid");
const tables = JSON.parse(document.getElementById("tables").textContent);
const lines = [...form.querySelectorAll(".seat")];
const nameBoxes = lines.map((line) => line.querySelector(".player"));
const CELLS = { totals: ".total", rounds: ".hearts", bets: ".bet, .goats" };
let tableChosen = "unsaved" in form.dataset;

const detail = () => form.elements.detail.value;
const cellsIn = (parent) => [...parent.querySelectorAll(CELLS[detail()])];
const isTyped = (box) => box.value.trim() !== "";
const isUsed = (line) => isTyped(line.querySelector(".player")) || cellsIn(line).some(isTyped);
const numberIn = (box) => (/^\d+$/.test(box.value.trim()) ? Number(box.value) : null);
const betIn = (box) => tables.bets[box.value.replace(/\D/g, "")];

function heartsOf(round) {
  if (detail() === "rounds") return numberIn(round.querySelector(".hearts"));
  const bet = betIn(round.querySelector(".bet"));
  const goats = numberIn(round.querySelector(".goats"));
  const known = bet && goats !== null;
  const hearts = known && bet.low <= goats && goats <= (bet.high ?? Infinity) ? bet.hearts : 0;
  round.querySelector(".earned").textContent = known ? `${hearts} ♥` : "";
  return known ? hearts : null;
}

function totalOf(line) {
  if (detail() === "totals") return numberIn(line.querySelector(".total"));
  const hearts = [...line.querySelectorAll(".round")].map(heartsOf).filter((paid) => paid !== null);
  return hearts.length ? hearts.reduce((sum, paid) => sum + paid) : null;
}

function isDoubtful(box, rounds) {
  if (!isTyped(box)) return false;
  if (box.matches(".bet")) return box !== document.activeElement && !betIn(box);
  const number = numberIn(box);
  if (number === null) return true;
  if (box.matches(".hearts")) return !tables.roundPays.includes(number);
  const [, least] = tables.roundPays;
  const tooFew = number > 0 && number < least && box !== document.activeElement;
  return box.matches(".total") && (tooFew || number > rounds * tables.roundPays.at(-1));
}

function refresh() {
  const rounds = Math.max(tables.fewestPlayers, lines.filter(isUsed).length);
  const roundsOf = (line) => [...line.querySelectorAll(".round")];
  const lastTyped = Math.max(
    ...lines.map((line) => roundsOf(line).findLastIndex((round) => cellsIn(round).some(isTyped))),
  );
  for (const line of form.querySelectorAll(".line")) {
    for (const [index, round] of [...roundsOf(line)].entries())
      round.hidden = index >= Math.max(rounds, lastTyped + 1);
  }
  const totals = lines.map(totalOf);
  const shown = Math.max(tables.fewestPlayers, lines.findLastIndex(isUsed) + 2);
  lines.forEach((line, seat) => {
    const place = totals[seat] === null ? "" : 1 + totals.filter((other) => other > totals[seat]).length;
    const rank = line.querySelector(".rank");
    line.hidden = seat >= shown;
    line.classList.toggle("spare", seat >= tables.fewestPlayers && !isUsed(line));
    line.querySelector(".sum output").value = totals[seat] ?? "";
    rank.value = rank.dataset.rank = place;
    for (const box of cellsIn(line)) box.classList.toggle("doubtful", isDoubtful(box, rounds));
  });
}

// Names first, then each round from top to bottom, as on the paper.
function scoreBoxes() {
  const used = lines.filter(isUsed);
  if (detail() === "totals") return used.flatMap(cellsIn);
  const rounds = used.map((line) => [...line.querySelectorAll(".round:not([hidden])")]);
  return (rounds[0] ?? []).flatMap((_, index) => rounds.flatMap((own) => cellsIn(own[index])));
}

function moveFrom(box, step) {
  const names = nameBoxes.filter((name) => !name.closest(".seat").hidden);
  const order = [...names, ...scoreBoxes(), form.elements.next];
  const next = order[order.indexOf(box) + step];
  next?.focus();
  next?.select?.();
}

form.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing) return;
  const saves = event.key === "Enter" && (event.ctrlKey || event.metaKey);
  if (!saves && !event.target.matches("input")) return;
  const step = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || (event.key !== "Enter" && !event.target.closest(".seat"))) return;
  event.preventDefault();
  if (saves) form.requestSubmit(form.elements.next);
  else moveFrom(event.target, step);
});

for (const type of ["input", "change"]) {
  form.addEventListener(type, ({ target }) => {
    target.removeAttribute("aria-invalid");
    if (type === "change" && target.matches(".bet")) target.value = betIn(target)?.text ?? target.value;
    refresh();
  });
}
form.addEventListener("input", ({ target }) => {
  const settled = target.name === "detail" ? ".seat .fault:not([id*=player])" : `[id="${target.id}_error"]`;
  for (const fault of form.querySelectorAll(settled)) fault.remove();
  const { sheet, table } = form.elements;
  if (target === table) tableChosen = true;
  if (target.name === "game" && !sheet.value && !tableChosen) table.value = 1; // a new game starts at table 1
});

const seatedBeside = (box) => nameBoxes.filter((other) => other !== box).map((other) => other.value);
for (const box of nameBoxes) suggestNames(box, tables.members, seatedBeside);
refresh();
const firstEmpty = isTyped(nameBoxes[0])
  ? scoreBoxes()
      .slice(0, 1)
      .find((box) => !isTyped(box))
  : nameBoxes[0];
(form.querySelector("[aria-invalid]") ?? firstEmpty)?.focus();
