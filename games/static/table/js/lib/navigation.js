// Routes follow the "#", so an invite code reaches no server log and a reload lands where it left.

/**
 * @typedef {object} Screen
 * @property {() => string} title
 * @property {() => import("./dom.js").Content} draw
 * @property {() => boolean} [offline] whether to show "reconnecting"
 * @property {() => void} [close]
 */

/** @param {string} route */
export function go(route) {
  location.hash = route;
}

/** Goes there, and the Back button won't return here. @param {string} route */
export function goInstead(route) {
  location.replace(route);
}

/** @param {{id: string}} game */
export const gameRoute = (game) => `#/game/${game.id}`;
