/** The points as the user sees them: Python's last word, plus the edits still on their way. */

/** @typedef {[number, number, number]} Row x₁, x₂ and the label; or x, y and 1 */

/**
 * @param {Row[]} rows
 * @param {import("./protocol.js").Edit[]} edits undo and the like take effect when Python answers
 * @returns {Row[]}
 */
export function withEdits(rows, edits) {
  let result = edits.length ? [...rows] : rows;
  for (const edit of edits) {
    if (edit.kind === "add") result.push(edit.to);
    if (edit.kind === "clear") result = [];
    const index = edit.from ? indexOf(result, edit.from, edit.index) : -1;
    if (index >= 0) result.splice(index, 1, ...(edit.kind === "change" ? [edit.to] : []));
  }
  return result;
}

/**
 * @param {Row[]} rows
 * @param {Row} row
 * @param {number} hint where it was last seen
 */
function indexOf(rows, row, hint) {
  const same = (other) => other?.every((value, column) => value === row[column]);
  return same(rows[hint]) ? hint : rows.findLastIndex(same);
}

/**
 * The point nearest to a place, or −1 if none is within `reach`.
 * @param {Row[]} rows
 * @param {{x: number, y: number, pixelX: number, pixelY: number}} place
 * @param {number} reach in px
 */
export function nearest(rows, { x, y, pixelX, pixelY }, reach) {
  let found = -1;
  rows.forEach((row, index) => {
    const distance = Math.hypot((row[0] - x) / pixelX, (row[1] - y) / pixelY);
    if (distance <= reach) [found, reach] = [index, distance];
  });
  return found;
}

/**
 * @param {Row[]} rows
 * @param {number} label
 */
export function classTrace(rows, label) {
  const members = rows.filter((row) => row[2] === label);
  return { x: members.map((row) => row[0]), y: members.map((row) => row[1]) };
}
