// The tab's own storage. A browser may refuse it, or the room, and the visit then lasts as long as the page.

/** The app's own address, which may lie under a proxy's path. */
export const BASE = new URL("..", import.meta.url);

const keyOf = (/** @type {string} */ name) => `byhand ${BASE.pathname} ${name}`;

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Returns whether it was stored.
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
