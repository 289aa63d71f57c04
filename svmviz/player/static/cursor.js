/**
 * Where the player is in a run of n steps. Frame 0 is the start, frame k is step k and
 * frame n + 1 is the closing frame. Within a step, phases 0–5 go one at a time, and WHOLE
 * shows the finished step at once.
 */

/** @typedef {{frame: number, phase: number}} Cursor */

export const BIAS = 5;
export const WHOLE = 6;

/**
 * @param {number} frame
 * @param {number} n
 * @param {number} [phase]
 * @returns {Cursor}
 */
export function at(frame, n, phase = WHOLE) {
  const inRun = Math.min(Math.max(frame, 0), n + 1);
  return { frame: inRun, phase: inRun === 0 || inRun > n ? WHOLE : phase };
}

const PHASES = ["choose", "errors", "bounds", "peak", "clip", "bias"];

/** @typedef {{step?: ?(number | string), phase?: ?string}} Place as links and files name it. No step is the result */

/**
 * @param {Cursor} cursor
 * @param {number} n
 * @returns {Place}
 */
export function placeOf({ frame, phase }, n) {
  return frame > n ? {} : { step: frame, ...(phase < WHOLE && { phase: PHASES[phase] }) };
}

/**
 * @param {Place} place
 * @param {number} n
 * @returns {Cursor}
 */
export function cursorAt({ step, phase }, n) {
  return at(/^\d+$/.test(step) ? Number(step) : n + 1, n, PHASES.includes(phase) ? PHASES.indexOf(phase) : WHOLE);
}

/**
 * The frame whose model is drawn: a step changes the model in its last phase.
 * @param {Cursor} cursor
 */
export function modelFrame({ frame, phase }) {
  return phase < BIAS ? frame - 1 : frame;
}

/** @type {Record<string, (cursor: Cursor, n: number) => Cursor>} */
export const moves = {
  first: (cursor, n) => at(0, n),
  last: (cursor, n) => at(n + 1, n),
  forward: (cursor, n) => at(modelFrame(cursor) + 1, n),
  // The closing frame shows the model of step n, so one step back from it is n − 1.
  back: ({ frame }, n) => at(Math.min(frame, n) - 1, n),
  phaseForward: ({ frame, phase }, n) => (phase < BIAS ? at(frame, n, phase + 1) : at(frame + 1, n, 0)),
  phaseBack: ({ frame, phase }, n) =>
    phase === 0 || frame > n ? at(frame - 1, n, BIAS) : at(frame, n, phase - 1),
};
