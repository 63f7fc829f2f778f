import { recall, remember } from "../../../shared/storage.js";
import { companyEn } from "./company-en.js";
import { companyFr } from "./company-fr.js";
import { en } from "./en.js";
import { fr } from "./fr.js";

const WORDS = { en: { ...en, ...companyEn }, fr: { ...fr, ...companyFr } };

/** @returns {"en" | "fr"} */
function preferred() {
  const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((wish) => wish === "en" || wish === "fr") ?? "en";
}

export let language = preferred();

/** The words of the current language. */
export let t = WORDS[language];

export const otherLanguage = () => (language === "en" ? "fr" : "en");

export function switchLanguage() {
  language = otherLanguage();
  t = WORDS[language];
  remember("language", language);
}
