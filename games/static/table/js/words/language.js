import { inLanguage } from "../../../shared/language.js";
import { en } from "./en.js";
import { fr } from "./fr.js";
import { playerEn } from "./player-en.js";
import { playerFr } from "./player-fr.js";

export const t = inLanguage({ en: { ...en, ...playerEn }, fr: { ...fr, ...playerFr } });
