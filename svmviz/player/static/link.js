/** The player's end of the conversation with Python. The protocol is in docs/architecture.md. */

/** @typedef {{kind: string, seq?: number, [detail: string]: any}} Edit */

const RESEND_AFTER = 4000; // ms without an answer

export class Link {
  /**
   * @param {(request: object) => void} send
   * @param {() => object} holdings what the player has, so that Python need not send it again
   */
  constructor(send, holdings) {
    this.send = send;
    this.holdings = holdings;
    /** @type {Edit[]} sent, but not yet acknowledged */
    this.pending = [];
    this.seq = 0;
    this.awaited = null;
    this.timer = 0;
  }

  /** @param {Edit} edit */
  edit(edit) {
    this.pending.push({ ...edit, seq: ++this.seq });
    this.request([]);
  }

  /**
   * Streamlit may merge requests, so each one repeats every edit that is still pending.
   * @param {number[]} frames most urgent first
   */
  request(frames) {
    this.awaited = `${Date.now()} ${Math.random()}`;
    this.send({ id: this.awaited, edits: this.pending, frames, ...this.holdings() });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.request(frames), RESEND_AFTER);
  }

  /** @param {{id: string, ack: number}} reply */
  receive({ id, ack }) {
    this.pending = this.pending.filter((edit) => edit.seq > ack);
    this.seq = Math.max(this.seq, ack);
    if (id === this.awaited) this.close();
  }

  get isWaiting() {
    return this.awaited !== null;
  }

  close() {
    this.awaited = null;
    clearTimeout(this.timer);
  }
}
