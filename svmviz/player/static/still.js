/** The player with no controls, showing one picture at a time: what a GIF, MP4, PDF or PNG holds. */

import { ExportedPlayer } from "./exported.js";
import { Frames } from "./frames.js";

/** @typedef {{cursor: import("./cursor.js").Cursor, frames: object}} Picture with the frames that it needs */

export class StillPlayer extends ExportedPlayer {
  build() {
    super.build();
    this.panels.plane.crowds = null; // a PDF must be vector
    this.root.classList.add("sv-still");
    this.keyed = {};
  }

  /** @param {Picture} picture */
  show({ cursor, frames }) {
    this.frames = new Frames();
    this.frames.add(frames, cursor.frame);
    this.transport.cursor = cursor;
    this.draw(this.mustMeasure);
    this.mustMeasure = false;
  }

  draw(measure) {
    for (const row of this.refs.working.querySelectorAll("tr")) row.hidden = row.className = "";
    super.draw(measure);
    // A picture cannot scroll, so the table ends in dots rather than half a row.
    const table = this.refs.working.querySelector(".sv-numbers");
    const rows = [...(table?.querySelectorAll("tr") ?? [])];
    while (rows.length > 3 && table.scrollHeight > table.clientHeight) {
      rows.pop().hidden = true;
      rows.at(-1).className = "sv-more";
    }
  }
}
