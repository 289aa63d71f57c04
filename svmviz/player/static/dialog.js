/** The dialog that Python describes, such as Share, and its words on an edit that it refused. */

import { destinationOf } from "./address.js";
import { Controls, create } from "./controls.js";
import { DIALOG_VIEWS } from "./dialog-views.js";
import { save } from "./saving.js";

/** @import { Connection } from "./connection.js" */
/** @import { Dialog, Reply } from "./protocol.js" */
/** @import { Host } from "./settings-panel.js" */

const REFUSAL_LASTS = 7000; // ms

export class Dialogs {
  #element = create("dialog", { className: "sv-player sv-dialog", role: "dialog" });
  #title = create("h2", {});
  #close = create("button", { textContent: "✕", onclick: () => this.#dismiss() });
  #refusal = create("p", { className: "sv-refusal", role: "alert" });
  #refusedAt = 0;
  #timer = 0;
  #saved = "";
  #theme = "light";
  /** @type {Dialog | null} */
  #described = null;
  #connection;
  #controls;

  /**
   * @param {Connection} connection
   * @param {Host} host
   */
  constructor(connection, host) {
    const element = this.#element;
    const [header, form] = [create("header", {}), create("div", { className: "sv-settings" })];
    /** @param {string} name */
    const press = (name) => connection.set(name, true);
    this.#connection = connection;
    this.#controls = new Controls(form, connection, { press, done() {}, upload: host.upload }, DIALOG_VIEWS);
    header.append(this.#title, this.#close);
    element.append(header, form);
    element.onpointerdown = ({ target }) => target === element && this.#dismiss();
    element.onclick = (event) => {
      const anchor = event.target instanceof Element && event.target.closest("a[href]");
      if (!(anchor instanceof HTMLAnchorElement)) return;
      event.preventDefault();
      connection.edit({ kind: "open", ...destinationOf(anchor) });
    };
    element.oncancel = () => this.#dismiss();
  }

  #dismiss() {
    this.#described = null;
    this.#connection.edit({ kind: "close_dialog" });
    this.show();
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.#theme = theme;
    this.show();
  }

  /** @param {Reply} reply */
  receive({ dialog, refusals, confirmation, ack }) {
    const isClosing = this.#connection.pending.some(({ kind }) => kind === "close_dialog");
    this.#described = isClosing ? null : dialog;
    this.show();
    // A host may deliver a reply twice.
    if (dialog?.download && dialog.download.id !== this.#saved) {
      this.#saved = dialog.download.id;
      save(dialog.download);
    }
    if ((refusals.length > 0 || confirmation) && ack !== this.#refusedAt) {
      this.#refusedAt = ack;
      this.refuse(refusals.join(" ") || (confirmation ?? ""));
      this.#refusal.classList.toggle("sv-confirmation", refusals.length === 0);
    }
  }

  show() {
    const [element, dialog] = [this.#element, this.#described];
    if (!dialog) {
      element.close();
      element.remove();
      this.#controls.show([]);
      return;
    }
    element.style.colorScheme = this.#theme;
    for (const [role, colour] of Object.entries(dialog.colours[this.#theme])) {
      element.style.setProperty(`--sv-${role}`, colour);
    }
    element.ariaLabel = this.#title.textContent = dialog.title;
    this.#close.ariaLabel = dialog.closeLabel;
    this.#controls.show(dialog.controls);
    if (element.open) return;
    document.body.append(element);
    element.showModal();
    const box = element.querySelector('[type="text"], textarea');
    if (box instanceof HTMLElement) box.focus();
  }

  /** @param {string} words */
  refuse(words) {
    this.#refusal.textContent = words;
    this.#refusal.classList.remove("sv-confirmation");
    (this.#element.open ? this.#element : (document.fullscreenElement ?? document.body)).append(this.#refusal);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#refusal.remove(), REFUSAL_LASTS);
  }

  close() {
    this.#described = null;
    this.#element.remove();
    this.#refusal.remove();
  }
}
