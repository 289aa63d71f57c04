/** Runs Python. The first message says where its files are, and each later one is a call of tab.py. */

/** @import { Files, FromWorker } from "./site.js" */

const PACKAGES = "/lib/python3.14/site-packages";

/** @param {FromWorker} news */
const tell = (news) => postMessage(news);

/** @param {unknown} error */
const fail = (error) => tell({ error: String(error) });

self.onunhandledrejection = (event) => {
  event.preventDefault();
  fail(event.reason);
};

// Pyodide would wait for ever if this failed, as it does where a host gives .wasm another type.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (source, imports) => {
  try {
    const response = await source;
    const headers = { "content-type": "application/wasm" };
    const isTyped = response.headers.get("content-type") === headers["content-type"];
    return await instantiateStreaming(isTyped ? response : new Response(response.body, { headers }), imports);
  } catch (error) {
    fail(error);
    throw error;
  }
};

/**
 * building/bundles.py describes the format.
 * @param {string} address
 * @returns {Promise<[string, Uint8Array][]>}
 */
async function filesOf(address) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${response.status} ${address}`);
  const bytes = new Uint8Array(
    await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
  );
  let end = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return sizes.map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

/** @param {Files} files */
async function start({ runtime, bundles, bundlesForFiles }) {
  const downloads = Promise.all(bundles.map(filesOf));
  const booting = import(`${runtime}pyodide.js`).then(({ loadPyodide }) =>
    loadPyodide({
      indexURL: runtime,
      lockFileURL: `${runtime}pyodide-lock.json`,
      createPyodideModule: async (/** @type {unknown} */ settings) =>
        (await import(`${runtime}pyodide.asm.js`)).default(settings),
    }),
  );
  const [pyodide, downloaded] = await Promise.all([booting, downloads]);
  /** @param {[string, Uint8Array][][]} contents */
  const install = (contents) => {
    for (const [path, bytes] of contents.flat()) {
      pyodide.FS.mkdirTree(`${PACKAGES}/${path}`.replace(/\/[^/]*$/, ""));
      pyodide.FS.writeFile(`${PACKAGES}/${path}`, bytes, { canOwn: true });
    }
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  };
  install(downloaded);
  const tab = pyodide.runPython("from svmviz.hosts.browser.tab import Tab; Tab()");

  let readsFiles = false;
  self.onmessage = async ({ data: { message, bytes } }) => {
    try {
      if (bytes && !readsFiles) {
        install(await Promise.all(bundlesForFiles.map(filesOf)));
        readsFiles = true;
      }
      const answer = bytes ? tab.call(message, bytes) : tab.call(message);
      tell({ answer: new TextDecoder().decode(answer.toJs()) });
      answer.destroy();
    } catch (error) {
      fail(error);
    }
  };
  tell({ answer: "null" });
}

self.onmessage = ({ data }) => start(data).catch(fail);
