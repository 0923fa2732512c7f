// Keeps one version of the site for use offline. The build puts `BUILD` and `worker/download.js` above this.
// Every file but the first page is named by its content, so a page can only ever get the files that it was built with.

/* global BUILD */
/** @typedef {import("./worker/download.js").Download} Download */
/** @type {{ version: string, named: Download[], parts: Download[], fixed: Download[] }} */
// @ts-expect-error the build defines it
const { version, named, parts, fixed } = BUILD;

const worker = /** @type {any} */ (self);
const HOME = worker.registration.scope;
const SHARED = `farmster:${new URL(HOME).pathname}`; // files named by their content, which versions may share
const OWN = `${SHARED}#${version}`; // the first page, and what else keeps its name from one version to the next
const addressOf = (/** @type {string} */ path) => new URL(path, HOME).href;

const MOST_TROUBLES = 3; // in a row, with no byte between them

/** @param {Cache} cache @param {Download} file */
async function keep(cache, { url, bytes }) {
  if (await cache.match(addressOf(url))) return;
  let troubles = 0;
  // @ts-expect-error the build defines it
  const { content, type } = await self.download({ url: addressOf(url), bytes }, HOME, (/** @type {string} */ state) => {
    troubles = state === "downloading" ? 0 : troubles + 1;
    if (state === "replaced" || troubles === MOST_TROUBLES) throw new Error(`${url}: ${state}`);
  });
  await cache.put(addressOf(url), new Response(content, { headers: { "Content-Type": type } }));
}

/** All or nothing. If it fails, the version before goes on, and the next try starts from the files that have come. */
async function install() {
  const [shared, own] = await Promise.all([caches.open(SHARED), caches.open(OWN)]);
  // On a first visit, the page's worker fetches the parts.
  for (const file of worker.registration.active ? [...named, ...parts] : named) await keep(shared, file);
  for (const file of fixed) await keep(own, file);
  const page = await (await fetch(addressOf("index.html"), { cache: "reload", signal: AbortSignal.timeout(30_000) })).text();
  if (!page.includes(version)) throw new Error("the host is between two versions");
  await own.put(HOME, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function activate() {
  await worker.clients.claim();
  if (worker.registration.installing) return; // a still newer version is filling the same cache
  const current = [...named, ...parts].map(({ url }) => addressOf(url));
  const shared = await caches.open(SHARED);
  for (const request of await shared.keys()) if (!current.includes(request.url.split("?")[0])) await shared.delete(request);
  for (const name of await caches.keys()) if (name.startsWith(`${SHARED}#`) && name !== OWN) await caches.delete(name);
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  const [own, shared] = await Promise.all([OWN, SHARED].map((cacheName) => caches.match(address, { cacheName })));
  return own ?? shared ?? fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  const isDownload = url.startsWith(addressOf("parts/")); // which must be able to end its own connection
  if (method === "GET" && url.startsWith(HOME) && !isDownload) event.respondWith(answer(event.request));
});
