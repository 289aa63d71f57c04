/** Shows the site's pages. It turns from one to the next in place, so that Python keeps running. */

import { isSameAddress, SCENE } from "../../../player/static/address.js";
import { uploader } from "../../../player/static/choosing-files.js";
import { keptSession } from "../../../player/static/snapshot.js";
import { showArticle } from "./article.js";
import { addressOf, CONFIG, currentPage, currentQuery, pathOf, START } from "./config.js";
import { onLinks } from "./links.js";
import { loadPlotly, Plotly } from "./plotly.js";
import { Prerendered } from "./prerendered.js";
import { python } from "./python.js";
import { element, Sidebar } from "./sidebar.js";

/** @import { Component, ComponentClass } from "../../../player/static/component.js" */
/** @import { Reply, Request } from "../../../player/static/protocol.js" */
/** @typedef {Record<string, string>} Query */

const PLACE = ["part", "line", "step", "phase"];

/** @param {string | undefined} tag such as zh-CN */
const languageFor = (tag) =>
  Object.keys(CONFIG.words).find((name) => new RegExp(`^${name}([-_]|$)`, "i").test(tag ?? ""));

/**
 * @param {Query} query
 * @param {string[]} names
 */
const only = (query, names) => Object.fromEntries(Object.entries(query).filter(([name]) => names.includes(name)));

const hasScene = () => SCENE.some((name) => name in currentQuery());

/**
 * @param {string} page
 * @param {Query} query
 */
const pageAddress = (page, query) => `${addressOf(pathOf(page))}?${new URLSearchParams(query)}`.replace(/\?$/, "");

const usualLanguage = languageFor(navigator.language) ?? "en";
let language = languageFor(currentQuery().lang) ?? usualLanguage;
/** @type {{page: string, component?: Component}} */
let shown = { page: "" };
// Once there is an edit that Python has not seen, the opening scene may no longer be the visitor's.
let isUntouched = true;

const sidebar = new Sidebar({
  language(chosen) {
    language = chosen;
    history.replaceState(null, "", pageAddress(shown.page, { ...currentQuery(), lang: chosen }));
    python.call({ name: "speak", details: { language } });
    redraw();
  },
  theme: redraw,
  retry() {
    const hasCrashed = python.state === "crashed";
    python.restart();
    if (hasCrashed) arrive();
  },
});

const upload = uploader(CONFIG.mostBytes, (name, count, bytes) => {
  isUntouched = false;
  shown.component?.ask(); // so that Python hears of things in their order
  python.call({ name: "upload", details: { name, count }, bytes });
  shown.component?.ask();
});

function showSurroundings() {
  sidebar.show(shown.page, language);
  showArticle(shown.page, language, sidebar.theme);
}

function redraw() {
  showSurroundings();
  shown.component?.setTheme(sidebar.theme);
  shown.component?.ask();
}

function arrive() {
  const [page, query] = [currentPage(), currentQuery()];
  python.call({ name: "arrive", details: { page, query, language: usualLanguage, kept: keptSession() } });
  mount(page);
}

/**
 * @param {string} page
 * @param {Query} query
 */
function follow(page, query) {
  // Until Python writes the address, it must go on holding the scene in case of a reload.
  const isExample = "lesson" in query || "case" in query;
  const carried = only(currentQuery(), isExample ? ["lang"] : ["lang", ...SCENE]);
  const address = pageAddress(page, python.state === "ready" ? only(query, PLACE) : { ...query, ...carried });
  if (page === shown.page) return;
  history.pushState(null, "", address);
  turnTo(page, query, true);
}

/**
 * @param {string} page
 * @param {Query} query
 * @param {boolean} byLink
 */
function turnTo(page, query, byLink) {
  shown.component?.ask(); // with any edit that it was holding back
  python.call({ name: "go_to", details: { page, query, by_link: byLink } });
  mount(page);
}

/** @param {string} page */
async function mount(page) {
  shown.component?.destroy();
  const mounted = /** @type {typeof shown} */ ({ page });
  shown = mounted;
  const root = document.createElement("div");
  element("player").replaceChildren(root);
  scrollTo(0, 0);
  showSurroundings();

  const script = page === "lab" ? "player" : page in CONFIG.lessons ? "lesson" : "page";
  /** @type {ComponentClass} */
  const Class = (await import(`../../../player/static/${script}.js`)).default;
  if (shown !== mounted) return;
  const prerendered = script === "page" ? null : new Prerendered(page, currentQuery().part);
  const showsSample = python.state !== "ready" && (page !== "lab" || (isUntouched && !hasScene()));
  let isLive = false;

  /** @param {Reply | null | undefined} reply */
  const deliver = async (reply) => {
    if (prerendered) await document.fonts.load('1em "svmviz math"').catch(console.warn);
    if (!reply || shown !== mounted || (isLive && reply.isPrerendered)) return;
    isLive = !reply.isPrerendered;
    component.receive(reply);
  };

  /** @param {Request} request */
  const send = (request) => {
    const { edits = [] } = request;
    const leaving = edits.find(({ edit }) => edit.kind === "open");
    const details = { request: { ...request, edits: edits.filter((each) => each !== leaving) } };
    const askedIn = language;
    python.call({
      name: "respond",
      details,
      answered(/** @type {Reply} */ reply) {
        if (askedIn === language && reply.saved && reply.saved.language !== language) {
          language = reply.saved.language; // that of the session which the tab had kept
          showSurroundings();
        }
        deliver(reply);
      },
    });
    isUntouched &&= edits.every(({ edit }) => edit.kind === "open" || edit.kind === "part");
    if (currentPage() !== page) return;
    if (leaving) queueMicrotask(() => follow(String(leaving.edit.page), /** @type {Query} */ (leaving.edit.query)));
    if (leaving || isLive || !prerendered || python.state === "ready") return;
    prerendered.reply(request, language, showsSample).then(deliver);
    const isAnotherPart = edits.some(({ edit }) => edit.kind === "part");
    if (prerendered.part && isAnotherPart)
      history.replaceState(null, "", pageAddress(page, { ...currentQuery(), part: prerendered.part }));
  };

  const component = new Class(root, Plotly, send, { upload });
  mounted.component = component;
  component.setTheme(sidebar.theme);
  // Starting Python takes the whole line and the whole processor, so the sample is painted first.
  if (!(prerendered && showsSample)) python.start();
  // First, even if Python is ready, since that spares it the making of the empty figures.
  await deliver(await prerendered?.reply({ theme: sidebar.theme }, language, showsSample));
  if (shown === mounted) component.ask();
  if (prerendered) await loadPlotly();
  if (shown === mounted) component.setTheme(sidebar.theme); // which draws it again
  requestAnimationFrame(() => setTimeout(() => python.start()));
}

onLinks(follow);
addEventListener("popstate", () => turnTo(currentPage(), currentQuery(), false));
// After Python, whose files the browser then has, and which should not share the line with it.
python.addEventListener("change", () => {
  if (python.state === "ready") navigator.serviceWorker?.register(addressOf("service-worker.js")).catch(console.warn);
});

// In the app, the Lab is at the root.
if (currentPage() === START && hasScene() && !isSameAddress)
  history.replaceState(null, "", pageAddress("lab", currentQuery()));
arrive();
