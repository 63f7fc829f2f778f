// The fields of an account's forms.

import { t } from "../words/language.js";
import { field } from "./controls.js";

export const usernameField = () =>
  field(t.username, { name: "username", autocomplete: "username", autocapitalize: "none" });

/** @param {string} label @param {string} name @param {"new" | "current"} kind */
export const passwordField = (label, name, kind) =>
  field(label, { name, type: "password", autocomplete: `${kind}-password` });
