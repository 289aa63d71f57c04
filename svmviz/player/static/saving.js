/** Hands the visitor a file. */

/** @import { Download } from "./protocol.js" */

export const PRINT_SCALE = 3;
const KEPT_FOR = 60_000; // ms, in which the browser reads the file

/** @param {string} base64 */
export const decoded = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/**
 * @param {Download} download
 * @returns {Promise<BlobPart>}
 */
async function contents({ name, text, figure }) {
  if (!figure) return text;
  const isVector = name.endsWith(".svg");
  const { width, height } = /** @type {{width: number, height: number}} */ (figure.layout);
  const options = { width, height, format: isVector ? "svg" : "png", scale: isVector ? 1 : PRINT_SCALE };
  const data = await window.Plotly.toImage(figure, { ...options, imageDataOnly: true });
  return isVector ? data : decoded(data);
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function handOver(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}

/** @param {Download} download */
export async function save(download) {
  handOver(download.name, await contents(download));
}
