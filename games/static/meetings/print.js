import { onPress } from "../common/buttons.js";

const RETRY_MS = 5000;
const choices = document.querySelector(".toolbar");
const printed = document.getElementById("printed");

// Reports the print, so that the meeting's page can list the papers that have changed since.
function tellServer() {
  if (!printed) return;
  fetch(printed.action, { method: "POST", body: new FormData(printed) }).catch(() =>
    setTimeout(tellServer, RETRY_MS),
  );
}

choices.addEventListener("change", () => choices.submit());
addEventListener("beforeprint", tellServer);
onPress("#print", () => print());
