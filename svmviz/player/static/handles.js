/** Named things to drag on a figure. What they mean is Python's business. */

/** @typedef {{name: string, at: [number, number], label: string, colour: string, spoken: string, follows_clicks: boolean}} Handle */

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 6; // px

export class Handles {
  /**
   * @param {import("./panel.js").Panel} panel
   * @param {import("./connection.js").Connection} settings
   */
  constructor(panel, settings) {
    this.panel = panel;
    this.settings = settings;
    /** @type {Map<string, HTMLElement>} */
    this.elements = new Map();
    /** @type {{name: string, at: [number, number]} | null} the one in the user's hand */
    this.held = null;
    this.follower = undefined;
    panel.element.addEventListener("pointerdown", (event) => this.follower && this.grab(this.follower, event));
  }

  /** @param {Handle[]} handles */
  show(handles) {
    for (const [name, element] of this.elements) {
      if (handles.some((handle) => handle.name === name)) continue;
      element.remove();
      this.elements.delete(name);
    }
    this.follower = handles.find((handle) => handle.follows_clicks)?.name;
    this.panel.element.classList.toggle("sv-clickable", Boolean(this.follower));
    if (!this.panel.figure) return;
    for (const { name, at, label, colour, spoken } of handles) {
      const element = this.elements.get(name) ?? this.create(name);
      const { left, top } = this.panel.pixelOf(this.held?.name === name ? this.held.at : this.settings.current(name, at));
      Object.assign(element, { textContent: label, ariaLabel: spoken, title: spoken });
      Object.assign(element.style, { left: `${left}px`, top: `${top}px`, color: `var(--sv-${colour})` });
    }
  }

  /** @param {string} name */
  create(name) {
    const element = document.createElement("button");
    element.className = "sv-handle";
    element.dataset.handle = name;
    element.onpointerdown = (event) => this.grab(name, event);
    element.onpointermove = (event) => {
      if (this.held?.name === name) this.held.at = this.moveTo(name, event);
    };
    element.onpointerup = element.onpointercancel = () => {
      this.held = null;
      this.settings.changed();
    };
    element.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const [dx, dy] = ARROWS[event.key].map((unit) => unit * KEY_STEP * (event.shiftKey ? 5 : 1));
      const { x, y, width, height } = element.getBoundingClientRect();
      this.moveTo(name, { clientX: x + width / 2 + dx, clientY: y + height / 2 + dy });
    };
    this.elements.set(name, element);
    return this.panel.element.parentElement.appendChild(element);
  }

  /**
   * @param {string} name
   * @param {PointerEvent} event
   */
  grab(name, event) {
    this.elements.get(name).setPointerCapture(event.pointerId);
    this.held = { name, at: this.moveTo(name, event) };
  }

  /**
   * @param {string} name
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {[number, number]} inside the axes, and rounded to about a pixel
   */
  moveTo(name, pointer) {
    const { x, y, pixelX, pixelY } = this.panel.locate(pointer);
    const { xaxis, yaxis } = this.panel.element.layout;
    const tidy = (value, pixel, range) => {
      const inside = Math.min(Math.max(value, Math.min(...range)), Math.max(...range));
      return Number(inside.toFixed(Math.min(Math.max(Math.ceil(-Math.log10(Math.abs(pixel))), 0), 100)));
    };
    const at = [tidy(x, pixelX, xaxis.range), tidy(y, pixelY, yaxis.range)];
    this.settings.set(name, at);
    return at;
  }
}
