/** A page of text draws nothing, but its address holds the scene like any other's. */

import { Keeper } from "./keeper.js";
import { Link } from "./link.js";

export default class TextPage {
  /**
   * @param {HTMLElement} root
   * @param {any} Plotly
   * @param {(request: object) => void} send
   */
  constructor(root, Plotly, send) {
    this.keeper = new Keeper();
    this.keeper.moveTo({});
    this.keeper.presenting = false; // it would hide the menu, and there is no button to undo that
    this.link = new Link(send, () => this.keeper.holdings());
  }

  setTheme() {}

  /** @param {object} reply */
  receive(reply) {
    this.link.receive(reply);
    if (!this.keeper.admits(reply.keep)) this.link.request([]);
  }

  destroy() {
    this.keeper.close();
    this.link.close();
  }
}
