// The data folder's files, in IndexedDB. Pictures are kept apart, so that starting does not have to read them.

/** @typedef {{ path: string, modified: number, content?: Uint8Array }} Entry  a picture's has no content */

const [FILES, PICTURES, STATE] = ["files", "pictures", "state"];
const PATIENCE_MS = 30_000;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answerOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Safari's connection to its storage can die in the background, and then every use fails or hangs until a reload. */
export class StorageLost extends Error {}

/**
 * Undefined where the browser keeps nothing. Storage that has worked is never taken for that.
 * @param {string} name @param {boolean} hasWorked @param {(error: StorageLost) => Promise<never>} onLost
 */
export async function openStorage(name, hasWorked, onLost) {
  const lose = (/** @type {unknown} */ cause) => onLost(new StorageLost(String(cause)));

  async function connect() {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore(FILES, { keyPath: "path" });
      for (const store of [PICTURES, STATE]) opening.result.createObjectStore(store);
    };
    const timer = setTimeout(lose, PATIENCE_MS, "no answer");
    return answerOf(opening).finally(() => clearTimeout(timer));
  }

  /**
   * All of it or none. Each has its own connection, since Safari drops those of a tab that has slept.
   * @template T @param {IDBTransactionMode} mode @param {(stores: IDBObjectStore[]) => Promise<T>} work
   */
  async function transaction(mode, work) {
    const database = await connect();
    try {
      const running = database.transaction([FILES, PICTURES, STATE], mode, { durability: "strict" });
      const ended = new Promise((resolve, reject) => {
        running.oncomplete = resolve;
        running.onabort = () => reject(running.error);
      });
      const working = work([FILES, PICTURES, STATE].map((store) => running.objectStore(store)));
      working.catch(() => running.error ?? running.abort()).catch(() => undefined);
      return (await Promise.all([working, ended]))[0];
    } finally {
      database.close();
    }
  }

  /**
   * It changes with every save, so that a tab can tell when another has written.
   * Deleting changes only the count: a full store refuses any transaction that writes.
   * @param {IDBObjectStore[]} stores
   */
  const editionIn = async ([files, , state]) => `${await answerOf(state.get("edition"))}/${await answerOf(files.count())}`;

  const storage = {
    edition: () => transaction("readonly", editionIn).catch(lose),

    /** @returns {Promise<Entry[]>} */
    entries: () => transaction("readonly", ([files]) => answerOf(files.getAll())).catch(lose),

    /** @param {string} path @returns {Promise<Uint8Array>} */
    picture: (path) =>
      transaction("readonly", async ([, pictures]) => (await answerOf(pictures.get(path))) ?? new Uint8Array()).catch(lose),

    /**
     * The outcome and the edition. Nothing has changed unless it is "saved".
     * @param {string} before @param {any} written @param {Iterable<string>} removed
     */
    save: (before, written, removed) =>
      transaction("readwrite", async (stores) => {
        const [files, pictures, state] = stores;
        if ((await editionIn(stores)) !== before) return ["stale", before];
        for (const path of removed) for (const store of [files, pictures]) store.delete(path);
        for (const [path, modified, content, isPicture] of written.toJs()) {
          files.put({ path, modified, content: isPicture ? undefined : content });
          if (isPicture) pictures.put(content, path);
        }
        if (written.length) state.put(crypto.getRandomValues(new Uint32Array(2)).join(), "edition");
        // If a write fails, this read is only aborted, and the transaction has the cause.
        return ["saved", await editionIn(stores).catch(() => before)];
      }).catch((error) => (error?.name === "QuotaExceededError" ? ["full", before] : lose(error))),
  };
  const cannotOpen = (/** @type {any} */ error) => (hasWorked ? lose(error) : undefined);
  return transaction("readonly", editionIn).then(() => storage, cannotOpen);
}
