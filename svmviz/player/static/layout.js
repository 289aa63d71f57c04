/** Which of the Lab's layouts is on show. It opens on a summary, and the working stays once the user has stepped. */

import { wireShowing } from "./showing.js";

/** @typedef {{mode: string, steps?: number, hasMachines?: boolean}} Stage */

export class Layout {
  #refs;
  #choices;
  #needsWorking;

  /**
   * @param {Record<string, HTMLElement>} refs
   * @param {import("./storage.js").Choices} choices
   * @param {() => boolean} needsWorking whether the summary is ruled out just now
   * @param {() => void} changed
   */
  constructor(refs, choices, needsWorking, changed) {
    this.#choices = choices;
    this.#refs = refs;
    this.#needsWorking = needsWorking;
    wireShowing(refs.screen);
    for (const button of [refs.showWorking, refs.hideWorking]) {
      button.onclick = () => {
        choices.set("working", String(button === refs.showWorking));
        changed();
      };
    }
  }

  get showsWorking() {
    return this.#choices.get("working") === "true" || this.#needsWorking();
  }

  /**
   * @param {string} view what the story tells: none, summary, step, end or choice
   * @param {Stage} stage
   * @param {number} [frame] on show
   * @returns {boolean} whether the panels have changed their places
   */
  arrange(view, { mode, steps = 0, hasMachines }, frame = Number.POSITIVE_INFINITY) {
    const { screen, hideWorking, watch } = this.#refs;
    const isUnderWay = view === "choice" || frame <= steps;
    if (mode === "train" && isUnderWay && !hasMachines) this.#choices.set("working", "true");
    hideWorking.toggleAttribute("hidden", view !== "end" || isUnderWay || this.#needsWorking());
    watch.toggleAttribute("hidden", steps === 0);
    const inTrain = hasMachines ? "machines" : this.showsWorking ? "working" : "summary";
    const wanted = { view, mode, layout: mode === "train" ? inTrain : mode };
    const hasChanged = Object.entries(wanted).some(([name, value]) => screen.dataset[name] !== value);
    if (hasChanged) Object.assign(screen.dataset, wanted);
    return hasChanged;
  }
}
