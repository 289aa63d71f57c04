/** Sentences, tables and formulas that Python has already filled in. */

import { offerCopying } from "./equation-copying.js";
import { watchPrinting } from "./printing.js";
import { paintTheme } from "./screen.js";

export default class Lines {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.className = "sv-player sv-lines";
    this.listeners = new AbortController();
    const paint = (isPrinting) => this.themes && this.paint(isPrinting ? "light" : this.theme);
    watchPrinting(paint, this.listeners.signal);
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.theme = theme;
  }

  /** @param {{html: string, themes: Record<string, Record<string, string>>}} reply Python has escaped every value */
  receive({ html, themes }) {
    this.themes = themes;
    this.paint(this.theme);
    if (html !== this.html) this.root.innerHTML = this.html = html;
    offerCopying(this.root);
  }

  /** @param {string} theme */
  paint(theme) {
    paintTheme(this.root, theme, this.themes[theme]);
  }

  destroy() {
    this.listeners.abort();
  }
}
