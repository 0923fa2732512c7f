// Every change waits here, in the browser's storage, until the app has acknowledged it.
// Each has an id, so sending one twice does no harm. Photos have a lane of their own, so no edit waits behind one.

import { words } from "./dom.js";
import { ask, isServed, linkEvents, linkState } from "./link.js";
import { keysStartingWith, recall, remember } from "./memory.js";
import { dropFile, keepFile, keptFile } from "./photo_store.js";

/**
 * @typedef {object} Change
 * @property {string} path
 * @property {Record<string, string>} fields
 * @property {string} view The view in which it was made.
 * @property {string} [control] The id of what was used, which is marked until the change is saved.
 * @property {boolean} [isPhoto]
 * @property {boolean} [makesRoom] It must not wait behind what cannot be saved for lack of room.
 * @property {boolean} [changesGame] Photos that are chosen after it belong to the game that it leads to.
 *
 * @typedef {Change & {id: string, order: number, unanswered: number, progress?: number, isAnswered?: boolean}} Entry
 *
 * @typedef {object} Reply
 * @property {{good: boolean, text: string, link?: string, label?: string}[]} messages
 * @property {{path: string, fields: Record<string, string>}} [undo] The change that takes this one back.
 * @property {string} [table] This phone's table from now on.
 * @property {string} [go] The view to show next.
 *
 * @typedef {object} Listener
 * @property {(entry: Entry, reply: Reply) => Promise<void>} answered The entry counts as waiting until this is done.
 * @property {() => void} changed
 */

const KEY = "outbox:";
const RETRY_MS = [500, 1000, 2000, 4000];
const NO_ROOM = 507;
const MOST_CRASHES = 3;

/** @type {Entry[]} */
let entries = [];
/** @type {Listener} */
let listener;
/** @type {Set<string>} */
const busyLanes = new Set();
let obstacle = "";

export const waiting = () => entries;
/** Why the app, though it answers, cannot save for now. */
export const whatBlocks = () => (entries.length ? obstacle : "");

/** @param {Listener} toTell */
export function openOutbox(toTell) {
  listener = toTell;
  entries = keysStartingWith(KEY).map((key) => JSON.parse(recall(key) ?? "{}"));
  entries.sort((one, other) => one.order - other.order);
  deliver();
}

/**
 * @param {Change} change
 * @param {Blob} [file]
 */
export function post(change, file) {
  const id = [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const entry = { ...change, id, order: Math.max(Date.now(), ...entries.map(({ order }) => order + 1)), unanswered: 0 };
  if (file) keepFile(id, file);
  entries.push(entry);
  store(entry);
  deliver();
}

/** @param {Entry} entry */
const store = (entry) => remember(KEY + entry.id, JSON.stringify({ ...entry, progress: undefined }));

function deliver() {
  listener.changed();
  for (const lane of new Set(entries.map(laneOf))) if (!busyLanes.has(lane)) runLane(lane);
}

/** @param {Entry} entry */
const laneOf = ({ isPhoto, makesRoom }) => (isPhoto ? "photos" : makesRoom ? "deletions" : "edits");

/** @param {string} lane */
function nextIn(lane) {
  const open = entries.filter((entry) => !entry.isAnswered);
  const next = open.find((entry) => laneOf(entry) === lane);
  return next && !open.some((other) => other.changesGame && other.order < next.order) ? next : undefined;
}

/** @param {string} lane */
async function runLane(lane) {
  busyLanes.add(lane);
  for (let entry, failures = 0; (entry = nextIn(lane)); ) {
    const reply = await attempt(entry);
    if (reply) {
      failures = 0;
      close(entry, reply);
    } else {
      listener.changed();
      await beforeRetry(failures++);
    }
  }
  busyLanes.delete(lane);
}

/**
 * @param {Entry} entry
 * @returns {Promise<Reply | null>} null to try again.
 */
async function attempt(entry) {
  if (!recall(KEY + entry.id)) return { messages: [] }; // another tab has sent it
  const fields = String(new URLSearchParams({ ...entry.fields, id: entry.id }));
  const response = await (entry.isPhoto ? sendPhoto(entry, fields) : sendFields(entry, fields));
  if (!response) return null;
  /** @type {Reply} */
  const reply = await response.json().catch(() => ({ messages: [{ good: false, text: words("not_understood") }] }));
  obstacle = response.status === NO_ROOM ? reply.messages[0].text : "";
  return obstacle ? null : reply;
}

/**
 * @param {Entry} entry
 * @param {string} body
 */
function sendFields({ path }, body) {
  const headers = { Accept: "application/json", "Content-Type": "application/x-www-form-urlencoded" };
  return ask(path, { method: "POST", headers, body });
}

/**
 * @param {Entry} entry
 * @param {string} query
 */
async function sendPhoto(entry, query) {
  const givenUp = (/** @type {string} */ why) =>
    new Response(JSON.stringify({ messages: [{ good: false, text: words(why, entry.fields) }] }));
  const body = await keptFile(entry.id);
  if (!body) return givenUp("photo_lost");
  // Where the phone does the reading, a photo that is too much for it takes the page down at every start.
  if (!isServed() && entry.unanswered >= MOST_CRASHES) return givenUp("photo_crashes");
  const onProgress = (/** @type {number | undefined} */ share) => {
    entry.progress = share;
    listener.changed();
  };
  entry.unanswered += 1;
  store(entry);
  onProgress(isServed() ? 0 : 1);
  const headers = { Accept: "application/json", "Content-Type": "application/octet-stream" };
  const response = await ask(`${entry.path}?${query}`, { method: "POST", headers, body, onProgress });
  entry.unanswered = 0;
  store(entry);
  entry.progress = undefined;
  return response;
}

/**
 * @param {Entry} entry
 * @param {Reply} reply
 */
async function close(entry, reply) {
  entry.isAnswered = true;
  remember(KEY + entry.id, null);
  if (entry.isPhoto) dropFile(entry.id);
  await listener.answered(entry, reply);
  entries = entries.filter((other) => other !== entry);
  deliver();
}

/** @param {number} failures */
function beforeRetry(failures) {
  return new Promise((done) => {
    setTimeout(done, RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
    if (linkState() !== "live") linkEvents.addEventListener("change", done, { once: true });
  });
}

// A page that is closed in the ordinary way did not crash.
addEventListener("pagehide", () => {
  for (const entry of entries) if (!entry.isAnswered) store({ ...entry, unanswered: 0 });
});
