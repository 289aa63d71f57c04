/** @param {HTMLElement} _root */
export function wireEquationCopying(_root) {}
