/** What this tab keeps through a reload. Where storage is blocked or full, it lasts for the visit. */

const PREFIX = "svmviz.";

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined}
 */
function withStorage(use) {
  try {
    return use(window.sessionStorage);
  } catch {
    return undefined;
  }
}

/** @type {Map<string, string>} */
const kept = new Map(
  withStorage((storage) =>
    Object.entries(storage)
      .filter(([key]) => key.startsWith(PREFIX))
      .map(([key, text]) => /** @type {const} */ ([key.slice(PREFIX.length), text])),
  ),
);

/** @param {string} name */
export const stored = (name) => kept.get(name);

/** @param {string} start */
export const namesStartingWith = (start) => [...kept.keys()].filter((name) => name.startsWith(start));

/**
 * @param {string} name
 * @param {string} text
 */
export function store(name, text) {
  if (kept.get(name) === text) return;
  kept.set(name, text);
  withStorage((storage) => storage.setItem(PREFIX + name, text));
}

/** @param {string} name */
export function forget(name) {
  kept.delete(name);
  withStorage((storage) => storage.removeItem(PREFIX + name));
}

/** @typedef {{get(name: string): string | undefined, set(name: string, text: string): unknown}} Choices */

/** @type {Choices} a stop of a lecture has its own instead */
export const TAB = { get: stored, set: store };
