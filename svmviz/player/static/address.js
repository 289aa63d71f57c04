/** The address bar. Python writes the scene's part of it, and the player adds the step or the line. */

import { store, stored } from "./storage.js";

/** @typedef {Record<string, string>} Query */

const PLACE = ["step", "phase", "line", "lecture", "stop", "click"];
export const SCENE = ["scene", "kept", "preset", "lesson", "case"];
const PAUSE = 250; // ms between writes, since browsers ration them

const currentQuery = () => Object.fromEntries(new URLSearchParams(window.location.search));

/** The address without the player's part, in an order that does not depend on who wrote it. */
function identity() {
  const entries = Object.entries(currentQuery()).filter(([name]) => !PLACE.includes(name) && name !== "present");
  return `${window.location.pathname}?${new URLSearchParams(entries.sort())}`;
}

const navigation = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));

/** Whether this tab was loaded at the address that it last wrote, and not by following a link. */
export const isSameAddress =
  stored("address") === identity() ||
  // The address can be written once more after a reload has begun. A host's menu clears it for a moment.
  (navigation[0]?.type === "reload" &&
    (stored("addressBefore") === identity() || !SCENE.some((name) => name in currentQuery())));

/**
 * Where one of the project's own links leads. The static site puts ../ before the page, and / after it.
 * @param {HTMLAnchorElement} anchor
 */
export function destinationOf(anchor) {
  const page = anchor.getAttribute("href")?.match(/^(?:\.\.?\/)?(\w*)/)?.[1] || "lab";
  return { page, query: Object.fromEntries(new URLSearchParams(anchor.search)) };
}

// These outlive a change of page.
let isPresenting = currentQuery().present === "1";
let pagesSeen = 0;

export class Address {
  /** The query as it was on arrival at this page. */
  arrival = currentQuery();
  // A page can be left before its script has run.
  isFirstPage = pagesSeen++ === 0 && new URL(navigation[0]?.name ?? location).pathname === location.pathname;
  /** @type {Record<string, string | number> | null} the step or the line, once it is known */
  place = null;
  /** @type {Query | null} */
  #query = null;
  #page = window.location.pathname;
  #writtenAt = -Infinity;
  // A host's menu clears the query, even when it leads to the page that is open.
  #timer = setInterval(() => this.#write(), PAUSE);
  #listeners = new AbortController();

  constructor() {
    this.presenting = isPresenting;
    const options = { capture: true, signal: this.#listeners.signal };
    for (const name of ["pointerdown", "keydown", "contextmenu", "click"]) {
      document.addEventListener(name, (event) => this.#carryScene(event), options);
    }
  }

  get presenting() {
    return isPresenting;
  }

  set presenting(wanted) {
    isPresenting = wanted;
    document.documentElement.classList.toggle("sv-presenting", wanted);
  }

  /** @param {Query | null} query null leaves the address as it is */
  show(query) {
    this.#query = query;
    this.#writeSoon();
  }

  /** @param {Record<string, string | number>} place */
  moveTo(place) {
    this.place = place;
    this.#writeSoon();
  }

  close() {
    clearInterval(this.#timer);
    this.#listeners.abort();
  }

  /**
   * A link that opens in another tab gets a new session, so its address has to bring the scene.
   * @param {Event} event that comes before a link is followed
   */
  #carryScene(event) {
    const anchor = event.target instanceof Element && event.target.closest("a[href]");
    if (!(anchor instanceof HTMLAnchorElement) || anchor.origin !== window.location.origin || anchor.hash) return;
    this.#write(); // now, since Back returns to the address as it was left
    // The plain address is put back, in case the link is later followed in this tab.
    if (anchor.dataset.carrying === anchor.href) anchor.setAttribute("href", anchor.dataset.plain ?? "");
    const { ctrlKey, metaKey, shiftKey, button } = /** @type {MouseEvent} */ (event);
    if (!(ctrlKey || metaKey || shiftKey || button || event.type === "contextmenu") || anchor.download) return;

    const query = new URLSearchParams(anchor.search);
    const carried = SCENE.some((name) => query.has(name)) ? ["lang"] : ["lang", ...SCENE];
    if ("asks" in anchor.dataset) query.set("why", Object.values(this.place ?? {}).join(".") || "result");
    for (const name of carried) if (this.#query?.[name]) query.set(name, this.#query[name]);
    anchor.dataset.plain = anchor.getAttribute("href") ?? "";
    anchor.search = String(query);
    anchor.dataset.carrying = anchor.href;
    if (event.type === "click") event.stopPropagation(); // or the host's menu would follow it in this tab
  }

  #writeSoon() {
    if (performance.now() - this.#writtenAt > PAUSE) this.#write();
  }

  /** Replaces the address. Assigning it would add a history entry each time, and trap the back button. */
  #write() {
    const { location, history } = window;
    if (!this.#query || location.pathname !== this.#page) return;
    const asked = Object.entries(this.arrival).filter(([name]) => PLACE.includes(name));
    const place = this.place ? Object.entries(this.place).map(([name, value]) => [name, String(value)]) : asked;
    const { part, ...rest } = this.#query;
    // The scene comes last, so that its checksum tells of any cut.
    const query = {
      ...(part && { part }),
      ...Object.fromEntries(place),
      ...(isPresenting && { present: "1" }),
      ...rest,
    };
    const search = String(new URLSearchParams(query));
    if (search !== location.search.slice(1)) {
      this.#writtenAt = performance.now();
      history.replaceState(history.state, "", search ? `?${search}` : location.pathname);
    }
    if (stored("address") !== identity()) store("addressBefore", stored("address") ?? "");
    store("address", identity());
  }
}
