/** Sentences, tables and formulas that Python has already filled in. */

import { paintTheme } from "./screen.js";

export default class Lines {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.className = "sv-player sv-lines";
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.theme = theme;
  }

  /** @param {{html: string, themes: Record<string, Record<string, string>>}} reply Python has escaped every value */
  receive({ html, themes }) {
    paintTheme(this.root, this.theme, themes[this.theme]);
    if (html !== this.html) this.root.innerHTML = this.html = html;
  }

  destroy() {}
}
