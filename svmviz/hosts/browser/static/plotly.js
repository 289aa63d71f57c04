/** Loads Plotly, which the pages without a figure do without. */

import { addressOf, CONFIG } from "./config.js";

/** Has no functions until Plotly has loaded. */
export const Plotly = /** @type {Partial<Window["Plotly"]>} */ (
  new Proxy({}, { get: (_, name) => Reflect.get(window.Plotly ?? {}, name) })
);

/** @type {Promise<unknown> | undefined} */
let loading;

/** Waits until it has loaded, or has failed to. */
export function loadPlotly() {
  loading ??= new Promise((done) => {
    // A page with a player has begun to load it.
    const script = document.getElementById("plotly") ?? document.createElement("script");
    if (window.Plotly || "failed" in script.dataset) return done(null);
    script.onload = done;
    script.onerror = () => done(document.documentElement.toggleAttribute("data-broken", true));
    if (!script.isConnected) document.head.append(Object.assign(script, { src: addressOf(CONFIG.plotly) }));
  });
  return loading;
}
