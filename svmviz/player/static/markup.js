/** Fills Python's HTML templates. Values only ever go in as text. */

/** @typedef {[string, Record<string, string> | string[]]} Line A template's name and its values */

/** @type {Map<string, Element>} */
const templates = new Map();

/** @param {Record<string, string>} sources HTML by name */
export function learnTemplates(sources) {
  for (const [name, source] of Object.entries(sources)) {
    if (templates.has(name)) continue;
    const holder = document.createElement("template");
    holder.innerHTML = source;
    holder.content.firstElementChild.dataset.template = name;
    templates.set(name, holder.content.firstElementChild);
  }
}

let spoken;

/**
 * Players on one page share their templates, for as long as the language stays.
 * @param {string} language
 */
export function speak(language) {
  if (language !== spoken) templates.clear();
  spoken = language;
}

/**
 * Makes `parent` show these lines, reusing the elements that it already has.
 * @param {Element} parent
 * @param {Line[]} lines
 */
export function showLines(parent, lines) {
  lines.forEach(([name, values], index) => {
    let element = parent.children[index];
    if (element?.dataset.template !== name) {
      const fresh = templates.get(name).cloneNode(true);
      if (element) element.replaceWith(fresh);
      else parent.append(fresh);
      element = fresh;
    }
    for (const slot of element.querySelectorAll("[data-slot]")) {
      const value = values[slot.dataset.slot];
      if (slot.textContent !== value) slot.textContent = value;
    }
  });
  while (parent.children.length > lines.length) parent.lastElementChild.remove();
}

/**
 * The elements under `root` that have a data attribute, by its value.
 * @param {Element} root
 * @param {string} attribute such as "ref" for data-ref
 * @returns {Record<string, HTMLElement>}
 */
export function named(root, attribute) {
  const elements = [...root.querySelectorAll(`[data-${attribute}]`)];
  return Object.fromEntries(elements.map((element) => [element.dataset[attribute], element]));
}

/**
 * @param {number} value
 * @returns {string} with a true minus sign, and no "−0"
 */
export function written(value) {
  return String(value + 0).replaceAll("-", "−");
}
