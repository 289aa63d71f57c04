/**
 * One view of a widget. This file is saved with the notebook, so it holds little: it gets the
 * player's page from the kernel, shows that in an iframe, and passes messages between the two.
 * The iframe keeps the keys and styles of each player apart from the notebook's, and each other's.
 */

/**
 * @typedef {object} Model anywidget's
 * @property {(name: string) => string} get
 * @property {(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: (message: any, buffers: DataView<ArrayBuffer>[]) => void) => void} on
 * @property {(event: string, listener: (message: any, buffers: DataView<ArrayBuffer>[]) => void) => void} off
 */

const PATIENCE = 5000; // ms to wait for the page that another view has asked for

const shared = /** @type {{svmvizPages?: Map<string, Promise<string>>}} */ (globalThis);
shared.svmvizPages ??= new Map();
const pages = shared.svmvizPages;

/**
 * Notebooks name their themes in different ways, but each paints a background.
 * @param {Element} element
 */
function themeBehind(element) {
  for (let node = /** @type {Node | null} */ (element); node; ) {
    const colour = node instanceof Element ? getComputedStyle(node).backgroundColor : "";
    const [red, green, blue, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [0, 0, 0, 0];
    const white = colour.startsWith("rgb") ? 255 : 1;
    if (alpha > 0.5) return (colour.startsWith("ok") ? red : (red + green + blue) / 3) < white / 2 ? "dark" : "light";
    node = node instanceof ShadowRoot ? node.host : node.parentNode;
  }
  return "light";
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const view = Math.random().toString(36).slice(2);
  const listeners = new AbortController();
  const { signal } = listeners;
  const still = Object.assign(new Image(), { alt: "", style: "width: 760px; max-width: 100%" });
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "allow-scripts allow-downloads allow-forms");
  frame.allow = "fullscreen *";
  frame.style.cssText = "display: block; width: 100%; max-width: 1280px; height: 0; border: 0";
  // The picture that is an output of its own.
  const hiding = document.createElement("style");
  hiding.textContent = `.${model.get("_still_class")} { display: none !important; }`;
  /** @type {object} */
  let setup;
  /** @type {(page: Promise<string>) => void} */
  let takePage;

  /**
   * @param {object} message
   * @param {ArrayBuffer[]} buffers
   */
  function toKernel(message, buffers = []) {
    try {
      model.send({ ...message, view }, undefined, buffers);
    } catch {
      // The kernel has gone. The player says so when no reply comes.
    }
  }

  /** @param {object} message */
  const toFrame = (message) => frame.contentWindow?.postMessage(message, "*");
  const showTheme = () => {
    // An iframe is transparent only if it has its page's colour scheme.
    frame.style.colorScheme = themeBehind(el);
    toFrame({ kind: "theme", theme: frame.style.colorScheme });
  };

  /**
   * Fetched once for the whole tab, unless the view that asked for it never gets it.
   * @param {string} digest
   * @returns {Promise<string>}
   */
  async function pageNamed(digest) {
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
    const held = pages.has(digest) && (await Promise.race([pages.get(digest), late]));
    if (typeof held === "string") return held;
    const own = new Promise((resolve) => {
      takePage = resolve;
    });
    pages.set(digest, own);
    toKernel({ kind: "page" });
    return own;
  }

  /** @type {Parameters<Model["on"]>[1]} */
  async function fromKernel(message, buffers) {
    if (message.kind === "changed" && message.by !== view) toFrame(message);
    if (message.view !== view) return;
    if (message.kind === "reply") toFrame({ kind: "reply", json: new TextDecoder().decode(buffers[0]) });
    if (message.kind === "page") {
      takePage(new Response(new Blob([buffers[0]]).stream().pipeThrough(new DecompressionStream("gzip"))).text());
    }
    if (message.kind === "hello") {
      setup = message.setup;
      frame.title = message.setup.title;
      frame.srcdoc = await pageNamed(message.page);
      el.append(frame);
    }
  }

  /** @param {MessageEvent} event */
  function fromFrame({ source, data }) {
    if (!source || source !== frame.contentWindow) return;
    const { buffer, ...message } = data;
    if (message.kind === "ready") {
      // Again whenever the notebook moves the cell, since that loads the iframe afresh.
      toFrame({ kind: "setup", setup });
      showTheme();
    } else if (message.kind === "height") {
      frame.style.height = `${message.height}px`;
      still.remove();
      if (!hiding.parentNode) el.append(hiding);
    } else toKernel(message, buffer ? [buffer] : []);
  }

  if (model.get("_still")) el.append(Object.assign(still, { src: model.get("_still") }));
  const themes = new MutationObserver(showTheme);
  for (const element of [document.documentElement, document.body]) themes.observe(element, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showTheme, { signal });
  addEventListener("message", fromFrame, { signal });
  model.on("msg:custom", fromKernel);
  toKernel({ kind: "hello" });

  return () => {
    listeners.abort();
    themes.disconnect();
    model.off("msg:custom", fromKernel);
    frame.remove();
    hiding.remove();
    toKernel({ kind: "closed" });
  };
}

export default { render };
