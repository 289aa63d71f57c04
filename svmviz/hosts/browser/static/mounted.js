/** One page's component, from its opening to its closing. Its requests go to Python. */

import { CONFIG, currentPage, replaceQuery } from "./config.js";
import { loadPlotly, Plotly } from "./plotly.js";
import { Prerendered } from "./prerendered.js";
import { python } from "./python.js";
import { element } from "./sidebar.js";

/** @import { Component, ComponentClass } from "../../../player/static/component.js" */
/** @import { Reply, Request } from "../../../player/static/protocol.js" */

/**
 * @typedef {object} Site what lasts from page to page
 * @property {string} language
 * @property {"light" | "dark"} theme
 * @property {boolean} hasEdits whether the visitor has changed anything
 * @property {(language: string) => void} adopt the language of a session that the tab had kept
 * @property {(page: string, query: Record<string, string>) => void} follow
 * @property {(files?: FileList) => void} upload
 */

export class Mounted {
  /** @type {Component | undefined} */
  #component;
  /** @type {Prerendered | undefined} */
  #prerendered;
  #isLive = false;
  #isClosed = false;
  #site;

  /**
   * @param {string} page
   * @param {Site} site
   */
  constructor(page, site) {
    this.page = page;
    this.#site = site;
  }

  /** @param {boolean} showsSample whether the page's opening points may stand in until Python answers */
  async open(showsSample) {
    const [page, site] = [this.page, this.#site];
    const root = Object.assign(document.createElement("div"), { id: "player" });
    element("player").replaceWith(root);
    const script = { lab: "player", lectures: "lectures" }[page] ?? (page in CONFIG.lessons ? "lesson" : "page");
    const isPrerendered = script === "player" || script === "lesson";
    // Starting Python takes the whole line and the whole processor, so a sample is painted first.
    if (!(isPrerendered && showsSample)) python.start();

    /** @type {ComponentClass} */
    const Class = (await import(`../../../player/static/${script}.js`)).default;
    if (this.#isClosed) return;
    this.#component = new Class(root, Plotly, (request) => this.#send(request), { upload: site.upload });
    this.#component.setTheme(site.theme);
    if (script === "lectures") loadPlotly().then(() => this.#component?.setTheme(site.theme));
    if (!isPrerendered) return this.refresh();

    // Even if Python is ready, since this spares it the making of the empty figures.
    this.#prerendered = new Prerendered(page, showsSample);
    const font = document.fonts.load('1em "svmviz math"').catch(console.warn);
    const [reply] = await Promise.all([this.#prerendered.reply({ theme: site.theme }, site.language), font]);
    this.#deliver(reply);
    this.refresh();
    await loadPlotly();
    this.#component?.setTheme(site.theme); // which draws it again
    requestAnimationFrame(() => setTimeout(() => python.start()));
  }

  /** Sends all that the visitor has done, and shows any change of the site's theme or language. */
  refresh() {
    this.#component?.setTheme(this.#site.theme);
    this.#component?.ask();
  }

  close() {
    this.#component?.destroy();
    this.#component = undefined;
    this.#isClosed = true;
  }

  /** @param {Request} request */
  #send(request) {
    const site = this.#site;
    const { language } = site;
    const { edits = [] } = request;
    const link = edits.find(({ edit }) => edit.kind === "open");
    python.call({
      name: "respond",
      details: { request: { ...request, edits: edits.filter((each) => each !== link) } },
      answered: (/** @type {Reply} */ reply) => {
        if (reply.saved && site.language === language) site.adopt(reply.saved.language);
        this.#deliver(reply);
      },
    });
    site.hasEdits ||= edits.some(({ edit }) => !["open", "part", "search"].includes(String(edit.kind)));
    if (currentPage() !== this.page) return;
    if (link) {
      const { page, query } = /** @type {{page: string, query: Record<string, string>}} */ (link.edit);
      queueMicrotask(() => site.follow(page, query));
    } else if (python.state !== "ready" && !this.#isLive) {
      const part = edits.findLast(({ edit }) => edit.kind === "part");
      if (part) replaceQuery({ part: String(part.edit.name) });
      this.#prerendered?.reply(request, language).then((reply) => this.#deliver(reply));
    }
  }

  /** @param {Reply | null} reply */
  #deliver(reply) {
    if (!reply || (this.#isLive && reply.isPrerendered)) return;
    this.#isLive = !reply.isPrerendered;
    this.#component?.receive(reply);
  }
}
