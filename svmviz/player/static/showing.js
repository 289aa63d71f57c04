/** What a presentation shows: everything, the figures alone, or the equations alone. It outlives a change of page. */

const CHOICES = ["both", "figures", "equations"];
const page = document.documentElement;

/** Outside presentation mode it is always both. */
export const showing = () => (page.classList.contains("sv-presenting") && page.dataset.showing) || "both";

export function showNext() {
  if (page.classList.contains("sv-presenting")) show(CHOICES[(CHOICES.indexOf(showing()) + 1) % CHOICES.length]);
}

/** @param {HTMLElement} screen that may hold the buttons of presenting.html */
export function wireShowing(screen) {
  for (const button of buttonsIn(screen)) button.onclick = () => show(button.value);
  show(page.dataset.showing ?? "both");
}

/** @param {ParentNode} parent */
const buttonsIn = (parent) =>
  [...parent.querySelectorAll(".sv-showing")].flatMap((group) => [...group.querySelectorAll("button")]);

/** @param {string} choice */
export function show(choice) {
  page.dataset.showing = choice;
  for (const button of buttonsIn(page)) button.ariaPressed = String(button.value === choice);
}
