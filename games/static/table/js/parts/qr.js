// A link as a QR code, beside the code that can be typed instead.

import { h } from "../../../shared/dom.js";
import { API } from "../api/client.js";

/** @param {string} route */
export const linkTo = (route) => `${location.origin}${location.pathname}${route}`;

/** @param {string} link @param {string} alt @param {string} label @param {string} code */
export function qrAndCode(link, alt, label, code) {
  const half = Math.ceil(code.length / 2);
  return h(
    "div.invitation",
    {},
    h("img.qr", { src: `${API}qr/?${new URLSearchParams({ text: link })}`, alt }),
    h("p.code", {}, h("small", {}, label), h("b", {}, `${code.slice(0, half)}-${code.slice(half)}`)),
  );
}
