// The second half of a double tap does nothing if the first started an action, or brought another control
// under the finger. It can still repeat a harmless step, as in the replay.

export const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 24;

/** @type {{event: MouseEvent, control: Element, acted: boolean} | null} */
let first = null;
let byMouse = true;

/** Says that the tap being handled has started an action. */
export function spendTap() {
  if (first) first.acted = true;
}

/** A mouse counts its own clicks; a finger's aren't counted on iOS. @param {MouseEvent} event @param {MouseEvent} before */
function follows(event, before) {
  if (byMouse) return event.detail > 1;
  const distance = Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);
  return event.timeStamp - before.timeStamp < DOUBLE_TAP_MS && distance < SAME_SPOT_PX;
}

/** @param {MouseEvent} event */
function screenTap(event) {
  const control = event.target instanceof Element && event.target.closest("button, a");
  if (!control || !event.detail) return; // A key press has no `detail`.
  if (first && follows(event, first.event) && (first.acted || control !== first.control)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    first = { event, control, acted: false };
  }
}

addEventListener("click", screenTap, { capture: true });
addEventListener("pointerdown", ({ pointerType }) => {
  byMouse = pointerType === "mouse";
});
