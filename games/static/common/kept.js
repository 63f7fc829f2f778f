// What this device keeps for the signed-in organiser until the server has it.
import { guarded } from "../shared/storage.js";

const LIFE_MS = 14 * 24 * 3600 * 1000;
const prefix = `killbique-admin ${document.getElementById("drafts")?.dataset.account} `;

export const keep = (key, value) =>
  guarded(() => localStorage.setItem(prefix + key, JSON.stringify({ value, at: Date.now() })));

export const drop = (key) => guarded(() => localStorage.removeItem(prefix + key));

export function kept(key) {
  const stored = guarded(() => JSON.parse(localStorage.getItem(prefix + key)));
  if (stored && Date.now() - stored.at < LIFE_MS) return stored.value;
  drop(key);
}

export const keptKeys = (start = "") =>
  (guarded(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(prefix + start))
    .map((key) => key.slice(prefix.length))
    .filter(kept);

// A mark outlives a reload, and other tabs don't see it.
export const markTab = (name, mark) => guarded(() => sessionStorage.setItem(prefix + name, mark));

export const markOfTab = (name) => guarded(() => sessionStorage.getItem(prefix + name));
