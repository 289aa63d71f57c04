/** The player in a notebook's iframe. hosts/notebook/loader.js carries its messages to the kernel. */

import { uploader } from "./choosing-files.js";

/** @import { Component } from "./component.js" */
/** @import { Request } from "./protocol.js" */
/** @typedef {{isEditable: boolean, mostBytes: number, language: string, waiting: string}} Setup */

const DESIGN = { width: 1000, height: 720 }; // px that the side-by-side layout needs
const NARROW = 640; // px below which the panels are stacked instead
const PIECE = 2 ** 20; // bytes of a file in one message. Jupyter hangs up on a large one
const PATIENCE = 3000; // ms without a reply before the user is told why

/** @param {object} message */
const post = (message) => parent.postMessage(message, "*");

/** @param {string} name */
const load = (name) => import(`svmviz/${name}.js`);

/** @param {boolean} isEditable */
async function playerClass(isEditable) {
  const [{ default: Player }, { scaleScreen }] = await Promise.all([load("player"), load("screen")]);
  return class extends Player {
    build() {
      super.build();
      this.root.classList.toggle("sv-exported", !isEditable);
      this.editor.locked = !isEditable;
    }

    /** @param {boolean} wanted */
    present(wanted) {
      super.present(wanted && isEditable);
    }

    /** The iframe's height follows the player's, so only its width can choose the layout. */
    fit() {
      if (document.fullscreenElement) return super.fit();
      const isNarrow = this.root.clientWidth < NARROW;
      this.root.classList.toggle("sv-narrow", isNarrow);
      if (isNarrow) this.refs.screen.removeAttribute("style");
      else scaleScreen(this.root, this.refs.screen, DESIGN);
    }
  };
}

/**
 * @param {HTMLElement} root
 * @param {Setup} setup
 * @returns {Promise<(message: any) => void>} what takes the loader's messages
 */
async function mount(root, { isEditable, mostBytes, language, waiting }) {
  const dock = document.createElement("div");
  dock.toggleAttribute("data-svmviz-dock", true);
  root.after(dock);
  document.documentElement.lang = language;
  const notice = Object.assign(document.createElement("p"), { className: "sv-waiting", role: "status" });
  notice.textContent = waiting;
  let timer = 0;

  /** @param {Request} request */
  const send = (request) => {
    post({ kind: "request", request: JSON.parse(JSON.stringify(request)) });
    timer ||= setTimeout(() => (document.fullscreenElement ?? document.body).append(notice), PATIENCE);
  };
  const upload = uploader(mostBytes, async (name, count, contents) => {
    const bytes = await contents;
    for (let start = 0; start < bytes.length; start += PIECE) {
      post({ kind: "piece", buffer: bytes.slice(start, start + PIECE).buffer });
    }
    post({ kind: "file", name, count });
    player.ask();
  });
  /** @type {Component} */
  const player = Reflect.construct(await playerClass(isEditable), [root, window.Plotly, send, { upload }]);
  const showHeight = () => {
    if (!document.fullscreenElement) post({ kind: "height", height: Math.ceil(document.body.offsetHeight) });
  };
  const resizes = new ResizeObserver(showHeight);
  let isShown = false;
  player.ask();

  return (message) => {
    if (message.kind === "changed") player.ask();
    if (message.kind === "theme") {
      document.documentElement.style.colorScheme = message.theme;
      player.setTheme(message.theme);
    }
    if (message.kind !== "reply") return;
    clearTimeout(timer);
    timer = 0;
    notice.remove();
    player.receive(JSON.parse(message.json));
    if (isShown) return;
    // The still picture stays until now. A browser tells an unseen iframe of no resizes.
    isShown = true;
    showHeight();
    resizes.observe(document.body);
  };
}

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {ReturnType<typeof mount> | undefined} */
  let mounted;
  addEventListener("message", async ({ source, data }) => {
    if (source !== parent) return;
    if (data.kind === "setup") mounted ??= mount(root, data.setup);
    else (await mounted)?.(data);
  });
  post({ kind: "ready" });
}
