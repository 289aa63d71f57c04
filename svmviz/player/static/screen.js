/** Fits the player to its window, and gives it the page's theme. */

const DESIGN = { width: 1000, height: 720 }; // px that the side-by-side layout needs
const LARGE_TYPE = { width: 940, height: 550 }; // the same without the controls
const NARROW = 700; // px below which the panels are stacked instead

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} screen
 * @param {boolean} [isPresenting]
 */
export function fitScreen(root, screen, isPresenting = false) {
  const narrow = root.clientWidth < NARROW || isUpright();
  root.classList.toggle("sv-narrow", narrow);
  if (narrow) screen.removeAttribute("style");
  else scaleScreen(root, screen, isPresenting ? LARGE_TYPE : DESIGN);
}

export const isUpright = () => window.innerHeight > 1.15 * window.innerWidth;

/**
 * Scales the whole screen, so that type, lines and markers grow together on a projector.
 * @param {HTMLElement} root
 * @param {HTMLElement} screen
 * @param {{width: number, height: number}} design the least room that its layout needs, in px
 */
export function scaleScreen(root, screen, design) {
  const [width, height] = [root.clientWidth - screen.offsetLeft, root.clientHeight];
  const fits = Math.min(width / design.width, height / design.height);
  const scale = fits >= 1 && fits < 1.08 ? 1 : fits; // lines are sharpest unscaled
  screen.style.width = `${width / scale}px`;
  screen.style.height = `${height / scale}px`;
  screen.style.transform = scale === 1 ? "" : `scale(${scale})`;
}

/**
 * @param {HTMLElement} root
 * @param {string} name "light" or "dark"
 * @param {Record<string, string>} colours
 */
export function paintTheme(root, name, colours) {
  root.style.colorScheme = name;
  for (const [role, colour] of Object.entries(colours)) root.style.setProperty(`--sv-${role}`, colour);
}

/** @param {HTMLElement} root */
export function toggleFullScreen(root) {
  if (document.fullscreenElement) document.exitFullscreen();
  else root.requestFullscreen();
}

/**
 * Shrinks the working until no formula is cut off.
 * @param {HTMLElement} content the only child of the box that it must fit
 */
export function shrinkToFit(content) {
  const box = content.parentElement;
  const overflows = () => content.scrollHeight > box.clientHeight || content.scrollWidth > box.clientWidth;
  content.style.fontSize = "";
  for (let percent = 92; percent >= 60 && overflows(); percent -= 8) content.style.fontSize = `${percent}%`;
}
