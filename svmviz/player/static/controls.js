/** Draws the controls that Python describes: a lesson's, or the Lab's settings. */

/** @import { Control, Value } from "./protocol.js" */
/** @import { Connection } from "./connection.js" */

/** @type {Record<string, string>} */
const HTML = {
  slider: '<div><label></label><input type="range" min="0" step="1"><output></output></div>',
  choice: '<div role="group"><span></span><div class="sv-group"></div></div>',
  list: "<div><label></label><select></select></div>",
  toggle: '<div><input type="checkbox"><label></label></div>',
  number: '<div><label></label><input type="number"></div>',
  button: "<button><span></span></button>",
  note: "<p></p>",
  error: '<p role="alert"></p>',
};

let made = 0; // for ids

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Makes these the children, without moving one that is in place: that would end a drag.
 * @param {Element} parent
 * @param {Element[]} children
 */
function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  for (const [index, child] of children.entries()) {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  }
}

/**
 * @typedef {object} Actions
 * @property {(name: string) => void} press
 * @property {() => void} done the user has let go of a control, or entered a value
 * @property {() => void} [upload]
 */

/** @typedef {{element: HTMLElement, show: (control: Control, helpLabel: string) => void}} View */
/** @typedef {(control: Control, connection: Connection, actions: Actions) => View} MakeView */

/** One control's elements, which last for as long as Python keeps describing it. */
class ControlView {
  /** @type {Value | null | undefined} */
  #shown;
  /** @type {number[]} */
  #stops = [];
  /** @type {"no" | "pressed" | "moved"} */
  #held = "no";
  #isStale = true;

  /**
   * @param {Control} control
   * @param {Connection} connection
   * @param {Actions} actions
   */
  constructor(control, connection, actions) {
    const { kind, name } = control;
    this.control = control;
    this.connection = connection;
    this.actions = actions;
    const { content } = Object.assign(document.createElement("template"), { innerHTML: HTML[kind] });
    this.element = /** @type {HTMLElement} */ (content.firstElementChild);
    Object.assign(this.element.dataset, { kind, control: name });
    this.label = this.element.querySelector("label, span");
    this.input = /** @type {HTMLInputElement | HTMLSelectElement | null} */ (
      this.element.querySelector("input, select")
    );
    this.box = kind === "number" ? this.element.querySelector("input") : null;
    if (control.typedLabel) {
      const box = create("input", { type: "number", step: "any" });
      this.box = box;
      this.element.querySelector("output")?.replaceWith(box);
    }
    const id = `sv-control-${++made}`;
    if (this.input) this.input.id = id;
    if (this.label instanceof HTMLLabelElement) this.label.htmlFor = id;
    this.#listen();
  }

  #listen() {
    const { element, input, box, connection, actions } = this;
    const { kind, name } = this.control;
    if (kind === "button") element.onclick = () => actions.press(name);
    if (box) {
      box.onchange = () => {
        this.#shown = undefined; // so that a value which is refused, or is no number, is put back
        if (Number.isFinite(box.valueAsNumber)) connection.set(name, box.valueAsNumber);
        else connection.changed();
      };
      box.onkeydown = ({ key }) => {
        if (key === "Enter") actions.done();
      };
    }
    if (!input || input === box) return;
    input.onpointerdown = () => {
      this.#held = "pressed";
    };
    input.onkeydown = () => {
      this.#held = "no";
    };
    if (kind === "slider") {
      input.oninput = () => {
        connection.set(name, this.#stops[Number(input.value)], this.#held === "moved");
        if (this.#held === "pressed") this.#held = "moved";
      };
      // After the change event, which comes later than these.
      input.onpointerup = input.onpointercancel = () => setTimeout(() => this.#letGo());
      return;
    }
    input.onchange = () => {
      connection.set(name, input instanceof HTMLInputElement ? input.checked : input.value);
      if (!input.matches(":focus-visible") || this.#held !== "no") this.#letGo();
    };
  }

  #letGo() {
    this.#held = "no";
    this.actions.done();
    this.connection.changed();
  }

  /**
   * @param {Control} control
   * @param {string} helpLabel
   */
  show(control, helpLabel) {
    const before = this.control;
    this.control = control;
    /** @param {keyof Control} field */
    const differs = (field) =>
      this.#isStale || (control !== before && String(control[field]) !== String(before[field]));
    if (this.label && differs("label")) this.#showLabel();
    if (differs("help") || differs("label")) this.#showHelp(helpLabel);
    if (differs("options")) this.#showOptions();
    this.#isStale = false;
    for (const field of [this.input, this.box]) if (field) field.disabled = control.disabled;
    if (this.element instanceof HTMLButtonElement) this.element.disabled = control.disabled;
    this.element.classList.toggle("sv-main", control.isMain);
    this.#showValue(this.connection.current(control.name, control.value));
  }

  /** Labels and help are the project's own HTML. Anything from a user is a value, and shown as text. */
  #showLabel() {
    const { label, box, control, element } = this;
    if (label) label.innerHTML = control.label;
    if (control.kind === "choice") element.ariaLabel = label?.textContent ?? "";
    if (box && control.typedLabel) box.ariaLabel = control.typedLabel;
    else if (box) box.step = String(control.step);
  }

  /** @param {string} helpLabel */
  #showHelp(helpLabel) {
    const { element, control, label } = this;
    for (const old of element.querySelectorAll(".sv-help")) old.remove();
    if (!control.help) return;
    const words = create("p", { className: "sv-help", innerHTML: control.help, hidden: true });
    const button = create("button", { className: "sv-help", textContent: "?", ariaExpanded: "false" });
    button.title = button.ariaLabel = helpLabel;
    button.onclick = () => {
      words.hidden = !words.hidden;
      button.ariaExpanded = String(!words.hidden);
    };
    label?.after(button);
    element.append(words);
  }

  #showOptions() {
    const { control, input } = this;
    if (control.kind === "list")
      input?.replaceChildren(...control.options.map(([value, words]) => new Option(words, value)));
    const buttons = (control.kind === "choice" ? control.options : []).map(([value, textContent]) =>
      create("button", { value, textContent, onclick: () => this.connection.set(control.name, value) }),
    );
    this.element.querySelector(".sv-group")?.replaceChildren(...buttons);
  }

  /** @param {Value | null} value */
  #showValue(value) {
    const { element, input, box, control } = this;
    const { kind } = control;
    // Only when it has changed, or it would overwrite what is being typed.
    if (box && value !== this.#shown) box.value = String(Number(Number(value).toPrecision(12)));
    this.#shown = value;
    if (kind === "slider" && input instanceof HTMLInputElement) this.#showSlider(input, Number(value));
    if (kind === "toggle" && input instanceof HTMLInputElement) input.checked = Boolean(value);
    if (kind === "list" && input && input.value !== value) input.value = String(value);
    if ((kind === "note" || kind === "error") && element.textContent !== value) element.textContent = String(value);
    for (const button of kind === "choice" ? element.querySelectorAll("button") : []) {
      button.ariaPressed = String(button.value === value);
    }
  }

  /**
   * @param {HTMLInputElement} input
   * @param {number} value
   */
  #showSlider(input, value) {
    const { stops, texts } = this.control;
    const found = stops.findIndex((stop) => stop >= value);
    const index = found < 0 ? stops.length - 1 : found;
    // A value between two stops is a stop too, until it changes. They must not shift under the hand.
    if (this.#held === "no") {
      this.#stops = stops;
      Object.assign(input, { max: stops.length - 1, value: index });
    }
    input.ariaValueText = texts[index];
    const output = this.element.querySelector("output");
    if (output && output.textContent !== texts[index]) output.textContent = texts[index];
  }
}

export class Controls {
  /** @type {Map<string, View>} */
  #views = new Map();
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();

  /**
   * @param {HTMLElement} element
   * @param {Connection} connection
   * @param {Actions} actions
   * @param {Record<string, MakeView>} moreKinds
   */
  constructor(element, connection, actions, moreKinds = {}) {
    this.moreKinds = moreKinds;
    this.element = element;
    this.connection = connection;
    this.actions = actions;
  }

  /**
   * @param {Control[]} controls
   * @param {string} helpLabel
   */
  show(controls, helpLabel = "") {
    const views = new Map();
    /** @type {Map<Element, Element[]>} each child of the element, with its own if it is a row */
    const layout = new Map();
    for (const control of controls) {
      const key = `${control.kind} ${control.name}`;
      const view = this.#views.get(key) ?? this.#view(control);
      views.set(key, view);
      view.show(control, helpLabel);
      const parent = control.row ? this.#row(control.row) : view.element;
      layout.set(parent, control.row ? [...(layout.get(parent) ?? []), view.element] : []);
    }
    this.#views = views;
    arrange(this.element, [...layout.keys()]);
    for (const [row, children] of layout) if (children.length > 0) arrange(row, children);
  }

  /** @param {Control} control */
  #view(control) {
    const { connection, actions, moreKinds } = this;
    return moreKinds[control.kind]?.(control, connection, actions) ?? new ControlView(control, connection, actions);
  }

  /** @param {string} name */
  #row(name) {
    const row = this.#rows.get(name) ?? create("div", { className: "sv-row" });
    this.#rows.set(name, row);
    return row;
  }
}
