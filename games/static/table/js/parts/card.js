import { h } from "../../../shared/dom.js";
import { t } from "../words/language.js";

const WIDTH = 60;
const DIGIT_WIDTH = 20;
const DIGIT_PITCH = 22.5;
const HEADS_CENTRE = 64;

/** A card's face: its number, and its goat heads to count. @param {number} number @param {number[]} deck heads by card */
export function card(number, deck) {
  const heads = deck[number - 1];
  return h(
    "svg.card",
    { viewBox: "0 0 60 88", role: "img", "aria-label": t.card(number, heads), "data-heads": heads },
    h("path.card-hill", { d: "M3 50Q18 38 34 43T57 40V80q0 5-5 5H8q-5 0-5-5z" }),
    digits(number),
    headPlaces(heads).map((place) => h("use", { href: "#head", ...place })),
  );
}

/** @param {number} number */
function digits(number) {
  const all = [...String(number)];
  const left = ((1 - all.length) * DIGIT_PITCH - DIGIT_WIDTH) / 2;
  return h(
    "g.card-number",
    { transform: `translate(${WIDTH / 2} 7) scale(.9)` },
    all.map((digit, index) => h("use", { href: `#digit-${digit}`, x: left + index * DIGIT_PITCH })),
  );
}

/** The deck is the server's data, so any count of heads must fit. @param {number} count */
function headPlaces(count) {
  const rows = count <= 2 ? [count] : [Math.floor(count / 2), Math.ceil(count / 2)];
  const size = Math.min(rows.length === 1 ? 36 : 21, 53 / Math.max(...rows));
  const pitch = size * 0.9;
  return rows.flatMap((length, row) =>
    Array.from({ length }, (_, column) => ({
      x: WIDTH / 2 + (column - length / 2) * size,
      y: HEADS_CENTRE + (row - (rows.length - 1) / 2) * pitch - size / 2,
      width: size,
      height: size,
    })),
  );
}
