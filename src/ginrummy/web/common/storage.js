/** What the browser remembers. Where storage is blocked or full, the game plays on without it. */

/** @typedef {"local" | "session"} Area */

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {any} null if nothing readable is stored
 */
export function load(key, area = "local") {
  try {
    return JSON.parse(window[`${area}Storage`].getItem(`ginrummy.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Area} [area]
 */
export function save(key, value, area = "local") {
  try {
    window[`${area}Storage`].setItem(`ginrummy.${key}`, JSON.stringify(value));
  } catch {
    // Nothing stored here is needed to play.
  }
}
