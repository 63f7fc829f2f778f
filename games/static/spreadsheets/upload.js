// Refuses a file that is too large before it is sent, and shows how far a long import has got.
const POLL_MS = 500;
const PATIENCE_MS = 20_000;

for (const input of document.querySelectorAll("input[data-limit]")) {
  input.addEventListener("change", () => {
    const isTooLarge = input.files[0]?.size > Number(input.dataset.limit);
    input.setCustomValidity(isTooLarge ? input.dataset.tooLarge : "");
    input.reportValidity();
  });
}

// Proposes the file's name, until the organiser types another.
for (const name of document.querySelectorAll("input[data-named-after]")) {
  const input = name.form.elements[name.dataset.namedAfter];
  let proposed = "";
  input.addEventListener("change", () => {
    if (name.value && name.value !== proposed) return;
    const words = (input.files[0]?.name ?? "").replace(/\.\w+$/, "").replaceAll("_", " ");
    proposed = words.slice(0, name.maxLength);
    name.value = proposed;
  });
}

/** Updates the bar, and returns whether the server is still importing. */
async function showProgress(address, bar) {
  try {
    const { share } = await (await fetch(address, { signal: AbortSignal.timeout?.(PATIENCE_MS) })).json();
    if (share) bar.value = share;
    return share !== null;
  } catch {
    return false;
  }
}

for (const working of document.querySelectorAll(".working")) {
  const form = working.closest("form");
  const unanswered = document.getElementById("drafts").content.querySelector(".unanswered").cloneNode(true);
  let heardAt = 0;

  function show(isWorking) {
    working.hidden = !isWorking;
    form.querySelector("button").disabled = isWorking;
    unanswered.remove();
  }

  // Re-enables the button if the server reports no import: a browser never says that a form was stopped.
  async function follow() {
    const { progress } = form.dataset;
    while (!working.hidden) {
      await new Promise((resume) => setTimeout(resume, POLL_MS));
      if (progress && (await showProgress(progress, working.querySelector("progress")))) heardAt = Date.now();
      if (!working.hidden && Date.now() - heardAt > PATIENCE_MS) {
        show(false);
        form.append(unanswered);
      }
    }
  }

  // Listen on the window, so that handlers which stop the form, as when offline, run first.
  addEventListener("submit", (event) => {
    if (event.target !== form || event.defaultPrevented) return;
    heardAt = Date.now();
    show(true);
    follow();
  });
  addEventListener("pageshow", () => show(false));
}
