// The worker in which the app runs: it starts Python, lends it what a browser has, and passes on the page's requests.

import { startCodes } from "./codes.js";
import { free, inviteCollector } from "./free.js";
import { startNetworks } from "./network.js";
import { startOpenCV } from "./opencv.js";
import { openPart, Unavailable } from "./parts.js";
import { decode, encodeJpegSoon, startJpeg } from "./pictures.js";
import { install, startPython, withBytes } from "./python.js";
import { openStorage } from "./storage.js";

/** @typedef {import("./parts.js").Files} Files */
/**
 * @typedef {object} Build
 * @property {string} name Of this site's cache and database, since other sites may share its origin.
 * @property {string} url What its kits carry.
 * @property {string} appVersion
 * @property {Record<string, import("./parts.js").Part>} parts
 * @property {Record<string, string>} scripts
 */

const APP = ["python", "libraries", "farmster"];
const SCANNER = ["numpy", "opencv", "network", "codes"];
const RETRY_MS = 3000;

/** @type {Build} */
let build;
/** @type {Promise<any>} */
let python;
/** @type {Promise<any>} */
let scorer;
/** The bytes that have come, for each part that is on its way or soon will be. @type {Map<string, number>} */
const arriving = new Map();
/** @type {Map<string, Promise<void>>} */
const groups = new Map();

const tell = (/** @type {object} */ news) => self.postMessage(news);
const onlyFile = (/** @type {Files} */ files) => [...files.values()][0];

/** @param {string} name @param {number} bytes */
function progress(name, bytes) {
  arriving.set(name, bytes);
  const total = [...arriving.keys()].reduce((sum, each) => sum + build.parts[each].bytes, 0);
  tell({ downloaded: [...arriving.values()].reduce((a, b) => a + b), total });
}

/** @param {string} name */
async function part(name) {
  const files = await openPart(build.parts[name], build.name, (bytes) => progress(name, bytes));
  if (arriving.has(name)) arriving.set(name, build.parts[name].bytes);
  return files;
}

/** Nothing works without it, so it is tried for as long as the page is open. @param {string} name */
async function neededPart(name) {
  for (;;) {
    try {
      return await part(name);
    } catch (error) {
      if (!(error instanceof Unavailable) || error.message === "replaced") throw error;
      tell({ isOffline: true });
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }
}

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

  /** Says why, if it cannot be had. @param {string} group */
  async load(group) {
    if (!groups.has(group)) groups.set(group, loadLater(group));
    try {
      return await groups.get(group);
    } catch (error) {
      groups.delete(group);
      if (error instanceof Unavailable) return error.message;
      return fail(error);
    }
  },
};

/** @param {string} name */
async function loadLater(name) {
  try {
    if (name === "codes") browser.readCodes = await startCodes(build.scripts.codes, onlyFile(await part(name)));
    else install(await python, await part(name));
  } finally {
    if (arriving.has(name)) groups.get("scanner")?.then(() => endProgress([name]));
  }
}

/** @param {string[]} names */
function endProgress(names) {
  for (const name of names) arriving.delete(name);
  if (!arriving.size) tell({ isLoaded: true });
}

/** @param {Promise<unknown>} appIsHere */
async function loadScanner(appIsHere) {
  await appIsHere;
  const [numpy, opencv, network, codes] = SCANNER.map(neededPart);
  const { scripts } = build;
  [browser.opencv, browser.openNetwork, browser.encodeJpeg] = await Promise.all([
    opencv.then((files) => startOpenCV(scripts.opencv, onlyFile(files), python)),
    network.then((files) => startNetworks(scripts.network, onlyFile(files))),
    startJpeg(scripts.jpeg),
    numpy.then(async (files) => install(await python, files)),
    codes, // only fetched, so that a custom board can be read offline
  ]);
}

async function start() {
  const cache = await self.caches?.open(build.name).catch(() => undefined);
  for (const name of [...APP, ...SCANNER]) {
    if (!(await cache?.keys(build.parts[name].url))?.length) arriving.set(name, 0);
  }
  const [runtime, ...packages] = APP.map(neededPart);
  python = startPython(build.scripts, runtime);
  const scanner = loadScanner(Promise.all([runtime, ...packages]));
  groups.set("scanner", scanner);
  scanner.then(() => endProgress([...APP, ...SCANNER]), fail);
  const [pyodide, storage, ...contents] = await Promise.all([python, openStorage(build.name), ...packages]);
  tell({ canStore: Boolean(storage) });
  for (const files of contents) install(pyodide, files);
  pyodide.registerJsModule("farmster_browser", browser);
  const { start: startScorer } = pyodide.pyimport("farmster.app.site.scorer");
  const started = startScorer(storage, build.url, build.appVersion);
  tell({ isReady: true });
  return started;
}

/** @param {any} error @returns {Promise<never>} */
function fail(error) {
  console.error(error);
  const isOld = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
  const isMemory = /memory|alloc|OOM/i.test(String(error).split("\n").filter(Boolean).pop() ?? "");
  const isReplaced = error instanceof Unavailable;
  tell({ failure: isReplaced ? "replaced" : isMemory ? "out_of_memory" : isOld ? "old_browser" : "failed" });
  return new Promise(() => {}); // the page ends this worker
}

/** @param {MessageEvent} event */
async function receive({ data }) {
  if (data.build) {
    build = data.build;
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
  if (body instanceof Blob) inviteCollector();
}

self.onmessage = (event) => receive(event).catch(fail);
