// The reader's language: their choice on this device, or else the browser's.

import { recall, remember } from "./storage.js";

const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];

/** @type {"en" | "fr"} */
export let language = wishes.find((wish) => wish === "en" || wish === "fr") ?? "en";

export const otherLanguage = () => (language === "en" ? "fr" : "en");

export function switchLanguage() {
  language = otherLanguage();
  remember("language", language);
}

/** Words that follow the language. @template {object} Words @param {{en: Words, fr: Words}} words */
export const inLanguage = (words) =>
  new Proxy(words.en, { get: (_, key) => Reflect.get(words[language], key) });
