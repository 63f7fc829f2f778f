// Each tick of the roll call saves itself. Until the server has it, it is kept on this device and sent again.
import { drop, keep, kept } from "../common/kept.js";

const RETRY_MS = 5000;
const PATIENCE_MS = 10_000;

export function saveTicks(form, boxes, onChange) {
  const key = `ticks ${form.dataset.ticksTo}`;
  const notice = document.getElementById("ticks-waiting");
  const waiting = kept(key) ?? {}; // by member: whether they are here
  let isSending = false;
  let retry;

  function remember() {
    if (Object.keys(waiting).length) keep(key, waiting);
    else drop(key);
  }

  function show(here) {
    form.elements.was_here.value = here.join(" ");
    const saved = new Set(here);
    for (const box of boxes) box.checked = waiting[box.value] ?? saved.has(box.value);
    onChange();
  }

  async function post(sent) {
    const whose = (isHere) =>
      Object.keys(sent)
        .filter((member) => sent[member] === isHere)
        .join(" ");
    const { value: csrfmiddlewaretoken } = form.elements.csrfmiddlewaretoken;
    const body = new URLSearchParams({ csrfmiddlewaretoken, here: whose(true), was_here: whose(false) });
    const signal = AbortSignal.timeout?.(PATIENCE_MS);
    const answer = await fetch(form.dataset.ticksTo, { method: "POST", body, signal });
    // An ended session or a deleted meeting: reloading shows which, and the unsent ticks stay stored.
    if (answer.redirected || [403, 404].includes(answer.status)) location.reload();
    return answer.json();
  }

  async function send() {
    if (isSending || !Object.keys(waiting).length) return;
    isSending = true;
    clearTimeout(retry);
    const sent = { ...waiting };
    const answer = await post(sent).catch(() => null);
    isSending = false;
    notice.hidden = Boolean(answer?.here);
    notice.textContent = answer?.refusal ?? notice.dataset.text;
    if (!answer?.here) {
      retry = setTimeout(send, RETRY_MS);
      return;
    }
    for (const member in sent) if (waiting[member] === sent[member]) delete waiting[member];
    remember();
    show(answer.here);
    send();
  }

  addEventListener("online", send);
  show(form.elements.was_here.value.split(" ").filter(Boolean));
  send();
  return (changed) => {
    for (const box of changed) waiting[box.value] = box.checked;
    remember();
    send();
  };
}
