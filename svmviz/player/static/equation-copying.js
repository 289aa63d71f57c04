/** Gives each displayed equation its "Copy LaTeX". Python wrote the LaTeX: see `copyable` in player/copying.py. */

import { create } from "./controls.js";
import { copy } from "./copying.js";

// Watching the whole player would mean hearing of every shape that Plotly moves.
const HOLDS_EQUATIONS = ".sv-reading, .sv-working, .sv-choice, .sv-problem";
const SAID_FOR = 1600; // ms
const ICON = '<svg viewBox="0 0 20 20"><path d="M7 7h9v9H7zM4 13V4h9"/><path d="M4 11l4 4 8-10"/></svg>';
/** @type {Record<string, string>} */
const SPELLINGS = { "−": "-", "×": " \\times ", "∞": "\\infty", "≈": "\\approx" };

/** @param {string} shown a number or a sign, as it is on screen */
function spelt(shown) {
  const withPowers = shown.replace(/[⁻⁰¹²³⁴-⁹]+/g, (power) => `^{${power.normalize("NFKC")}}`);
  return [...withPowers].map((character) => SPELLINGS[character] ?? character).join("");
}

/** @param {HTMLElement} place the last child of an equation */
function latexAt({ dataset, parentElement: equation }) {
  const shown = (/** @type {string} */ slot) => equation?.querySelector(`[data-slot="${slot}"]`)?.textContent ?? "";
  return (dataset.latex ?? "").replace(/@(\d+)@/g, (_, slot) => spelt(shown(slot)));
}

/**
 * What the browser refuses to copy stays on show, selected, until the next click.
 * @param {HTMLElement} root
 * @param {HTMLElement} place
 * @param {DOMStringMap} words
 */
async function copyAndSay(root, place, words) {
  const outcome = create("p", { role: "status" });
  const source = create("code", { textContent: latexAt(place), className: "sv-unseen" });
  const message = create("div", { className: "sv-copy-message" });
  message.append(outcome, source);
  root.querySelector(".sv-copy-message")?.remove();
  root.append(message);

  const isCopied = await copy(source);
  outcome.textContent = (isCopied ? words.copied : words.refused) ?? "";
  if (!isCopied) {
    source.className = "";
    document.addEventListener("click", () => message.remove(), { once: true, capture: true });
    return;
  }
  source.remove();
  place.classList.add("sv-copied");
  setTimeout(() => {
    message.remove();
    place.classList.remove("sv-copied");
  }, SAID_FOR);
}

/**
 * @param {HTMLElement} root a player's
 * @param {Element} [within]
 */
export function offerCopying(root, within = root) {
  for (const place of /** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(".sv-latex:empty"))) {
    const words = /** @type {HTMLElement} */ (root.querySelector(".sv-copying-words")).dataset;
    const onclick = () => copyAndSay(root, place, words);
    place.append(create("button", { innerHTML: ICON, ariaLabel: words.name, title: words.name, onclick }));
  }
}

/** @param {HTMLElement} root a player's, whose equations come and go */
export function wireEquationCopying(root) {
  for (const holder of root.querySelectorAll(HOLDS_EQUATIONS)) {
    new MutationObserver(() => offerCopying(root, holder)).observe(holder, { childList: true, subtree: true });
  }
}
