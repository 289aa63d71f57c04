/** The kinds of control that only dialogs have. Labels are the project's own HTML, and all else is text. */

import { create } from "./controls.js";
import { copy } from "./copying.js";

/** @import { MakeView } from "./controls.js" */

const HALF_A_CHARACTER = /\p{Surrogate}/gu; // which has no form in UTF-8

/** @param {string} words */
export const wellFormed = (words) => words.replace(HALF_A_CHARACTER, "\ufffd");

/** @type {Record<string, MakeView>} */
export const DIALOG_VIEWS = {
  words: ({ label }) => ({ element: create("p", { innerHTML: label }), show() {} }),

  upload: ({ label }, _connection, { upload }) => ({
    element: create("button", { innerHTML: label, onclick: () => upload?.() }),
    show() {},
  }),

  line({ name, label, value, texts }, connection) {
    const element = create("label", { innerHTML: label });
    const box = create("input", { type: "text", value, placeholder: texts[0] });
    box.oninput = () => connection.set(name, wellFormed(box.value));
    box.onkeydown = ({ key, isComposing }) => {
      const main = element.parentElement?.querySelector(".sv-main");
      if (key === "Enter" && !isComposing && main instanceof HTMLElement) main.click();
    };
    element.append(box);
    return { element, show() {} };
  },

  text({ name, label, value, texts }, connection) {
    const element = create("label", { innerHTML: label });
    const box = create("textarea", { value, placeholder: texts[0], rows: 5, spellcheck: false });
    box.oninput = () => connection.set(name, wellFormed(box.value));
    element.append(box);
    return { element, show() {} };
  },

  link({ label, texts: [copied, refused] }) {
    const element = create("div", { className: "sv-copy" });
    const [code, outcome] = [create("code", { tabIndex: 0 }), create("output", {})];
    const onclick = async () => {
      outcome.textContent = (await copy(code)) ? copied : refused;
    };
    element.append(code, create("button", { innerHTML: label, onclick }), outcome);
    return {
      element,
      show({ value }) {
        if (code.textContent === value) return;
        code.textContent = String(value);
        outcome.textContent = "";
      },
    };
  },

  table({ label }) {
    const element = create("div", { className: "sv-numbers", tabIndex: 0, role: "region", ariaLabel: label });
    /** @type {string[][]} */
    let shown = [];
    return {
      element,
      show({ rows }) {
        if (rows === shown) return;
        shown = rows;
        const table = create("table", {});
        for (const [index, cells] of rows.entries()) {
          table.insertRow().append(...cells.map((textContent) => create(index ? "td" : "th", { textContent })));
        }
        element.replaceChildren(table);
      },
    };
  },
};
