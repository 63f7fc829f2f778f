// What surrounds every screen.

import { h } from "../../../shared/dom.js";
import { language, otherLanguage, switchLanguage } from "../../../shared/language.js";
import { t } from "../words/language.js";
import { goat } from "./art.js";
import { iconLink } from "./controls.js";

/** @import { Content } from "../../../shared/dom.js" */

export function languageButton() {
  const other = otherLanguage();
  const name = { en: "EN (English)", fr: "FR (Français)" }[other];
  const props = { type: "button", lang: other, "aria-label": name, title: name, onclick: switchLanguage };
  return h("button.icon-button", props, other.toUpperCase());
}

export const privacyLink = () => h("a.privacy", { href: `/privacy/?lang=${language}` }, t.privacy);

/** @param {Content} title @param {Content[]} tools */
export function bar(title, ...tools) {
  return h("header.bar", {}, iconLink("back", t.home, "#/"), h("h1", { tabindex: -1 }, title), tools);
}

/** @param {string} title @param {Content[]} content */
export const page = (title, ...content) => [bar(title, languageButton()), h("main.page", {}, content)];

/** @param {string} title @param {Content[]} content */
export const panel = (title, ...content) => h("section.panel", {}, h("h2", {}, title), content);

/**
 * Stands in for a screen that is loading, or that failed to load.
 * @param {string} title @param {string | null} failure @param {Content} [advice]
 */
export function waitingPage(title, failure, advice) {
  const message = failure
    ? [h("p", { role: "alert" }, failure), advice, h("a.button.primary", { href: "#/" }, t.backHome)]
    : h("p", {}, t.loading);
  return page(title, h("div.panel.centred", {}, goat("white"), message));
}
