// Saves each answer as it is tapped, and fetches a new preview once no name is left open.
const form = document.querySelector("#answers");
const everyone = document.querySelector("#everyone");
let saving = Promise.resolve();

/** One at a time, so that a change of mind can't be overtaken. */
function save(value) {
  const token = form.elements.csrfmiddlewaretoken.value;
  const body = new URLSearchParams({ csrfmiddlewaretoken: token, quietly: "1", answer: value });
  saving = saving.then(async () => {
    const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
    document.querySelector("#unsent").hidden = response?.status === 204;
    return response?.status === 204;
  });
  return saving;
}

/** The member picked from the long list becomes one more choice, and is chosen. */
function choose(question, option) {
  const chip = question.querySelector("label").cloneNode(true);
  const radio = chip.querySelector("input");
  radio.value = JSON.stringify(["names", question.dataset.spelling, option.value]);
  chip.querySelector("bdi").textContent = option.text;
  question.querySelector("select").before(chip);
  question.querySelector("select").value = "";
  radio.checked = true;
  return radio;
}

for (const select of document.querySelectorAll("select[data-everyone]")) {
  select.append(everyone.content.cloneNode(true));
  select.hidden = select.length < 2;
}

document.addEventListener("change", async ({ target }) => {
  const question = target.closest("[data-spelling]");
  // A date is typed a digit at a time, so it waits for its button.
  if (!form || (!question && target.form !== form) || target.type === "date") return;
  const field = question && target.matches("select") ? choose(question, target.selectedOptions[0]) : target;
  field.value ||= field.dataset.value ?? "";
  // The preview on show is no longer what would be imported.
  for (const button of document.querySelectorAll("[data-progress] button")) button.disabled = true;
  const mine = save(field.value);
  const isLast = (await mine) && mine === saving;
  const isOpen = [...document.querySelectorAll("[data-open]")].some(
    (open) => !open.querySelector(":checked[type]"),
  );
  if (isLast && !(question && isOpen)) form.requestSubmit();
});
