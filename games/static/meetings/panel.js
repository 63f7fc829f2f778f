// The roll call: find a name as it is typed, count those ticked, and ask before drawn tables are changed.
import { fold } from "../clubs/names.js";

const form = document.getElementById("roll-call");
const finder = document.getElementById("roll-name");
const roll = [...form.querySelectorAll(".roll label")].map((label) => ({
  label,
  box: label.control,
  words: fold(label.textContent),
}));

function update() {
  const typed = fold(finder.value);
  for (const { label, words } of roll) {
    label.hidden = !typed.every((start) => words.some((word) => word.startsWith(start)));
  }
  document.getElementById("here-count").value = roll.filter(({ box }) => box.checked).length;
}

form.addEventListener("input", (event) => {
  if (event.target.name === "here") finder.value = "";
  update();
});

finder.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const found = roll.filter(({ label }) => !label.hidden);
  if (found.length !== 1) return;
  found[0].box.checked = true;
  finder.value = "";
  update();
});

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.tick) return;
  // Visitors of other meetings aren't expected back.
  for (const { box } of roll)
    box.checked = target.dataset.tick === "all" && (box.checked || !("visitor" in box.dataset));
  update();
});

form.addEventListener("submit", (event) => {
  if (!event.submitter?.hasAttribute("data-seats")) return;
  const { drawn, question } = event.submitter.parentElement.dataset;
  const game = form.elements.first_game;
  if (Number(game.value) <= Number(drawn) && !confirm(`${game.selectedOptions[0].text}\n${question}`)) {
    event.preventDefault();
  }
});

addEventListener("pageshow", update); // a browser restores ticks when it goes back
