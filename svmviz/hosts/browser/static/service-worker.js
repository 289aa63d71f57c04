/**
 * Keeps the whole site, so that it works offline. `KEPT` is put in front by building/site.py.
 * Pages come from the network when it answers, so a rebuilt site shows at once. Every other file
 * has a digest in its folder's name, and never changes.
 */

/** @type {{version: string, pages: string[], files: string[]}} */
const { version, pages, files } = KEPT;
const worker = /** @type {import("./site.js").ServiceWorkerScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const OURS = `svmviz ${scope} `; // another site may share this origin
const PATIENCE = 3000; // ms for a page, before the kept one is shown

async function keepAll() {
  const cache = await caches.open(OURS + version);
  const keepFile = async (/** @type {string} */ path) => {
    const held = await caches.match(scope + path);
    await (held ? cache.put(scope + path, held) : cache.add(scope + path));
  };
  const keepPage = async (/** @type {string} */ path) => {
    const response = await fetch(`${scope}${path}index.html`, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${response.status} ${path}`);
    // A copy, since a browser will not show a kept response that was redirected.
    await cache.put(scope + path, new Response(response.body, { headers: response.headers }));
  };
  await Promise.all([...files.map(keepFile), ...pages.map(keepPage)]);
  await worker.skipWaiting();
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== OURS + version);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} address without its query, which has the visitor's points and stays in the browser
 * @param {string} page
 */
async function pageAt(address, page) {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const fresh = await Promise.race([fetch(address, { cache: "no-cache" }).catch(() => null), late]);
  if (fresh instanceof Response && fresh.ok && !fresh.redirected) return fresh;
  return (await caches.match(scope + page, { cacheName: OURS + version })) ?? fetch(address, { redirect: "manual" });
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  const address = origin + pathname;
  const path = address.slice(scope.length);
  if (!address.startsWith(scope) || event.request.method !== "GET") return;
  const page = path.replace(/index\.html$/, "");
  if (pages.includes(page)) event.respondWith(pageAt(address, page));
  else if (pages.includes(`${path}/`)) event.respondWith(Response.redirect(`${address}/${search}`));
  else if (files.includes(path)) event.respondWith(caches.match(address).then((held) => held ?? fetch(event.request)));
});
