/** A closer look at the Lab's panels: any one enlarged, and the dual curve on a log scale. */

/**
 * Only the map of errors is no plot.
 * @param {Element | null} button
 */
const panelOf = (button) =>
  button?.closest("figure, .sv-editor")?.querySelector("[data-panel]")?.getAttribute("data-panel") ?? "map";

export class Zooming {
  /** @type {HTMLElement | null} the button of the panel that is enlarged */
  #pressed = null;
  #screen;
  #resized;

  /**
   * @param {Record<string, HTMLElement>} refs
   * @param {import("./storage.js").Choices} choices
   * @param {() => void} resized
   */
  constructor({ screen, dual, logScale }, choices, resized) {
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
      choices.set("logScale", String(isLog));
      resized();
    };
    logScale.onclick = () => scale(logScale.ariaPressed !== "true");
    scale(choices.get("logScale") === "true");
  }

  get isLogScale() {
    return this.#screen.querySelector('[data-using="log"]') !== null;
  }

  /** The name of that panel. Compared planes go by their number. */
  get enlarged() {
    return this.#pressed && this.#nameOf(this.#pressed);
  }

  /** @param {string} name */
  enlargeNamed(name) {
    const buttons = [...this.#screen.querySelectorAll("button")].filter(({ dataset }) => "enlarge" in dataset);
    this.enlarge(buttons.find((button) => this.#nameOf(button) === name) ?? null);
  }

  /** @param {HTMLElement} button */
  #nameOf(button) {
    const place = [...this.#screen.querySelectorAll(".sv-planes [data-enlarge]")].indexOf(button);
    return place < 0 ? panelOf(button) : `plane_${place + 1}`;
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
