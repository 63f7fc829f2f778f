// Suggests members under a name box, whatever the accents, and offers to add someone new.
const MOST_SHOWN = 6;

export function fold(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain
    .replaceAll("œ", "oe")
    .replaceAll("æ", "ae")
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

export function suggestNames(box, members, seated) {
  const known = members.map((name) => ({ name, words: fold(name) }));
  const newcomer = box.parentElement.querySelector(".newcomer");
  const kind = newcomer.querySelector("select");
  const list = Object.assign(document.createElement("ul"), {
    className: "suggestions",
    id: `${box.id}_list`,
  });
  let choices = [];
  let active = -1;
  if (kind.value) newcomer.hidden = false; // a restored draft may have chosen a newcomer
  list.role = "listbox";
  box.role = "combobox";
  box.setAttribute("aria-controls", list.id);
  box.after(list);

  function show(shown, selected) {
    [choices, active] = [shown, selected];
    list.replaceChildren(...choices.map(item));
    list.hidden = !choices.length;
    box.ariaExpanded = String(!list.hidden);
    box.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
  }

  function item(choice, index) {
    const element = document.createElement("li");
    Object.assign(element, { id: `${list.id}_${index}`, role: "option", textContent: choice.label });
    element.ariaSelected = String(index === active);
    element.classList.toggle("add", Boolean(choice.kind));
    element.addEventListener("click", () => choose(choice));
    return element;
  }

  function choose(choice) {
    box.value = choice.name;
    kind.value = choice.kind ?? "";
    newcomer.hidden = !choice.kind;
    show([], -1);
    box.dispatchEvent(new Event("change", { bubbles: true }));
  }

  box.addEventListener("input", () => {
    const typed = fold(box.value);
    kind.value = "";
    newcomer.hidden = true;
    if (!typed.length) return show([], -1);
    const same = ({ words }) => [...words].sort().join() === [...typed].sort().join();
    const fits = ({ words }) => typed.every((start) => words.some((word) => word.startsWith(start)));
    const found = known.filter(
      (member) => same(member) || (fits(member) && !seated(box).includes(member.name)),
    );
    found.sort((one, other) => same(other) - same(one));
    const named = found.slice(0, MOST_SHOWN).map(({ name }) => ({ name, label: name }));
    const ways = known.some(same) ? [] : [...kind.options].filter((option) => option.value);
    const added = ways.map((way) => ({ name: box.value.trim(), label: `+ ${way.text}`, kind: way.value }));
    // Adding is never the default, so that a typing slip makes no new member.
    show([...named, ...added], named.length ? 0 : -1);
  });

  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!choices.length) return;
    if (event.key === "Escape") show([], -1);
    else if (step || (event.key === "Enter" && active < 0)) {
      show(choices, Math.min(Math.max(active + (step ?? 1), 0), choices.length - 1));
      event.preventDefault();
    } else if (event.key === "Enter" || (event.key === "Tab" && active >= 0)) choose(choices[active]);
  });

  list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  box.addEventListener("blur", () => {
    if (choices.length && choices.every((choice) => choice.kind)) newcomer.hidden = false;
    show([], -1);
  });
  show([], -1);
}
