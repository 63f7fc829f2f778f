import { inLanguage } from "../../shared/language.js";
import { en } from "./en.js";
import { fr } from "./fr.js";

export const t = inLanguage({ en, fr });
