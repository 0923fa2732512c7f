// The worker in which the app runs: it starts Python, lends it what a browser has, and passes on the page's requests.

import { StorageLost } from "../../web/static/database.js";
import { startCodes } from "./codes.js";
import { free, inviteCollector } from "./free.js";
import { startNetworks } from "./network.js";
import { startOpenCV } from "./opencv.js";
import { Parts } from "./parts.js";
import { decode, encodeJpegSoon, startJpeg } from "./pictures.js";
import { install, startApp, withBytes } from "./python.js";
import { openStorage } from "./storage.js";

/**
 * @typedef {object} Build
 * @property {string} name Of this site's cache and database, since other sites may share its origin.
 * @property {string} home Its address.
 * @property {string} url What its kits carry.
 * @property {string} appVersion
 * @property {Record<string, import("./download.js").Download>} parts
 * @property {boolean} [hasStored] Whether this browser's storage has ever worked.
 */

const APP = ["python", "libraries", "farmster"];
const SCANNER = ["numpy", "opencv", "network"];

/** @type {Build} */
let build;
/** @type {Parts} */
let parts;
/** @type {Promise<any>} */
let python;
/** @type {Promise<any>} */
let scorer;
/** @type {Map<string, Promise<void>>} */
const groups = new Map();

const tell = (/** @type {object} */ news) => self.postMessage(news);

/** What Python knows as `farmster_browser`. @type {Record<string, any>} */
const browser = {
  decode,
  encodeJpegSoon,

  /** @param {Blob} blob @param {number} start @param {any} buffer */
  read: (blob, start, buffer) =>
    withBytes(buffer, (bytes) => {
      const reader = new /** @type {any} */ (self).FileReaderSync();
      const piece = new Uint8Array(reader.readAsArrayBuffer(blob.slice(start, start + bytes.length)));
      bytes.set(piece);
      const { length } = piece;
      free(piece);
      return length;
    }),

  /** Says why, if it cannot be had now. @param {string} group */
  load(group) {
    if (!groups.has(group)) groups.set(group, loadLater(group).catch(fail));
    const loading = /** @type {Promise<void>} */ (groups.get(group));
    const trouble = new Promise((resolve) => {
      const look = () => {
        const state = parts.progress([group])?.state;
        if (state && state !== "downloading") resolve(state);
      };
      parts.addEventListener("progress", look);
      loading.then(() => parts.removeEventListener("progress", look));
    });
    return Promise.race([loading, trouble]);
  },
};

/** @param {string} name */
async function loadLater(name) {
  const files = await parts.open(name);
  if (name === "codes") browser.readCodes = await startCodes(files);
  else install(await python, files);
}

async function loadScanner() {
  await Promise.all(APP.map((name) => parts.fetch(name))); // which the page needs first
  const [numpy, opencv, network] = SCANNER.map((name) => parts.open(name));
  [browser.encodeJpeg, browser.opencv, browser.openNetwork] = await Promise.all([
    numpy.then(async (files) => (install(await python, files), startJpeg(files))),
    opencv.then((files) => startOpenCV(files, python)),
    network.then(startNetworks),
  ]);
  inviteCollector();
}

/** What scoring does not need comes last, so that all of the site works offline. */
async function fetchTheRest() {
  const names = Object.keys(build.parts);
  for (const name of names) await parts.fetch(name);
  tell({ isAllKept: (await Promise.all(names.map((name) => parts.isKept(name)))).every(Boolean) });
}

async function start() {
  const opening = openStorage(build.name, Boolean(build.hasStored), fail);
  parts = new Parts(build);
  parts.addEventListener("progress", () => {
    const isReplaced = parts.progress(Object.keys(build.parts))?.state === "replaced";
    tell({ progress: parts.progress([...APP, ...SCANNER]) ?? null, isReplaced });
  });
  await parts.expect([...APP, ...SCANNER]);
  const opened = Promise.all([parts.snapshot(), ...APP.map((name) => parts.open(name))]);
  python = opened.then(([snapshot, runtime, ...packages]) => startApp(runtime, packages, snapshot, parts));
  const scanner = loadScanner().catch(fail);
  groups.set("scanner", scanner);
  const [pyodide, storage] = await Promise.all([python, opening]);
  tell({ canStore: Boolean(storage) });
  pyodide.registerJsModule("farmster_browser", browser);
  const started = pyodide.pyimport("farmster.app.site.scorer").start(storage, build.url, build.appVersion);
  scanner.then(() => tell({ isReady: true })).then(fetchTheRest).catch(fail);
  return started;
}

/** @param {any} error @returns {Promise<never>} */
function fail(error) {
  console.error(error);
  const isMemory = /memory|alloc|OOM/i.test(String(error).split("\n").filter(Boolean).pop() ?? "");
  const isOld = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
  const cause = isMemory ? "out_of_memory" : isOld ? "old_browser" : "failed";
  const failure = error instanceof StorageLost ? "storage_lost" : cause;
  // The snapshot may be to blame, so the next start does without.
  Promise.resolve(failure === "failed" && parts?.dropSnapshot()).then(() => tell({ failure }));
  return new Promise(() => {}); // the page ends this worker
}

/** @param {MessageEvent} event */
async function receive({ data }) {
  if (data.build) {
    build = data.build;
    tell({ hasArrived: true });
    await (scorer = start());
    return;
  }
  /** @type {Blob[]} */
  const pieces = [];
  // Blobs, which a browser may keep on disk: the export of a long History is large.
  const write = (/** @type {any} */ piece) => withBytes(piece, (bytes) => void pieces.push(new Blob([bytes.slice()])));
  const { method, path, headers, body = "" } = data.request;
  const answer = await (await scorer).answer(method, path, JSON.stringify(headers), new Blob([body]), write);
  tell({ id: data.id, ...JSON.parse(answer), body: new Blob(pieces) });
}

self.onmessage = (event) => receive(event).catch(fail);
