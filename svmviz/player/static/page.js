/** For a page that has no player. It keeps the address and the snapshot, and may draw the settings. */

import { Address } from "./address.js";
import { Connection } from "./connection.js";
import { Dialogs } from "./dialog.js";
import { SettingsPanel } from "./settings-panel.js";
import { admit, snapshotHoldings } from "./snapshot.js";

/** @import { Reply, Request } from "./protocol.js" */

export default class Page {
  #address = new Address();
  #connection;
  #settings;
  #dialogs;

  /**
   * @param {HTMLElement} root
   * @param {unknown} _Plotly
   * @param {(request: Request) => void} send
   */
  constructor(root, _Plotly, send) {
    this.#address.moveTo({});
    this.#address.presenting = false; // it would hide the menu, and there is no button to undo that
    const holdings = () => ({ ...snapshotHoldings(), settings: this.#settings.stamp });
    /** @type {Connection} */
    const connection = new Connection(send, holdings, () => this.#settings.show());
    this.#connection = connection;
    this.#settings = new SettingsPanel(root, connection, {});
    this.#dialogs = new Dialogs(connection, {});
  }

  ask() {
    this.#connection.flush();
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.#settings.setTheme(theme);
    this.#dialogs.setTheme(theme);
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#connection.receive(reply);
    if (reply.saved && admit(reply.saved)) {
      this.#address.show(reply.saved.query);
      this.#settings.show(reply.settings);
      this.#dialogs.receive(reply);
    } else {
      this.#connection.request([]);
    }
  }

  destroy() {
    this.#address.close();
    this.#connection.close();
    this.#settings.close();
    this.#dialogs.close();
  }
}
