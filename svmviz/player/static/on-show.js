/** A figure as it is on the page, with all that the player lays over Plotly's drawing. */

/** @import { Figure } from "./easel.js" */
/** @import { Colours } from "./greyscale.js" */

/**
 * @typedef {object} Panel
 * @property {Figure} shown
 * @property {(pointer: {clientX: number, clientY: number}) => {x: number, y: number}} locate
 */

/** @type {WeakMap<Element, Panel>} each by the element that it draws in */
export const panels = new WeakMap();

/** Where the plane has these words, as in player.css. */
const CORNERS = {
  xName: { x: 1, xanchor: "right", y: 0, yanchor: "bottom" },
  yName: { x: 0, xanchor: "left", y: 1, yanchor: "top" },
  standardised: { x: 0, xanchor: "left", y: 0, yanchor: "bottom" },
};
const ON_PAPER = { xref: "paper", yref: "paper" };
const MAP_SHADE = 0.42; // as in modes.css

/**
 * Plotly would read tags in a user's words, and fill in a %{slot}.
 * @param {Element | null} element
 */
const asText = (element) =>
  (element?.textContent ?? "").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("%{", "&#37;{");

/**
 * @param {string} colour as #rrggbb
 * @param {number} opacity
 */
const translucent = (colour, opacity) =>
  `rgba(${[1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16))},${opacity})`;

/**
 * @param {Element} plot
 * @param {Colours} colours
 * @returns {Figure}
 */
export function plotOnShow(plot, colours) {
  const panel = /** @type {Panel} */ (panels.get(plot));
  const figure = structuredClone(panel.shown);
  const frame = /** @type {HTMLElement} */ (plot.parentElement);
  const handles = [...frame.querySelectorAll(".sv-handle")].map((handle) => {
    const { left, top, width, height } = handle.getBoundingClientRect();
    const { x, y } = panel.locate({ clientX: left + width / 2, clientY: top + height / 2 });
    return { at: [x, y], label: handle.textContent, color: getComputedStyle(handle).color };
  });
  figure.layout.meta = { ...figure.layout.meta, handles };
  const surface = frame.querySelector("[data-svmviz-plane]");
  if (surface) addNames(figure, surface, colours);
  return figure;
}

/**
 * Those of the axes and of the classes.
 * @param {Figure} figure
 * @param {Element} surface
 * @param {Colours} colours
 */
function addNames({ data, layout }, surface, colours) {
  const bgcolor = translucent(colours.paper, 0.75);
  layout.annotations = Object.entries(CORNERS).flatMap(([name, corner]) => {
    const text = asText(surface.querySelector(`[data-ref="${name}"]:not([hidden])`));
    return text ? [{ text, ...corner, ...ON_PAPER, showarrow: false, bgcolor, font: { size: 15 } }] : [];
  });
  for (const trace of data) {
    const entry = surface.querySelector(`[data-class="${trace.name}"]:not([hidden])`);
    const called = asText(entry?.lastElementChild ?? null);
    trace.showlegend = Boolean(entry);
    if (entry) trace.name = asText(entry.querySelector("b")) + (called && ` “${called}”`);
  }
  const font = { size: 15, color: colours.ink };
  layout.showlegend = data.some(({ showlegend }) => showlegend);
  layout.legend = { x: 1, xanchor: "right", y: 1, yanchor: "top", bgcolor, font, traceorder: "normal" };
}

/**
 * The map over C and γ, which on the page is a table.
 * @param {HTMLElement} table
 * @param {Colours} colours
 * @returns {Figure}
 */
export function mapOnShow(table, colours) {
  const whole = table.getBoundingClientRect();
  const { fontFamily: family, fontSize } = getComputedStyle(table);
  const cells = [.../** @type {NodeListOf<HTMLElement>} */ (table.querySelectorAll("th, button"))].map((cell) => {
    const { left, right, top, bottom } = cell.getBoundingClientRect();
    const [x0, x1] = [left, right].map((x) => (x - whole.left) / whole.width);
    const [y0, y1] = [bottom, top].map((y) => (whole.bottom - y) / whole.height);
    return { cell, box: { x0, x1, y0, y1, ...ON_PAPER }, shade: cell.style.getPropertyValue("--shade") };
  });
  const shapes = cells
    .filter(({ shade }) => shade)
    .flatMap(({ cell, box, shade }) => {
      const line = { width: cell.ariaCurrent === "true" ? 2.5 : 0, color: colours.ink };
      const coats = [colours.panel, translucent(colours.i, MAP_SHADE * Number(shade))];
      return coats.map((fillcolor) => ({ type: "rect", ...box, fillcolor, line }));
    });
  const annotations = cells.map(({ cell, box: { x0, x1, y0, y1 }, shade }) => {
    const best = cell.matches(".sv-best") ? { weight: 700, lineposition: "under" } : {};
    const place = { x: (x0 + x1) / 2, y: (y0 + y1) / 2, xanchor: "center", yanchor: "middle", ...ON_PAPER };
    const font = { color: shade ? colours.ink : colours.muted, ...best };
    return { text: asText(cell) || " ", ...place, showarrow: false, font };
  });
  const size = { width: table.offsetWidth, height: table.offsetHeight, margin: { l: 0, r: 0, t: 0, b: 0 } };
  const bare = { xaxis: { visible: false }, yaxis: { visible: false }, plot_bgcolor: colours.paper };
  const font = { family, size: Number.parseFloat(fontSize) };
  return { data: [], layout: { ...size, ...bare, font, shapes, annotations } };
}
