// A button that needs a script comes disabled, or a tap made before the script runs would be lost.
export function onPress(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.addEventListener("click", () => action(button));
    button.disabled = false;
  }
}
