/**
 * Carries the requests of a lecture's stops, one at a time, since a host keeps only the latest.
 * Those of the stop that is wanted on screen go first.
 */

/** @import { Request } from "./protocol.js" */

const LOST_AFTER = 3000; // ms, a little before a connection asks again

export class StopRequests {
  /** @type {Map<string, Request>} by the stop's id */
  #waiting = new Map();
  /** @type {{stop: string, id: unknown, at: number} | null} */
  #underWay = null;
  #send;
  urgent = "";

  /** @param {(request: Request) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {string} stop
   * @param {Request} request
   */
  add(stop, request) {
    this.#waiting.set(stop, request);
    const busy = this.#underWay;
    if (busy && (busy.stop === stop || performance.now() - busy.at > LOST_AFTER)) this.#underWay = null;
    this.sendNext();
  }

  /** @param {string | null} id of the request */
  answered(id) {
    if (this.#underWay?.id === id) this.#underWay = null;
  }

  /** @param {string} stop */
  forget(stop) {
    this.#waiting.delete(stop);
  }

  sendNext() {
    const stop = this.#waiting.has(this.urgent) ? this.urgent : [...this.#waiting.keys()][0];
    const request = this.#waiting.get(stop);
    if (this.#underWay || !request) return;
    this.#waiting.delete(stop);
    this.#underWay = { stop, id: request.id, at: performance.now() };
    this.#send(request);
  }
}
