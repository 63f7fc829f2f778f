// The second half of a double tap does nothing if the first started an action, or brought another control
// under the finger. It can still repeat a harmless step, as in the replay. A key pressed twice, or held,
// doesn't repeat an action either.

export const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 24;

/** @type {{event: MouseEvent, control: Element, acted: boolean} | null} */
let first = null;
let byMouse = true;
let keyIsHeld = false;

/** Says that the tap being handled has started an action. */
export function spendTap() {
  if (first) first.acted = true;
}

/** Whether `event` is the second half of a double tap. iOS doesn't count a finger's clicks itself. @param {MouseEvent} event @param {MouseEvent} before */
function follows(event, before) {
  if (byMouse) return event.detail > 1;
  const distance = Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);
  return event.timeStamp - before.timeStamp < DOUBLE_TAP_MS && distance < SAME_SPOT_PX;
}

/** @param {MouseEvent} event @param {Element} control @param {NonNullable<typeof first>} before */
function isSecondHalf(event, control, before) {
  if (event.detail) return follows(event, before.event) && (before.acted || control !== before.control);
  // A key press has no `detail`.
  const isSoon = keyIsHeld || event.timeStamp - before.event.timeStamp < DOUBLE_TAP_MS;
  return isSoon && before.acted && control === before.control && !before.event.detail;
}

/** A field that came under the finger takes neither the focus nor a tick. @param {MouseEvent} event */
function screenField(event) {
  const isField = event.target instanceof Element && event.target.closest("label, input");
  if (isField && event.detail && first?.acted && follows(event, first.event)) event.preventDefault();
}

/** @param {MouseEvent} event */
function screenTap(event) {
  const control = event.target instanceof Element && event.target.closest("button, a");
  if (!control) return screenField(event);
  if (first && isSecondHalf(event, control, first)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    first = { event, control, acted: false };
  }
}

addEventListener("click", screenTap, { capture: true });
addEventListener("mousedown", screenField, { capture: true });
addEventListener("keydown", ({ repeat }) => {
  keyIsHeld = repeat;
});
addEventListener("keyup", () => {
  keyIsHeld = false;
});
addEventListener("pointerdown", ({ pointerType }) => {
  byMouse = pointerType === "mouse";
});
