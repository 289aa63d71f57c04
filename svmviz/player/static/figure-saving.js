/** Every figure's Save button, and the formats that it offers. */

import { Easel } from "./easel.js";
import { inGreys } from "./greyscale.js";
import { mapOnShow, plotOnShow } from "./on-show.js";
import { decoded, handOver, PRINT_SCALE } from "./saving.js";
import { asPng } from "./standalone-svg.js";

/** @import { Colours } from "./greyscale.js" */

/**
 * @typedef {object} Surface
 * @property {HTMLElement} root
 * @property {unknown} Plotly
 * @property {string} theme
 * @property {{themes: Record<string, {colours: Colours}>}} kit
 */

const EDGE = 4; // px between the menu and its button, or the window's edge

/**
 * @param {ParentNode | null} parent
 * @param {string} selector of something that the player's HTML has
 */
const part = (parent, selector) => /** @type {HTMLElement} */ (parent?.querySelector(selector));

/** @param {Surface} surface */
export function wireFigureSaving(surface) {
  const { root } = surface;
  const button = part(root, "[data-save]");
  for (const figure of root.querySelectorAll("[data-figure]")) figure.append(button.cloneNode(true));
  // Compared planes come and go, each with a button of its own.
  part(root, ".sv-screen").addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element && target.closest("[data-save]");
    if (pressed) offer(surface, pressed);
  });
}

/**
 * It is modal, so that the click that dismisses it adds no point to the plane.
 * @param {Surface} surface
 * @param {Element} button
 */
function offer(surface, button) {
  const template = /** @type {HTMLTemplateElement} */ (part(surface.root, "[data-save-menu]"));
  const menu = /** @type {HTMLDialogElement} */ (document.importNode(part(template.content, "dialog"), true));
  const holder = /** @type {HTMLElement} */ (button.closest("figure, .sv-editor"));
  menu.onclose = () => menu.remove();
  menu.onclick = async ({ target }) => {
    if (target === menu) menu.close();
    if (!(target instanceof HTMLButtonElement) || menu.ariaBusy) return;
    menu.ariaBusy = "true";
    try {
      await save(surface, holder, target.value, "grey" in target.dataset);
      menu.close();
    } catch (error) {
      menu.ariaBusy = null;
      part(menu, "p").hidden = false;
      throw error;
    }
  };
  surface.root.append(menu);
  menu.showModal();
  const { right, top, bottom } = button.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  const fitsBelow = bottom + height + 2 * EDGE < window.innerHeight;
  menu.style.left = `${Math.max(right - width, EDGE)}px`;
  menu.style.top = `${fitsBelow ? bottom + EDGE : Math.max(top - height - EDGE, EDGE)}px`;
}

/**
 * @param {Surface} surface
 * @param {HTMLElement} holder of the figure
 * @param {string} format
 * @param {boolean} isGrey
 */
async function save({ root, Plotly, theme, kit }, holder, format, isGrey) {
  const { colours } = kit.themes[theme];
  const plot = [...holder.querySelectorAll(".sv-plot")].find(({ clientWidth }) => clientWidth > 0);
  const figure = plot ? plotOnShow(plot, colours) : mapOnShow(part(holder, "table"), colours);
  figure.layout.paper_bgcolor = colours.paper;
  const { width, height } = figure.layout;
  const easel = new Easel(Plotly);
  const options = { zoom: 1, sharpness: PRINT_SCALE, prefix: `figure${Date.now().toString(36)}` };
  const svg = await easel
    .svg(isGrey ? inGreys(figure, colours, false) : figure, { width, height }, options)
    .finally(() => easel.remove());
  const pixels = { width: width * PRINT_SCALE, height: height * PRINT_SCALE };
  const name = ["svmviz", root.dataset.part, nameOf(holder, plot), isGrey && "grey"].filter(Boolean).join("-");
  handOver(`${name}.${format}`, format === "svg" ? svg : decoded(await asPng(svg, pixels)));
}

/**
 * @param {HTMLElement} holder
 * @param {Element | undefined} plot
 */
function nameOf(holder, plot) {
  if (holder.dataset.figure) return `figure-${Number(holder.dataset.figure) + 1}`;
  if (!plot) return "map";
  return plot.getAttribute("data-panel") ?? `plane-${[...(holder.parentElement?.children ?? [])].indexOf(holder)}`;
}
