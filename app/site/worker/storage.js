// The data folder's files, in IndexedDB. Pictures are kept apart, so that starting does not have to read them.

import { answerOf, StorageLost, transaction } from "../../web/static/database.js";

/** @typedef {{ path: string, modified: number, content?: Uint8Array }} Entry  a picture's has no content */

const STORES = { files: { keyPath: "path" }, pictures: {}, state: {} };

/**
 * Undefined where the browser keeps nothing. Storage that has worked is never taken for that.
 * @param {string} name @param {boolean} hasWorked @param {(error: StorageLost) => Promise<never>} onLost
 */
export async function openStorage(name, hasWorked, onLost) {
  const lose = (/** @type {unknown} */ cause) => onLost(new StorageLost(String(cause)));
  const database = { name, stores: STORES, patienceMs: 30_000 };

  /**
   * It changes with every save, so that a tab can tell when another has written.
   * Deleting changes only the count: a full store refuses any transaction that writes.
   * @param {IDBObjectStore[]} stores
   */
  const editionIn = async ([files, , state]) => `${await answerOf(state.get("edition"))}/${await answerOf(files.count())}`;

  const storage = {
    edition: () => transaction(database, "readonly", editionIn).catch(lose),

    /** @returns {Promise<Entry[]>} */
    entries: () => transaction(database, "readonly", ([files]) => answerOf(files.getAll())).catch(lose),

    /** @param {string} path @returns {Promise<Uint8Array>} */
    picture: (path) =>
      transaction(database, "readonly", async ([, pictures]) => (await answerOf(pictures.get(path))) ?? new Uint8Array()).catch(lose),

    /**
     * The outcome and the edition. Nothing has changed unless it is "saved".
     * @param {string} before @param {any} written @param {Iterable<string>} removed
     */
    save: (before, written, removed) =>
      transaction(database, "readwrite", async (stores) => {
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
  const cannotOpen = (/** @type {any} */ error) => (hasWorked || error instanceof StorageLost ? lose(error) : undefined);
  return transaction(database, "readonly", editionIn).then(() => storage, cannotOpen);
}
