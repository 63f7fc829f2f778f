// Saves each answer as it is tapped, and fetches a new preview once no name is left open.
const RETRY_MS = 2000;
const form = document.querySelector("#answers");
const everyone = document.querySelector("#everyone");
let saving = Promise.resolve();

/** Saves answers one at a time, so that a change of mind can't be overtaken. Waits if offline. */
function save(value) {
  const token = form.elements.csrfmiddlewaretoken.value;
  const body = new URLSearchParams({ csrfmiddlewaretoken: token, quietly: "1", answer: value });
  saving = saving.then(async () => {
    for (;;) {
      const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
      const isAnswered = response !== null && response.status < 500;
      document.querySelector("#unsent").hidden = isAnswered;
      if (isAnswered) return response.status === 204;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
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
  // A date or a year is typed a digit at a time, so it waits for its button.
  if (!form || (!question && target.form !== form) || ["date", "number"].includes(target.type)) return;
  const field = question && target.matches("select") ? choose(question, target.selectedOptions[0]) : target;
  field.value ||= field.dataset.value ?? "";
  // Disable Import: the preview on show is no longer what would be imported.
  for (const button of document.querySelectorAll("[data-progress] button")) button.disabled = true;
  const mine = save(field.value);
  const isSaved = await mine;
  const isOpen = [...document.querySelectorAll("[data-open]")].some(
    (open) => !open.querySelector(":checked[type]"),
  );
  // An answer that was refused is sent again with the form, whose page says why.
  if (!isSaved || (mine === saving && !(question && isOpen))) form.requestSubmit();
});
