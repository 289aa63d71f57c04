/** The player's end of the conversation with Python. The messages are in player/protocol.py. */

/** @import { Edit, Reply, Request, Value } from "./protocol.js" */

const RESEND_AFTER = 4000; // ms without an answer

export class Connection {
  /** @type {(Edit & {seq: number})[]} sent, but not yet acknowledged */
  pending = [];
  /** @type {Map<string, {value: Value, continues: boolean}>} controls' values that wait their turn */
  #unsent = new Map();
  #seq = 0;
  /** @type {string | null} */
  #awaited = null;
  #timer = 0;
  #send;
  #holdings;

  /**
   * @param {(request: Request) => void} send
   * @param {() => Request} holdings what the player has, so that Python need not send it again
   * @param {() => void} changed called when a control has a new value to show
   */
  constructor(send, holdings, changed = () => {}) {
    this.#send = send;
    this.#holdings = holdings;
    this.changed = changed;
  }

  /** @param {Edit} edit */
  edit(edit) {
    this.#queueValues();
    this.pending.push({ ...edit, seq: ++this.#seq });
    this.request([]);
  }

  /** Sends all that the user has done, even the values that were waiting their turn. */
  flush() {
    this.#queueValues();
    this.request([]);
  }

  /**
   * A control's values go as fast as Python can answer, and no faster: only the latest waits.
   * @param {string} name
   * @param {Value} value
   * @param {boolean} continues whether it is part of a drag that has already changed the value
   */
  set(name, value, continues = false) {
    this.#unsent.set(name, { value, continues: this.#unsent.get(name)?.continues ?? continues });
    this.#sendValuesIfIdle();
    this.changed();
  }

  /**
   * The user's own value until Python has heard of it, and Python's from then on.
   * @template T
   * @param {string} name
   * @param {T} confirmed
   * @returns {Value | T}
   */
  current(name, confirmed) {
    const sent = this.pending.findLast((edit) => edit.kind === "set" && edit.name === name);
    return this.#unsent.get(name)?.value ?? (sent?.kind === "set" ? sent.value : confirmed);
  }

  /**
   * A host may merge requests, so each one repeats every edit that is still pending.
   * @param {number[]} frames most urgent first
   */
  request(frames) {
    this.#awaited = `${Date.now()} ${Math.random()}`;
    const edits = this.pending.map(({ seq, ...edit }) => ({ seq, edit }));
    this.#send({ id: this.#awaited, edits, frames, ...this.#holdings() });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.request(frames), RESEND_AFTER);
  }

  /** @param {Reply} reply */
  receive({ id, ack }) {
    this.pending = this.pending.filter((edit) => edit.seq > ack);
    this.#seq = Math.max(this.#seq, ack);
    if (id === this.#awaited) this.close();
    // Later, so that the request can say what this reply has brought.
    queueMicrotask(() => this.#sendValuesIfIdle());
  }

  get isWaiting() {
    return this.#awaited !== null;
  }

  /** Whether Python has heard of all that the user did. */
  get isSettled() {
    return this.pending.length === 0 && this.#unsent.size === 0;
  }

  close() {
    this.#awaited = null;
    clearTimeout(this.#timer);
  }

  #sendValuesIfIdle() {
    if (this.pending.length === 0 && this.#unsent.size > 0) this.flush();
  }

  #queueValues() {
    for (const [name, change] of this.#unsent) this.pending.push({ kind: "set", name, ...change, seq: ++this.#seq });
    this.#unsent.clear();
  }
}
