// What this phone remembers. Where the browser keeps nothing, it lasts until the page is closed.

/** @type {Map<string, string>} */
const unstored = new Map();
let prefix = "farmster:";

/** @param {string} folder Two sites on one host share its storage. */
export function rememberFor(folder) {
  prefix = `farmster:${folder}:`;
}

/** @param {string} key */
export function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(prefix + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value null forgets it.
 */
export function remember(key, value) {
  unstored.delete(key);
  try {
    if (value === null) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, value);
  } catch {
    if (value !== null) unstored.set(key, value);
  }
}

/** @param {string} start */
export function keysStartingWith(start) {
  const keys = new Set([...unstored.keys()].map((key) => prefix + key));
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // The browser keeps nothing.
  }
  return [...keys].filter((key) => key.startsWith(prefix + start)).map((key) => key.slice(prefix.length));
}

export function language() {
  const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((wish) => wish === "ko" || wish === "en") ?? "en";
}
