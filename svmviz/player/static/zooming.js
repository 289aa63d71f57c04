/** A closer look at the Lab's panels: any one enlarged, and the dual curve on a log scale. */

import { store, stored } from "./storage.js";

export class Zooming {
  /** @type {HTMLElement | null} the button of the panel that is enlarged */
  #pressed = null;
  #screen;
  #resized;

  /**
   * @param {Record<string, HTMLElement>} refs
   * @param {() => void} resized
   */
  constructor({ screen, dual, logScale }, resized) {
    this.#screen = screen;
    this.#resized = resized;
    screen.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("[data-enlarge]");
      if (button instanceof HTMLElement) this.enlarge(button === this.#pressed ? null : button);
    });
    /** @param {boolean} isLog */
    const scale = (isLog) => {
      dual.dataset.using = isLog ? "log" : "linear";
      logScale.ariaPressed = String(isLog);
      store("logScale", String(isLog));
      resized();
    };
    logScale.onclick = () => scale(logScale.ariaPressed !== "true");
    scale(stored("logScale") === "true");
  }

  get isEnlarged() {
    return this.#pressed !== null;
  }

  /** @param {HTMLElement | null} button null puts every panel back */
  enlarge(button) {
    for (const each of [this.#pressed, button]) {
      each?.closest("figure, .sv-editor")?.classList.toggle("sv-enlarged", each === button);
      each?.setAttribute("aria-pressed", String(each === button));
    }
    this.#pressed = button;
    this.#screen.classList.toggle("sv-has-enlarged", button !== null);
    this.#resized();
  }
}
