/** The page in which an export's figures are drawn. Python hands it one at a time. */

import { Easel } from "./easel.js";
import { inGreys } from "./greyscale.js";
import { asPng } from "./standalone-svg.js";

/** @import { Size } from "./easel.js" */

/**
 * @typedef {object} Order
 * @property {import("./easel.js").Figure} figure
 * @property {import("./greyscale.js").Colours} colours
 * @property {boolean} isGrey
 * @property {Size} size
 * @property {{zoom: number, sharpness: number, prefix: string}} options
 */

const ROOM_FOR_WORDS = { across: 54, down: 26 }; // px on each side of a 3-D figure's box
const USUAL_SHAPE = 1.5; // the width over the height that a scene in perspective was made for
const SMALLEST = 0.3;

/**
 * Plotly sizes a scene by the height alone, and lets its words run off the edges.
 * @param {any} scene
 * @param {Size} size
 * @returns {number} how much its box must be scaled to fit, at any turn
 */
function fitting({ aspectratio: sides, camera: { eye, projection } }, { width, height }) {
  if (projection?.type !== "orthographic") return Math.min(width / height / USUAL_SHAPE, 1);
  const diagonal = Math.hypot(sides.x, sides.y);
  const slope = Math.abs(Math.atan2(eye.z, Math.hypot(eye.x, eye.y)));
  const tall = sides.z * Math.cos(slope) + diagonal * Math.sin(slope);
  const unit = Math.min((width - 2 * ROOM_FOR_WORDS.across) / diagonal, (height - 2 * ROOM_FOR_WORDS.down) / tall);
  return Math.max((2 * unit) / height, SMALLEST); // without perspective, the figure is 2 high
}

/** @param {HTMLElement} root */
export function start(root) {
  const easel = new Easel(window.Plotly);
  const studio = {
    /** @param {string} order as JSON */
    svg(order) {
      const { figure, colours, isGrey, size, options } = /** @type {Order} */ (JSON.parse(order));
      figure.layout.paper_bgcolor = colours.paper;
      const { scene } = figure.layout;
      const factor = scene && fitting(scene, size);
      for (const side in scene?.aspectratio) scene.aspectratio[side] *= factor;
      return easel.svg(isGrey ? inGreys(figure, colours, true) : figure, size, options);
    },

    /** @param {[string, Size]} order with the size in pixels */
    png: async ([order, pixels]) => asPng(await studio.svg(order), pixels),

    /** @param {string} pages as HTML, to print */
    show(pages) {
      root.innerHTML = pages;
    },
  };
  Object.assign(window, { studio });
}
