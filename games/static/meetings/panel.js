// The roll call: find a name as it is typed, count those ticked, and ask before drawn tables are changed.
import { fold, suggestNames } from "../clubs/names.js";
import { onPress } from "../common/buttons.js";
import { saveTicks } from "./ticks.js";

const form = document.getElementById("roll-call");
const finder = document.getElementById("roll-name");
const roll = [...form.querySelectorAll(".roll label")].map((label) => ({
  label,
  box: label.control,
  words: fold(label.textContent),
  name: fold(label.querySelector("bdi").textContent).sort().join(),
}));

function update() {
  const typed = fold(finder.value);
  for (const { label, box, words } of roll) {
    const isAside = "aside" in label.dataset && !box.checked && !typed.length;
    label.hidden = isAside || !typed.every((start) => words.some((word) => word.startsWith(start)));
  }
  document.getElementById("here-count").value = roll.filter(({ box }) => box.checked).length;
}

const shown = () => roll.filter(({ label }) => !label.hidden);
const namedExactly = () => shown().filter(({ name }) => name === fold(finder.value).sort().join());
const save = saveTicks(
  form,
  roll.map(({ box }) => box),
  update,
);

form.addEventListener("input", ({ target }) => {
  if (target.name === "here") {
    finder.value = "";
    save([target]);
  }
  update();
});

finder.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const found = namedExactly().length ? namedExactly() : shown();
  if (found.length !== 1) return;
  found[0].box.checked = true;
  save([found[0].box]);
  finder.value = "";
  update();
});

onPress("[data-tick]", (button) => {
  // "Tick all" skips the visitors of other meetings, who aren't expected back.
  const ticks = button.dataset.tick === "all";
  const changed = shown()
    .map(({ box }) => box)
    .filter((box) => box.checked !== ticks && !(ticks && "visitor" in box.dataset));
  for (const box of changed) box.checked = ticks;
  save(changed);
  update();
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.closest(".new-name") && shown().length && !namedExactly().length) {
    const names = shown()
      .slice(0, 5)
      .map(({ label }) => label.querySelector("bdi").textContent);
    if (!confirm(`${names.join(", ")}\n${form.dataset.like}`)) event.preventDefault();
  }
  if (!event.submitter?.hasAttribute("data-seats")) return;
  const { drawn, question } = event.submitter.parentElement.dataset;
  const game = form.elements.first_game;
  if (Number(game.value) <= Number(drawn) && !confirm(`${game.selectedOptions[0].text}\n${question}`)) {
    event.preventDefault();
  }
});

const mover = document.getElementById("mover");
if (mover) suggestNames(mover, JSON.parse(document.getElementById("names").textContent), () => []);
