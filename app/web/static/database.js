// IndexedDB as promises, for the outbox's photos and for the site's games.

/** @typedef {{ name: string, stores: Record<string, IDBObjectStoreParameters>, patienceMs: number }} Database */

/** Safari's connection to its storage can die in the background, and then every use fails or hangs until a reload. */
export class StorageLost extends Error {}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const answerOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Does all of the work or none. Each call has its own connection, since Safari drops those of a tab that has slept.
 * @template T @param {Database} database @param {IDBTransactionMode} mode
 * @param {(stores: IDBObjectStore[]) => Promise<T>} work
 */
export async function transaction({ name, stores, patienceMs }, mode, work) {
  const [opening, names] = [indexedDB.open(name, 1), Object.keys(stores)];
  opening.onupgradeneeded = () => names.forEach((store) => opening.result.createObjectStore(store, stores[store]));
  await new Promise((resolve, reject) => {
    answerOf(opening).then(resolve, reject);
    setTimeout(() => reject(new StorageLost("no answer")), patienceMs);
  });
  try {
    const running = opening.result.transaction(names, mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      running.oncomplete = resolve;
      running.onabort = () => reject(running.error);
    });
    const working = work(names.map((store) => running.objectStore(store)));
    working.catch(() => running.error ?? running.abort()).catch(() => undefined);
    return (await Promise.all([working, ended]))[0];
  } finally {
    opening.result.close();
  }
}
