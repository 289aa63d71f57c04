/** Presents a lecture: the clicker, and the bar under the stop. */

import { lastClick, Stages } from "./stages.js";

/** @import { Address } from "./address.js" */
/** @import { ComponentClass } from "./component.js" */
/** @import { Request, StopOutline } from "./protocol.js" */

// Some clickers send arrows.
const MOVES = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };
const HAS_THE_KEYS = 'input:not([type="checkbox"], [data-ref="scrub"]), textarea, select, [role="slider"], .sv-handle';

/**
 * @param {string | number | undefined} number from 1, as in the address
 * @param {number} last index
 */
const indexOf = (number, last) => Math.min(Math.max(Math.trunc(Number(number)) - 1 || 0, 0), last);

export class Presenter {
  stages;
  #index = 0;
  #click = 0;
  #listeners = new AbortController();
  #root;
  #stops;
  #address;
  #name;
  #leave;

  /**
   * @param {HTMLElement} root which holds presenter.html
   * @param {{name: string, stops: StopOutline[], from: Record<string, string | number>}} lecture
   * @param {{address: Address, send: (request: Request) => void, leave: () => void}} page
   * @param {{Lab: ComponentClass, Lesson: ComponentClass, Plotly: unknown}} make
   */
  constructor(root, { name, stops, from }, { address, send, leave }, make) {
    this.#root = root;
    this.#stops = stops;
    this.#address = address;
    this.#name = name;
    this.#leave = leave;
    /** @param {Request} request */
    const sendOfStop = (request) => send({ ...request, lecture: name });
    this.stages = new Stages(this.#ref("stages"), stops, make, sendOfStop, () => this.#showPlace());
    this.#wire();
    const index = indexOf(from.stop, stops.length - 1);
    this.#goTo(index, indexOf(from.click, lastClick(stops[index])));
  }

  /** @param {string} name */
  #ref(name) {
    const selector = `:scope > [data-ref="${name}"], :scope > nav > [data-ref="${name}"]`;
    return /** @type {HTMLElement} */ (this.#root.querySelector(selector));
  }

  get #list() {
    return /** @type {HTMLSelectElement} */ (this.#ref("stops"));
  }

  #wire() {
    const list = this.#list;
    list.append(...this.#stops.map(({ title }) => new Option(title)));
    list.onchange = () => this.#goTo(list.selectedIndex, 0);
    this.#ref("back").onclick = () => this.#move(-1);
    this.#ref("forward").onclick = () => this.#move(1);
    this.#ref("again").onclick = () => this.stages.show(this.#index, this.#click, true);
    this.#ref("notes").onclick = () => {
      this.#ref("notes").ariaPressed = String(this.#ref("notes").ariaPressed !== "true");
      this.#showPlace();
    };
    this.#ref("fullScreen").hidden = !document.fullscreenEnabled;
    // The whole page, since each stop's own element is thrown away.
    this.#ref("fullScreen").onclick = () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    // On the window, so that they come before the stop's own.
    const options = { capture: true, signal: this.#listeners.signal };
    window.addEventListener("keydown", (event) => this.#onKey(event), options);
    window.addEventListener("click", (event) => this.#onClick(event), options);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
    const isTaken = target instanceof Element && target.closest(HAS_THE_KEYS) && !key.startsWith("Page");
    const isLesson = Boolean(this.#stops[this.#index].part);
    const isPressing = target instanceof Element && target.closest('button, summary, [type="checkbox"]');
    /** @type {Record<string, (() => void) | false>} */
    const actions = {
      ...Object.fromEntries(Object.entries(MOVES).map(([name, by]) => [name, () => this.#move(by)])),
      " ": isLesson && !isPressing && (() => this.#move(1)), // in the Lab it plays
      Escape: !this.#root.querySelector('.sv-drawer-open, [aria-expanded="true"]') && this.#leave,
      p: this.#leave,
      f: () => this.#ref("fullScreen").click(),
      n: () => this.#ref("notes").click(),
      r: () => this.#ref("again").click(),
    };
    const action = !isTaken && actions[key.length === 1 ? key.toLowerCase() : key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const pressed = event.target instanceof Element && event.target.closest("[data-present], a[href]:not([download])");
    if (!(pressed && this.#root.contains(pressed))) return;
    event.preventDefault(); // a link would leave the lecture
    event.stopPropagation();
    if (pressed.matches("[data-present]")) this.#leave();
  }

  /** @param {number} direction */
  #move(direction) {
    const [click, index] = [this.#click + direction, this.#index + direction];
    if (click >= 0 && click <= lastClick(this.#stops[this.#index])) this.#goTo(this.#index, click);
    else if (index in this.#stops) this.#goTo(index, direction > 0 ? 0 : lastClick(this.#stops[index]));
  }

  /**
   * @param {number} index
   * @param {number} click
   */
  #goTo(index, click) {
    [this.#index, this.#click] = [index, click];
    this.stages.show(index, click);
    this.#address.moveTo({ lecture: this.#name, stop: index + 1, ...(click > 0 && { click: click + 1 }) });
    this.#showPlace();
  }

  #showPlace() {
    const [index, click, stops] = [this.#index, this.#click, this.#stops];
    this.#root.ariaBusy = String(!this.stages.isSettled);
    if (!this.stages.isSettled) return;
    const { note } = stops[index];
    Object.assign(this.#root.dataset, { stop: index + 1, stops: stops.length, click: click + 1 });
    this.#list.selectedIndex = index;
    this.#ref("count").textContent = `${index + 1} / ${stops.length}`;
    this.#ref("note").textContent = note;
    this.#ref("note").hidden = !note || this.#ref("notes").ariaPressed !== "true";
    this.#ref("notes").hidden = !note;
    this.#ref("back").ariaDisabled = String(index === 0 && click === 0);
    this.#ref("forward").ariaDisabled = String(index === stops.length - 1 && click === lastClick(stops[index]));
  }

  close() {
    this.#listeners.abort();
    this.stages.close();
    for (const name of ["stop", "stops", "click"]) delete this.#root.dataset[name];
    if (document.fullscreenElement) document.exitFullscreen();
  }
}
