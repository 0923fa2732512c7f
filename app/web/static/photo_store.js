// The files of the outbox, kept in the browser's storage until they are acknowledged.

import { answerOf, transaction } from "./database.js";

const NAME = "farmster-outbox";
const DATABASE = { name: NAME, stores: { files: {} }, patienceMs: 10_000 };

/** @type {Map<string, Blob>} */
const chosen = new Map();
/** Those that only this page has, each with a way to release its lock. @type {Map<string, (done?: unknown) => void>} */
const unkept = new Map();
let keeping = Promise.resolve();

/** @param {IDBTransactionMode} mode @param {(files: IDBObjectStore) => IDBRequest} act */
const transact = (mode, act) => transaction(DATABASE, mode, ([files]) => answerOf(act(files)));

/** @param {string} id */
function release(id) {
  unkept.get(id)?.();
  unkept.delete(id);
}

/**
 * One at a time, to spare memory; and as bytes, since Safari's private windows store no Blob.
 * When Safari has lost IndexedDB, only a reload brings it back, and the cache carries the photo over that.
 * @param {string} id
 * @param {Blob} file
 */
export function keepFile(id, file) {
  chosen.set(id, file);
  const kept = new Promise((done) => unkept.set(id, done));
  navigator.locks?.request(`${NAME}:${id}`, () => kept).catch(() => {});
  keeping = keeping
    .then(async () => {
      const bytes = await file.arrayBuffer();
      if (!chosen.has(id)) return;
      const inTheCache = async () => (await caches.open(NAME)).put(`/${id}`, new Response(bytes));
      await transact("readwrite", (files) => files.put(bytes, id)).catch(inTheCache);
      release(id);
    })
    .catch(() => {}); // it is still sent, but would not outlast the page
}

/** @param {string} id Whether it would be lost if this page left it to another. */
export const isOnlyHere = (id) => unkept.has(id);

/**
 * Rejects if it may be there later: another tab has yet to store it, or the storage is out of reach.
 * @param {string} id
 * @param {boolean} hasStored Whether this browser's storage has ever worked.
 * @returns {Promise<Blob | null>} null if it is gone, or if the phone no longer lets it be read.
 */
export async function keptFile(id, hasStored) {
  const own = await chosen.get(id)?.arrayBuffer().catch(() => null);
  if (own) return new Blob([own]);
  const locks = chosen.has(id) ? undefined : await navigator.locks?.query().catch(() => undefined);
  if (locks?.held?.some(({ name }) => name === `${NAME}:${id}`)) throw new Error("another tab has it");
  const cached = await self.caches?.match(`/${id}`, { cacheName: NAME }).catch(() => undefined);
  if (cached) return cached.blob();
  const bytes = await transact("readonly", (files) => files.get(id)).catch((error) => hasStored && Promise.reject(error));
  return bytes ? new Blob([bytes]) : null;
}

/** @param {string} id */
export function dropFile(id) {
  chosen.delete(id);
  release(id);
  const uncache = async () => (await caches.has(NAME)) && (await caches.open(NAME)).delete(`/${id}`);
  keeping = keeping.then(async () => void (await Promise.allSettled([transact("readwrite", (files) => files.delete(id)), uncache()])));
}

addEventListener("beforeunload", (event) => unkept.size && event.preventDefault());
