import { inLanguage } from "../../../shared/language.js";
import { en } from "./en.js";
import { fr } from "./fr.js";
import { playerEn } from "./player-en.js";
import { playerFr } from "./player-fr.js";
import { ratingsEn } from "./ratings-en.js";
import { ratingsFr } from "./ratings-fr.js";

export const t = inLanguage({
  en: { ...en, ...playerEn, ...ratingsEn },
  fr: { ...fr, ...playerFr, ...ratingsFr },
});
