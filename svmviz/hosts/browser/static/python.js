/** The page's end of the worker. Calls wait in a queue, so none is lost while Python starts. */

import { addressOf, CONFIG } from "./config.js";

/** @import { FromWorker } from "./site.js" */

/**
 * @typedef {object} Call
 * @property {string} name a method of Tab, in tab.py
 * @property {object} details its arguments
 * @property {Promise<Uint8Array>} [bytes]
 * @property {(answer: any) => void} [answered]
 */

class Python extends EventTarget {
  /** @type {"starting" | "ready" | "unsupported" | "unreachable" | "crashed"} */
  state = "starting";
  /** @type {Call[]} */
  #queue = [];
  /** @type {Call | null} */
  #underWay = null;
  /** @type {Worker | undefined} */
  #worker;
  #hasStarted = false;

  /** Does nothing if it has been started already. */
  start() {
    if (!this.#hasStarted) this.restart();
  }

  restart() {
    this.#hasStarted = true;
    this.#worker?.terminate();
    this.#underWay = null;
    if (this.state === "crashed") this.#queue = [];
    if (typeof WebAssembly !== "object") return this.#become("unsupported");
    this.#become("starting");
    const { runtime, bundles, bundlesForFiles } = CONFIG.files;
    try {
      const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      this.#worker = worker;
      worker.onmessage = ({ data }) => this.#hear(data);
      worker.onerror = () => this.#hear({ error: "worker.js" });
      worker.postMessage({
        runtime: addressOf(runtime),
        bundles: bundles.map(addressOf),
        bundlesForFiles: bundlesForFiles.map(addressOf),
      });
    } catch {
      this.#become("unsupported"); // as in a sandboxed frame
    }
  }

  /**
   * A request replaces one that is still waiting, since it repeats all of that one's edits.
   * @param {Call} call
   */
  call(call) {
    if (call.name === "respond" && this.#queue.at(-1)?.name === "respond") this.#queue.pop();
    this.#queue.push(call);
    this.#next();
  }

  async #next() {
    const call = this.state === "ready" && !this.#underWay && this.#queue.shift();
    if (!call) return;
    this.#underWay = call;
    const message = JSON.stringify([call.name, call.details]);
    this.#worker?.postMessage({ message, bytes: call.bytes && (await call.bytes) });
  }

  /** @param {FromWorker} news */
  #hear({ answer = "null", error }) {
    if (error) {
      console.error(error);
      this.#worker?.terminate();
      if (this.state === "ready") this.#become("crashed");
      // The first also comes of a browser whose WebAssembly is too old for Pyodide.
      else if (this.state === "starting")
        this.#become(/^(Compile|Link)Error.*(opcode|type|section|import)/i.test(error) ? "unsupported" : "unreachable");
      return;
    }
    const call = this.#underWay;
    this.#underWay = null;
    if (this.state === "starting") this.#become("ready");
    this.#next();
    call?.answered?.(JSON.parse(answer));
  }

  /** @param {Python["state"]} state */
  #become(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

export const python = new Python();
