/** Yes-or-no preferences that this browser keeps. Where storage is blocked, they last for the visit. */

const fallback = new Map();

/** @param {string} name */
export function recalled(name) {
  try {
    return localStorage.getItem(`svmviz.${name}`) === "true";
  } catch {
    return fallback.get(name) ?? false;
  }
}

/**
 * @param {string} name
 * @param {boolean} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`svmviz.${name}`, String(value));
  } catch {
    fallback.set(name, value);
  }
}
