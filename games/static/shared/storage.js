// What outlives a reload. A browser may refuse storage, or be full: pages then work as if nothing was kept.

const PREFIX = "killbique.";

/** Runs an action on the storage, or gives null if the browser refuses. @param {() => any} action */
export function guarded(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** @param {string} key */
export const recall = (key) => guarded(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null"));

/** @param {string} key @param {unknown} value @returns {void} */
export const remember = (key, value) =>
  guarded(() => localStorage.setItem(PREFIX + key, JSON.stringify(value)));
