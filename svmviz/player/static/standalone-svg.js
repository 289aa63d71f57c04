/** A drawn plot as an SVG that needs no style sheet, and that as a PNG. */

/** @import { Size } from "./easel.js" */

const XLINK = "http://www.w3.org/1999/xlink";
const UNSEEN = ".draglayer, .hoverlayer, .zoomlayer, .legendtoggle, .scrollbar, g:empty";
const OPAQUE = /rgba\((\d+),\s*(\d+),\s*(\d+),\s*1\)/g; // drawing programs do not all know rgba()

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes))
    element.setAttribute(name, String(value).replace(OPAQUE, "rgb($1,$2,$3)"));
  return element;
}

/**
 * @param {any} plot an element that Plotly has drawn
 * @param {Size} size
 * @param {number} zoom
 * @param {string} prefix for its ids
 */
export function standaloneSvg(plot, { width, height }, zoom, prefix) {
  const { paper_bgcolor: paper, scene } = plot._fullLayout;
  const [outerWidth, outerHeight] = [width, height].map((side) => Number((side * zoom).toFixed(2)));
  const svg = shape("svg", { width: outerWidth, height: outerHeight, viewBox: `0 0 ${width} ${height}` });
  svg.append(shape("rect", { width, height, fill: paper }));
  if (scene) svg.append(sceneImage(plot._fullLayout));
  for (const layer of plot.querySelectorAll(".main-svg > *")) svg.append(layer.cloneNode(true));
  for (const text of svg.querySelectorAll("text")) settle(text, paper);
  while (svg.querySelector(UNSEEN)) for (const unseen of svg.querySelectorAll(UNSEEN)) unseen.remove();
  prefixLinks(svg);
  rename(svg, prefix);
  return new XMLSerializer().serializeToString(svg);
}

/** @param {any} layout as Plotly has worked it out */
function sceneImage({ scene, _size: { l, t, w, h } }) {
  const image = shape("image", { x: l, y: t, width: w, height: h, preserveAspectRatio: "none" });
  image.setAttributeNS(XLINK, "xlink:href", scene._scene.toImage("png"));
  return image;
}

/**
 * Says in plain SVG what only a browser would understand: a label's move, and its halo.
 * @param {SVGTextElement} text
 * @param {string} paper
 */
function settle(text, paper) {
  const { style } = text;
  if (style.visibility === "hidden" || style.display === "none" || !text.textContent) return text.remove();
  if (style.transform) text.setAttribute("transform", style.transform.replaceAll("px", ""));
  const hasHalo = style.textShadow && style.textShadow !== "none";
  style.transform = style.textShadow = "";
  for (const name of ["data-unformatted", "data-math", "data-notex"]) text.removeAttribute(name);
  if (!hasHalo) return;
  const halo = /** @type {SVGTextElement} */ (text.cloneNode(true));
  Object.assign(halo.style, { fill: paper, stroke: paper, strokeWidth: "2.5px", strokeLinejoin: "round" });
  halo.setAttribute("aria-hidden", "true");
  text.before(halo);
}

/**
 * Plotly's link to a map's picture has no prefix. XML would make one up, which HTML does not know.
 * @param {Element} svg
 */
function prefixLinks(svg) {
  for (const image of svg.querySelectorAll("image")) {
    const link = image.getAttributeNS(XLINK, "href") ?? "";
    image.removeAttributeNS(XLINK, "href");
    image.setAttributeNS(XLINK, "xlink:href", link);
  }
}

/**
 * Several figures may be put in one page, where an id has to be unique.
 * @param {Element} svg
 * @param {string} prefix
 */
function rename(svg, prefix) {
  const names = new Map([...svg.querySelectorAll("[id]")].map(({ id }, index) => [id, `${prefix}-${index}`]));
  for (const element of svg.querySelectorAll("[id]")) element.id = names.get(element.id) ?? "";
  for (const element of svg.querySelectorAll('[clip-path], [style*="url("]')) {
    for (const attribute of element.attributes) {
      attribute.value = attribute.value.replace(/url\([^#]*#([^"')]+)["']?\)/g, (_, id) => `url(#${names.get(id)})`);
    }
  }
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function dataAddress(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(blob);
  });
}

/** @type {string[] | undefined} */
let typefaces;

/** The page's own text face, as CSS that holds its files. A picture cannot use the fonts of its page. */
function embeddedTypefaces() {
  const sheets = [...document.styleSheets].filter(({ href }) => !href || href.startsWith(`${location.origin}/`));
  const faces = sheets.flatMap((sheet) =>
    [...sheet.cssRules].filter(
      (rule) => rule instanceof CSSFontFaceRule && /font-family: "?Source Sans"?;/.test(rule.cssText),
    ),
  );
  return Promise.all(
    faces.map(async ({ cssText, parentStyleSheet }) => {
      const address = cssText.match(/url\("?([^")]+)/)?.[1] ?? "";
      if (address.startsWith("data:")) return cssText;
      const file = await fetch(new URL(address, parentStyleSheet?.href ?? document.baseURI));
      return cssText.replace(address, await dataAddress(await file.blob()));
    }),
  );
}

/**
 * @param {string} svg
 * @param {Size} pixels
 * @returns {Promise<string>} in base64
 */
export async function asPng(svg, { width, height }) {
  typefaces ??= await embeddedTypefaces();
  const faces = typefaces.filter((face) => svg.includes(face.includes("font-style: italic") ? "italic" : "<text"));
  const image = new Image();
  const whole = svg.replace(">", () => ` preserveAspectRatio="none"><style>${faces.join("")}</style>`);
  image.src = await dataAddress(new Blob([whole], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  // On the processor, since the pixels are read straight back.
  canvas.getContext("2d", { alpha: false, willReadFrequently: true })?.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL().split(",")[1];
}
