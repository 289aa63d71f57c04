/** What the build wrote into the page, and the site's addresses. */

/** @type {import("./site.js").Config} */
export const CONFIG = JSON.parse(document.getElementById("config")?.textContent ?? "");

const ROOT = new URL(CONFIG.root, location.href);
// Some hosts serve no folder's index, as a course site's file area may not.
const INDEX = location.pathname.endsWith("/index.html") ? "index.html" : "";

export const START = "start";

/** @param {string} path from the site's root */
export const addressOf = (path) => new URL(path, ROOT).href;

/** @param {string} page */
export const pathOf = (page) => (page === START ? INDEX : `${page}/${INDEX}`);

export const currentPage = () => location.pathname.slice(ROOT.pathname.length).match(/^(\w+)\//)?.[1] ?? START;

export const currentQuery = () => Object.fromEntries(new URLSearchParams(location.search));

/**
 * @param {string} page
 * @param {Record<string, string>} query
 */
export const pageAddress = (page, query) =>
  `${addressOf(pathOf(page))}?${new URLSearchParams(query)}`.replace(/\?$/, "");

/** @param {Record<string, string>} changes */
export function replaceQuery(changes) {
  history.replaceState(null, "", pageAddress(currentPage(), { ...currentQuery(), ...changes }));
}

/** @param {string} path within the app's folder */
export async function fetched(path) {
  const response = await fetch(addressOf(CONFIG.app + path));
  if (!response.ok) throw new Error(`${response.status} ${path}`);
  return response.json();
}
