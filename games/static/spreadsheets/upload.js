// Refuses a file that is too large before it is sent, and shows how far a long import has got.
const POLL_MS = 500;

for (const input of document.querySelectorAll("input[data-limit]")) {
  input.addEventListener("change", () => {
    const isTooLarge = input.files[0]?.size > Number(input.dataset.limit);
    input.setCustomValidity(isTooLarge ? input.dataset.tooLarge : "");
    input.reportValidity();
  });
}

async function follow(address, working) {
  while (!working.hidden) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    try {
      const { share } = await (await fetch(address)).json();
      if (share) working.querySelector("progress").value = share;
    } catch {
      // The bar keeps its last value: the form's own answer tells how the import ended.
    }
  }
}

for (const working of document.querySelectorAll(".working")) {
  const form = working.closest("form");
  const show = (isWorking) => {
    working.hidden = !isWorking;
    form.querySelector("button").disabled = isWorking;
  };
  form.addEventListener("submit", () => {
    show(true);
    if (form.dataset.progress) follow(form.dataset.progress, working);
  });
  addEventListener("pageshow", () => show(false));
}
