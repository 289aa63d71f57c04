/** A lesson's sliders, choices, switches and buttons. */

import { showLines } from "./markup.js";

/** @typedef {{kind: string, name: string, label: import("./markup.js").Line, value: any, [detail: string]: any}} Control */

const HTML = {
  slider: '<label><span></span><input type="range" min="0" step="1"><output></output></label>',
  choice: '<div role="group"><span></span><div class="sv-group"></div></div>',
  list: "<label><span></span><select></select></label>",
  toggle: '<label><input type="checkbox"><span></span></label>',
  button: "<button><span></span></button>",
};

export class Controls {
  /**
   * @param {HTMLElement} element
   * @param {import("./settings.js").Settings} settings
   */
  constructor(element, settings) {
    this.element = element;
    this.settings = settings;
  }

  /**
   * Keeps the elements that it already has, so that a slider is not replaced while it is held.
   * @param {Control[]} controls
   */
  show(controls) {
    const { element: parent } = this;
    const keyOf = ({ kind, name, options }) => JSON.stringify([kind, name, options]);
    const keys = controls.map(keyOf);
    for (const child of [...parent.children]) if (!keys.includes(child.dataset.key)) child.remove();
    controls.forEach((control, index) => {
      let element = [...parent.children].find((child) => child.dataset.key === keys[index]);
      if (!element) {
        element = parent.insertBefore(this.create(control), parent.children[index] ?? null);
        element.dataset.key = keys[index];
      }
      showLines(element.querySelector("span"), [control.label]);
      this.update(element, control, this.settings.current(control.name, control.value));
    });
  }

  /** @param {Control} control */
  create({ kind, name, options = {} }) {
    const { settings } = this;
    const holder = Object.assign(document.createElement("template"), { innerHTML: HTML[kind] });
    const element = holder.content.firstElementChild;
    Object.assign(element.dataset, { kind, control: name });
    const input = element.querySelector("input, select");
    if (kind === "slider") input.oninput = () => settings.set(name, element.stops[input.value]);
    if (kind === "toggle") input.onchange = () => settings.set(name, input.checked);
    if (kind === "button") element.onclick = () => settings.send({ kind: "press", name });
    if (kind === "list") input.onchange = () => settings.set(name, input.value);
    for (const [value, label] of Object.entries(options)) {
      if (kind === "list") input.append(new Option(label, value));
      else {
        const button = Object.assign(document.createElement("button"), { value, textContent: label });
        button.onclick = () => settings.set(name, value);
        element.lastElementChild.append(button);
      }
    }
    return element;
  }

  /**
   * @param {HTMLElement} element
   * @param {Control} control
   * @param {any} value
   */
  update(element, { kind, stops, texts }, value) {
    const input = element.querySelector("input, select");
    if (kind === "toggle") input.checked = value;
    if (kind === "list") input.value = value;
    if (kind === "choice") {
      for (const button of element.querySelectorAll("button")) button.ariaPressed = String(button.value === value);
    }
    if (kind === "slider") {
      const found = stops.findIndex((stop) => stop >= value);
      const index = found < 0 ? stops.length - 1 : found;
      element.stops = stops;
      Object.assign(input, { max: stops.length - 1, value: index, ariaValueText: texts[index] });
      element.querySelector("output").textContent = texts[index];
    }
  }
}
