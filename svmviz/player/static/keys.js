/** The keyboard, and a presenter's clicker, which sends Page Up and Page Down. */

import { showNext } from "./showing.js";

const MOVES = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "phaseBack",
  ArrowDown: "phaseForward",
  Home: "first",
  End: "last",
};
const TYPES_OR_SLIDES = 'input:not([data-ref="scrub"], [type="checkbox"], [role="combobox"]), textarea, [role="slider"], .sv-handle, pre';
const LISTS = 'select, [role="combobox"]';
const PRESSED_BY_SPACE = 'button, a, summary, [type="checkbox"]';
const ANSWERS = ".sv-problem :is(input, select)";
const IS_OPEN = '[role="combobox"][aria-expanded="true"], [role="listbox"], [role="menu"], [role="dialog"]';

/**
 * Keys work wherever the focus is, unless a control there needs them.
 * @param {KeyboardEvent} event
 * @param {import("./editor.js").Editor} editor
 * @param {{transport?: import("./transport.js").Transport, fullScreen?: () => void, present?: (wanted?: boolean) => void, settings?: () => void, addStop?: () => void, escape?: () => boolean}} others
 */
export function handleKey(event, editor, { transport, fullScreen, present, settings, addStop, escape }) {
  const { key, target } = event;
  if (event.altKey || target.closest(IS_OPEN) || target.closest(ANSWERS)) return;
  const take = (action) => {
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  const command = event.ctrlKey || event.metaKey;
  // A clicker must still work after the sidebar was used.
  if (transport && !command && key.startsWith("Page")) return take(() => transport.nudge(key === "PageDown" ? 1 : -1));
  if (target.closest(TYPES_OR_SLIDES)) return;
  // A closed list keeps the keys that open it or choose from it.
  if (target.closest(LISTS) && !command && !["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) return;

  const letter = key.toLowerCase();
  if (command) {
    if (letter === "z") take(() => editor.edit({ kind: event.shiftKey ? "redo" : "undo" }));
    if (letter === "y") take(() => editor.edit({ kind: "redo" }));
  } else if (transport) {
    if (key in MOVES && transport.knows(MOVES[key])) take(() => transport.go(MOVES[key]));
    if (key === " " && !target.closest(PRESSED_BY_SPACE)) take(() => transport.toggle());
    if (letter === "f") take(fullScreen);
    if (letter === "p") take(() => present());
    if (letter === "l") take(showNext);
    if (letter === "s" && settings) take(settings);
    if (letter === "a" && addStop) take(addStop);
    if (key === "Escape" && !escape?.()) present(false);
  }
}
