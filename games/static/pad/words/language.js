import { recall, remember } from "../../shared/storage.js";
import { en } from "./en.js";
import { fr } from "./fr.js";

const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];

export let language = wishes.find((wish) => wish === "en" || wish === "fr") ?? "en";
export let t = language === "fr" ? fr : en;

export function switchLanguage() {
  [language, t] = language === "fr" ? ["en", en] : ["fr", fr];
  remember("language", language);
}
