/** Shows the site's pages. It turns from one to the next in place, so that Python keeps running. */

import { isSameAddress, SCENE } from "../../../player/static/address.js";
import { uploader } from "../../../player/static/choosing-files.js";
import { keptSession } from "../../../player/static/snapshot.js";
import { showArticle } from "./article.js";
import { addressOf, CONFIG, currentPage, currentQuery, pageAddress, replaceQuery, START } from "./config.js";
import { onLinks } from "./links.js";
import { Mounted } from "./mounted.js";
import { python } from "./python.js";
import { Sidebar } from "./sidebar.js";

/** @typedef {Record<string, string>} Query */

/** @param {string} [tag] such as zh-CN */
const languageFor = (tag = "") =>
  Object.keys(CONFIG.words).find((name) => new RegExp(`^${name}([-_]|$)`, "i").test(tag));

const hasScene = () => SCENE.some((name) => name in currentQuery());

const usualLanguage = languageFor(navigator.language) ?? "en";
/** @type {Mounted | undefined} */
let shown;

/** @type {import("./mounted.js").Site} */
const site = {
  language: languageFor(currentQuery().lang) ?? usualLanguage,
  get theme() {
    return sidebar.theme;
  },
  hasEdits: false,
  adopt(language) {
    if (language === site.language) return;
    site.language = language;
    showSurroundings();
  },
  follow,
  upload: uploader(CONFIG.mostBytes, (name, count, bytes) => {
    site.hasEdits = true;
    shown?.refresh(); // so that Python hears of things in their order
    python.call({ name: "upload", details: { name, count }, bytes });
    shown?.refresh();
  }),
};

const sidebar = new Sidebar({
  language(language) {
    replaceQuery({ lang: language });
    python.call({ name: "speak", details: { language } });
    site.adopt(language);
    shown?.refresh();
  },
  theme() {
    showSurroundings();
    shown?.refresh();
  },
  retry() {
    const hasCrashed = python.state === "crashed";
    python.restart();
    if (hasCrashed) arrive();
  },
});

function showSurroundings() {
  sidebar.show(currentPage(), site.language);
  showArticle(currentPage(), site.language, site.theme);
}

function showPage() {
  const page = currentPage();
  shown?.close();
  shown = new Mounted(page, site);
  scrollTo(0, 0);
  showSurroundings();
  // A lesson can be read on its own example, but the Lab must not show another scene than the visitor's.
  shown.open(python.state !== "ready" && (page !== "lab" || !(site.hasEdits || hasScene())));
}

function arrive() {
  const details = { page: currentPage(), query: currentQuery(), language: usualLanguage, kept: keptSession() };
  python.call({ name: "arrive", details });
  showPage();
}

/** @param {boolean} byLink rather than by Back or Forward */
function turnPage(byLink, query = currentQuery()) {
  shown?.refresh(); // with any edit that it was holding back
  python.call({ name: "go_to", details: { page: currentPage(), query, by_link: byLink } });
  showPage();
}

/**
 * @param {string} page
 * @param {Query} query
 */
function follow(page, query) {
  if (page === currentPage()) return;
  // Until Python writes the address, it must go on holding the scene in case of a reload.
  const carried = "lesson" in query || "case" in query ? ["lang"] : ["lang", ...SCENE];
  const kept = Object.entries(currentQuery()).filter(([name]) => carried.includes(name));
  history.pushState(null, "", pageAddress(page, { ...query, ...Object.fromEntries(kept) }));
  turnPage(true, query);
}

onLinks(follow);
addEventListener("popstate", () => turnPage(false));
// After Python, whose files the browser then has, and which should not share the line with it.
python.addEventListener("change", () => {
  if (python.state === "ready") navigator.serviceWorker?.register(addressOf("service-worker.js")).catch(console.warn);
});

// In the app, the Lab and the lectures are at the root.
if ("lecture" in currentQuery()) {
  history.replaceState(null, "", pageAddress("lectures", currentQuery()));
} else if (currentPage() === START && hasScene() && !("part" in currentQuery()) && !isSameAddress) {
  history.replaceState(null, "", pageAddress("lab", currentQuery()));
}
arrive();
