/** The page in which an export's figures are drawn. Python hands it one at a time. */

import { Easel } from "./easel.js";
import { inGreys } from "./greyscale.js";
import { asPng, dataAddress } from "./standalone-svg.js";

/** @import { Size } from "./easel.js" */

/**
 * @typedef {object} Order
 * @property {import("./easel.js").Figure} figure
 * @property {import("./greyscale.js").Colours} colours
 * @property {boolean} isGrey
 * @property {Size} size
 * @property {{zoom: number, sharpness: number, prefix: string}} options
 */

/** @param {HTMLElement} root */
export function start(root) {
  const easel = new Easel(window.Plotly);
  const studio = {
    /** @param {string} order as JSON */
    svg(order) {
      const { figure, colours, isGrey, size, options } = /** @type {Order} */ (JSON.parse(order));
      figure.layout.paper_bgcolor = colours.paper;
      return easel.svg(isGrey ? inGreys(figure, colours, true) : figure, size, options);
    },

    /** @param {[string, Size]} order with the size in pixels */
    png: async ([order, pixels]) => dataAddress(await asPng(await studio.svg(order), pixels)),

    /** @param {string} pages as HTML, to print */
    show(pages) {
      root.innerHTML = pages;
    },
  };
  Object.assign(window, { studio });
}
