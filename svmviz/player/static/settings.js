/** Values that the learner sets on a lesson, sent as fast as Python can answer and no faster. */

export class Settings {
  /**
   * @param {import("./link.js").Link} link
   * @param {() => void} changed
   */
  constructor(link, changed) {
    this.link = link;
    this.changed = changed;
    /** @type {Map<string, any>} the latest values, waiting for their turn */
    this.unsent = new Map();
  }

  /**
   * @param {string} name
   * @param {any} value
   */
  set(name, value) {
    this.unsent.set(name, value);
    if (this.link.pending.length === 0) this.flush();
    this.changed();
  }

  flush() {
    for (const [name, value] of this.unsent) this.link.edit({ kind: "set", name, value });
    this.unsent.clear();
  }

  /** @param {import("./link.js").Edit} edit something that must come after the values set so far */
  send(edit) {
    this.flush();
    this.link.edit(edit);
    this.changed();
  }

  /**
   * The learner's own value until Python has heard of it, and Python's from then on.
   * @param {string} name
   * @param {any} confirmed
   */
  current(name, confirmed) {
    const sent = this.link.pending.findLast((edit) => edit.kind === "set" && edit.name === name);
    return this.unsent.get(name) ?? sent?.value ?? confirmed;
  }
}
