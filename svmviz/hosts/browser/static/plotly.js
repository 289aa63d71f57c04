/** Loads Plotly, which the pages without a figure do without. */

import { addressOf, CONFIG } from "./config.js";

/** @type {Promise<void> | undefined} */
let loading;

export function plotly() {
  loading ??= new Promise((onload) => {
    // A page with a player has begun to load it.
    const script = document.getElementById("plotly") ?? document.createElement("script");
    if (window.Plotly) return onload();
    script.onload = () => onload();
    script.onerror = () => document.documentElement.toggleAttribute("data-broken", true);
    if (!script.isConnected) document.head.append(Object.assign(script, { src: addressOf(CONFIG.plotly) }));
  });
  return loading;
}
