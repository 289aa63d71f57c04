/** The page that the export's browser photographs. Python hands it one picture at a time. */

import { learnTemplates } from "./markup.js";
import { StillPlayer } from "./still.js";

/** @param {HTMLElement} root */
export function start(root) {
  const player = new StillPlayer(root, window.Plotly, () => {});
  const pages = [];
  window.studio = {
    /** @param {string} reply */
    async open(reply) {
      await Promise.all([...document.fonts].map((font) => font.load()));
      player.receive(JSON.parse(reply));
    },

    /** @param {string} contents a picture and its templates, as JSON */
    show(contents) {
      const { templates, ...picture } = JSON.parse(contents);
      learnTemplates(templates);
      player.show(picture);
    },

    keepPage: () => void pages.push(root.cloneNode(true)),

    /** Printed as one document, the pages share their fonts. */
    layOutPages() {
      player.destroy();
      root.replaceWith(...pages);
    },
  };
}
