// Fetches one of the site's files over a network that drops or stalls.
// The service worker has a copy of this file, so it imports nothing.

/**
 * @typedef {{ url: string, bytes: number }} Download
 * @typedef {"downloading" | "waiting" | "replaced"} State  "replaced": the host now has another version
 */

const STALLED_MS = 10_000;
export const RETRY_MS = 2000;
const PARTIAL = 206;

/**
 * Goes on from the bytes that it has, for as long as it takes. To give up, throw from `report`.
 * @param {Download} file
 * @param {string} home The site's address.
 * @param {(state: State, bytes: number) => void} report
 */
export async function download(file, home, report) {
  const content = new Uint8Array(file.bytes);
  let [have, type] = [0, ""];

  /** @param {AbortSignal} signal @param {() => void} moved @returns {Promise<State | "done">} */
  async function attempt(signal, moved) {
    /** Starts again from nothing, but only if the host can be reached. */
    async function startOver() {
      const state = await whoAnswers(file, home, signal);
      have = 0;
      return state;
    }
    const asking = fetch(file.url, { signal, cache: "no-store", headers: have ? { Range: `bytes=${have}-` } : {} });
    // A host that compresses gives a slice of the compressed bytes, which some browsers refuse and the rest cannot decode.
    const response = await (have ? asking.catch(() => undefined) : asking);
    const isSlice = response?.status === PARTIAL && response.headers.has("Content-Encoding");
    type = response?.headers.get("Content-Type") ?? "";
    if (!response?.ok || !response.body || isSlice || type.includes("html")) return startOver();
    if (response.status !== PARTIAL) have = 0;
    const reader = response.body.getReader();
    for (let step = await reader.read(); !step.done; step = await reader.read()) {
      if (have + step.value.length > file.bytes) return startOver();
      content.set(step.value, have);
      have += step.value.length;
      if (have === file.bytes) return "done";
      moved();
      report("downloading", have);
    }
    return "waiting";
  }

  for (;;) {
    const connection = new AbortController();
    let timer = 0;
    const moved = () => {
      clearTimeout(timer);
      timer = setTimeout(() => connection.abort(), STALLED_MS);
    };
    moved();
    const state = await attempt(connection.signal, moved).catch(() => /** @type {const} */ ("waiting"));
    clearTimeout(timer);
    if (state === "done") return { content, type };
    connection.abort();
    report(state, have);
    await new Promise((done) => setTimeout(done, RETRY_MS));
  }
}

/**
 * Something else came in the file's place. The host's service worker lists the files that it has now.
 * @param {Download} file @param {string} home @param {AbortSignal} signal @returns {Promise<State>}
 */
async function whoAnswers(file, home, signal) {
  const text = await (await fetch(`${home}service-worker.js`, { signal, cache: "no-store" })).text();
  return text.startsWith("const BUILD") && !text.includes(file.url.slice(home.length)) ? "replaced" : "waiting";
}
