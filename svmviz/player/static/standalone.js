/** The player of an HTML export. Its frames are in the page, in compressed reels that it opens as it needs them. */

import { at } from "./cursor.js";
import { ExportedPlayer } from "./exported.js";
import { learnTemplates } from "./markup.js";
import { fitScreen, isUpright } from "./screen.js";

/** @param {Element} element holds JSON, gzipped and in base64 */
async function unpacked(element) {
  const bytes = Uint8Array.from(atob(element.textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

class StandalonePlayer extends ExportedPlayer {
  reels = [...document.querySelectorAll("[data-reel]")];
  opening = new Set();

  accept(reply, isNews) {
    super.accept(reply, isNews);
    const { transport, stage } = this;
    const { speed, by } = stage.look;
    const list = transport.refs.speed;
    if (speed && ![...list.options].some(({ value }) => Number(value) === speed)) {
      list.add(new Option(stage.look.speedLabel, speed), 0);
    }
    transport.kept = stage.kept;
    transport.resume({ cursor: at(stage.kept[0], stage.steps), speed: speed ?? list.value, unit: by });
    this.fetch();
  }

  /** Opens the reel with the frame on show, and those on either side of it. */
  fetch() {
    const { frames, transport, reels, opening } = this;
    const current = reels.findLastIndex((reel) => Number(reel.dataset.reel) <= transport.cursor.frame);
    for (const reel of [reels[current], reels[current + 1], reels[current - 1]]) {
      if (!reel || opening.has(reel) || frames.missing(JSON.parse(reel.dataset.frames)).length === 0) continue;
      opening.add(reel);
      unpacked(reel).then((contents) => {
        opening.delete(reel);
        learnTemplates(contents.templates);
        frames.add(contents.frames, transport.cursor.frame);
        this.redraw();
      });
    }
  }

  /** A small frame in a slide shows the whole screen. Only an upright phone stacks the panels. */
  fit() {
    const isStacked = isUpright() && !this.stage.look.layout.startsWith("plane");
    this.root.classList.toggle("sv-narrow", isStacked);
    if (isStacked) fitScreen(this.root, this.refs.screen);
    else super.fit();
  }
}

/** @param {HTMLElement} root */
export async function start(root) {
  const player = new StandalonePlayer(root, window.Plotly, () => {});
  player.receive(await unpacked(document.querySelector("[data-reply]")));
}
