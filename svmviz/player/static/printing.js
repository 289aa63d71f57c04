/** While the browser prints, a player is a handout: print.css lays it out, and it is drawn again in light colours. */

/** @typedef {Record<string, string>} Colours by role */

/**
 * Both calls come before the browser lays out anything, so what they draw at once is what is printed.
 * @param {(isPrinting: boolean) => void} changed
 * @param {AbortSignal} signal
 */
export function watchPrinting(changed, signal) {
  addEventListener("beforeprint", () => changed(true), { signal });
  addEventListener("afterprint", () => changed(false), { signal });
}

/**
 * A lesson's figures come from Python in one theme, and printing cannot wait for the other.
 * @param {any} stage
 * @param {Colours} from
 * @param {Colours} to
 */
function recoloured(stage, from, to) {
  // As `translucent` in figures/theme.py writes it.
  const rgba = (/** @type {string} */ hex) =>
    `rgba(${[1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16))},`;
  const swaps = new Map();
  for (const [role, colour] of Object.entries(from)) {
    if (colour.startsWith("#")) swaps.set(colour, to[role]).set(rgba(colour), rgba(to[role]));
  }
  /** @type {(value: any) => any} */
  const swapped = (value) => {
    if (typeof value === "string") return value.replace(/#\w{6}|rgba\((\d+,){3}/g, (old) => swaps.get(old) ?? old);
    if (Array.isArray(value)) return value.map(swapped);
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, swapped(each)]));
  };
  const { figures, plane, traces } = stage;
  return { ...stage, ...swapped({ figures, plane, traces }), theme: "light" };
}

/**
 * @param {any} surface
 * @returns {() => void} what puts it back on screen
 */
function putOnPaper(surface) {
  const { root, kit, stage, theme } = surface;
  const page = document.documentElement;
  const isPresenting = page.classList.contains("sv-presenting");
  const { light, dark } = kit.themes;
  const printed = stage.theme === "dark" ? recoloured(stage, dark.colours, light.colours) : stage;
  const scrolled = [...root.querySelectorAll(".sv-scroll, .sv-bench")].map((box) => [box, box.scrollTop]);

  page.classList.remove("sv-presenting");
  page.classList.add("sv-printing");
  root.classList.remove("sv-narrow");
  root.classList.add("sv-handout");
  surface.setTheme("light");
  Object.assign(surface, { stage: printed, fit: () => {} }); // paper has no window to fit
  surface.draw(true);

  return () => {
    page.classList.toggle("sv-presenting", isPresenting);
    page.classList.remove("sv-printing");
    root.classList.remove("sv-handout");
    delete surface.fit;
    if (surface.stage === printed) surface.stage = stage;
    else surface.link.request([]); // Python has answered meanwhile, perhaps for the light theme
    surface.setTheme(theme);
    surface.draw(true);
    for (const [box, top] of scrolled) box.scrollTop = top;
  };
}

/**
 * @param {any} surface
 * @param {AbortSignal} signal
 */
export function wirePrinting(surface, signal) {
  /** @type {(() => void) | null} */
  let putBack = null;
  watchPrinting((isPrinting) => {
    putBack?.();
    const isOnShow = surface.stage && surface.root.matches(":not(.sv-still, [inert])") && surface.root.offsetWidth > 0;
    putBack = isPrinting && isOnShow ? putOnPaper(surface) : null;
  }, signal);
}
