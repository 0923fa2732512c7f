// The site's large files. Each is a gzipped tar, since a plain file host may not compress, and is named by its content.

import { download, RETRY_MS } from "./download.js";
import { free, inviteCollector } from "./free.js";

/** @typedef {import("./download.js").State} State */
/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */
/** @typedef {{ state: State, bytes: number, total: number }} Progress */

const BLOCK = 512;
const PIECE = 2 ** 18;
/** @type {State[]} */
const WORST_FIRST = ["replaced", "waiting", "downloading"];

/** Fires "progress" whenever a download moves or meets trouble. */
export class Parts extends EventTarget {
  /** @type {Map<string, Progress>} */
  #progress = new Map();
  /** @type {Map<string, Promise<void>>} */
  #fetching = new Map();
  /** Those that the cache may not have. The site still works online. @type {Map<string, Uint8Array<ArrayBuffer>>} */
  #unkept = new Map();
  /** One at a time, to spare memory. @type {Promise<unknown>} */
  #inflating = Promise.resolve();
  #build;
  #cache;

  /** @param {import("./main.js").Build} build */
  constructor(build) {
    super();
    this.#build = build;
    this.#cache = self.caches?.open(build.name).catch(() => undefined);
  }

  /** @param {string} name */
  async isKept(name) {
    return Boolean((await (await this.#cache)?.keys(this.#build.parts[name].url).catch(() => []))?.length);
  }

  /** Counts these in the progress before their turn comes. @param {string[]} names */
  async expect(names) {
    for (const name of names) if (!(await this.isKept(name))) this.#note(name, "downloading", 0);
  }

  /** Undefined when all of them are here. @param {string[]} names @returns {Progress | undefined} */
  progress(names) {
    const each = names.flatMap((name) => this.#progress.get(name) ?? []);
    const state = WORST_FIRST.find((worst) => each.some(({ state, bytes, total }) => state === worst && bytes < total));
    const sum = (/** @type {"bytes" | "total"} */ what) => each.reduce((sum, one) => sum + one[what], 0);
    return state && { state, bytes: sum("bytes"), total: sum("total") };
  }

  /** Never fails for want of a network: it waits. @param {string} name */
  fetch(name) {
    if (!this.#fetching.has(name)) this.#fetching.set(name, this.#fetch(name));
    return this.#fetching.get(name);
  }

  /** @param {string} name @returns {Promise<Files>} */
  async open(name) {
    await this.fetch(name);
    const [cache, { url }] = [await this.#cache, this.#build.parts[name]];
    try {
      const kept = /** @type {Response} */ (await cache?.match(url).catch(() => undefined));
      const content = this.#unkept.get(name) ?? new Uint8Array(await kept.arrayBuffer());
      this.#unkept.delete(name);
      if (content[0] !== 0x1f || content[1] !== 0x8b) return untar(content);
      const inflating = this.#inflating.then(async () => {
        const tar = await inflated(content);
        await cache?.put(url, new Response(inPieces(tar))).catch(() => undefined); // which later starts are spared
        return untar(tar);
      });
      this.#inflating = inflating.catch(() => undefined);
      return await inflating;
    } catch (error) {
      // It was damaged on its way, or the browser has dropped it.
      await cache?.delete(url).catch(() => undefined);
      if (error instanceof RangeError) throw error;
      this.#fetching.delete(name);
      this.#note(name, "waiting", 0);
      await new Promise((done) => setTimeout(done, RETRY_MS));
      return this.open(name);
    }
  }

  get #snapshotUrl() {
    return `${this.#build.parts.farmster.url}?${this.#build.appVersion}`;
  }

  /** Returns Python's memory as an earlier start of this version left it, if that was kept. */
  async snapshot() {
    const kept = await (await this.#cache)?.match(this.#snapshotUrl).then((found) => found?.arrayBuffer()).catch(() => undefined);
    return kept && new Uint8Array(kept);
  }

  /** @param {Uint8Array<ArrayBuffer>} content */
  async keepSnapshot(content) {
    await (await this.#cache)?.put(this.#snapshotUrl, new Response(inPieces(content))).catch(() => undefined);
    free(content);
    inviteCollector();
  }

  async dropSnapshot() {
    await (await this.#cache)?.delete(this.#snapshotUrl).catch(() => undefined);
  }

  /** @param {string} name */
  async #fetch(name) {
    const part = this.#build.parts[name];
    const isSuspect = this.#progress.get(name)?.state === "waiting"; // the cache has failed it once
    if (isSuspect || !(await this.isKept(name))) {
      const { content } = await download(part, this.#build.home, (state, bytes) => this.#note(name, state, bytes));
      await (await this.#cache)?.put(part.url, new Response(inPieces(content))).catch(() => undefined);
      if (isSuspect || !(await this.isKept(name))) this.#unkept.set(name, content);
      else free(content);
    }
    if (this.#progress.has(name)) this.#note(name, "downloading", part.bytes);
  }

  /** @param {string} name @param {State} state @param {number} bytes */
  #note(name, state, bytes) {
    this.#progress.set(name, { state, bytes, total: this.#build.parts[name].bytes });
    this.dispatchEvent(new Event("progress"));
  }
}

/** A part's script comes with it, so that all of the scorer is one download. @param {Files} files @param {string} name */
export async function moduleIn(files, name) {
  const address = URL.createObjectURL(new Blob([files.get(name) ?? ""], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

/** @param {Uint8Array<ArrayBuffer>} gzipped */
async function inflated(gzipped) {
  const tar = new Uint8Array(new DataView(gzipped.buffer).getUint32(gzipped.length - 4, true));
  const reader = inPieces(gzipped).pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let at = 0, step = await reader.read(); !step.done; step = await reader.read()) {
    tar.set(step.value, at);
    at += step.value.length;
    if (step.value.length === step.value.buffer.byteLength) free(step.value);
  }
  free(gzipped);
  return tar;
}

/** A Blob or a Response would first copy it whole. @param {Uint8Array<ArrayBuffer>} content @returns {ReadableStream<any>} */
function inPieces(content) {
  let at = 0;
  return new ReadableStream({
    pull: (stream) => (at < content.length ? stream.enqueue(content.subarray(at, (at += PIECE))) : stream.close()),
  });
}

/** @param {Uint8Array<ArrayBuffer>} tar @returns {Files} */
function untar(tar) {
  const decoder = new TextDecoder();
  const text = (/** @type {number} */ start, /** @type {number} */ length) =>
    decoder.decode(tar.subarray(start, start + length)).split("\0")[0];
  const files = new Map();
  for (let at = 0; tar[at]; ) {
    const [name, size, folder] = [text(at, 100), parseInt(text(at + 124, 12), 8), text(at + 345, 155)];
    files.set(folder ? `${folder}/${name}` : name, tar.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  return files;
}
