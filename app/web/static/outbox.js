// Every change waits here, in the browser's storage, until the app has acknowledged it.
// Each has an id, so sending one twice does no harm. Photos have a lane of their own, so no edit waits behind one.

import { words } from "./dom.js";
import { ask, isServed, linkEvents, linkState } from "./link.js";
import { keysStartingWith, recall, remember } from "./memory.js";
import { dropFile, isOnlyHere, keepFile, keptFile } from "./photo_store.js";

/**
 * @typedef {object} Change
 * @property {string} path
 * @property {Record<string, string>} fields
 * @property {string} view The view in which it was made.
 * @property {string} [control] The id of what was used, which is marked until the change is saved.
 * @property {boolean} [isPhoto]
 * @property {boolean} [makesRoom] It must not wait behind what cannot be saved for lack of room.
 * @property {boolean} [changesGame] What came before it belongs to the game that it ends, and the rest to the next.
 *
 * @typedef {Change & {id: string, order: number, unanswered: number, progress?: number, refusals?: number,
 *   isAnswered?: boolean}} Entry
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
const LEFT = "left";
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
  adopt();
  // Another tab may have been closed, or put to sleep, before it had sent all.
  addEventListener("storage", ({ key }) => key?.endsWith(`:${LEFT}`) && adopt());
  document.addEventListener("visibilitychange", () => document.hidden || adopt());
}

function adopt() {
  const others = keysStartingWith(KEY).filter((key) => !entries.some(({ id }) => key === KEY + id));
  entries.push(...others.flatMap((key) => JSON.parse(recall(key) ?? "[]")));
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
  remember(KEY + id, JSON.stringify(entry));
  deliver();
}

/** @param {Entry} entry */
const isSentElsewhere = ({ id }) => !recall(KEY + id) && !isOnlyHere(id);

/** @param {Entry} entry @param {number} unanswered */
function countTries(entry, unanswered) {
  entry.unanswered = unanswered;
  if (recall(KEY + entry.id)) remember(KEY + entry.id, JSON.stringify({ ...entry, progress: undefined }));
}

function deliver() {
  listener.changed();
  for (const lane of new Set(entries.map(laneOf))) if (!busyLanes.has(lane)) runLane(lane);
}

/** @param {Entry} entry */
const laneOf = ({ isPhoto, makesRoom }) => (isPhoto ? "photos" : makesRoom ? "deletions" : "edits");

/** @param {string} lane */
function nextIn(lane) {
  const open = entries.filter((entry) => !entry.isAnswered);
  const waitsFor = (/** @type {Entry} */ entry, /** @type {Entry} */ other) =>
    other.order < entry.order && !entry.makesRoom && (entry.changesGame || other.changesGame);
  const free = open.filter((entry) => laneOf(entry) === lane && !open.some((other) => waitsFor(entry, other)));
  // A photo that cannot be read yet lets the others pass.
  return lane === "photos" ? free.sort((one, other) => (one.refusals ?? 0) - (other.refusals ?? 0))[0] : free[0];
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
  if (isSentElsewhere(entry)) return { messages: [] };
  const fields = String(new URLSearchParams({ ...entry.fields, id: entry.id }));
  const response = await (entry.isPhoto ? sendPhoto(entry, fields) : sendFields(entry, fields));
  if (!response) return null;
  /** @type {Reply} */
  const reply = await response.json().catch(() => ({ messages: [{ good: false, text: words("not_understood") }] }));
  obstacle = response.status === NO_ROOM ? reply.messages[0].text : "";
  if (obstacle) entry.refusals = (entry.refusals ?? 0) + 1;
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
  const givenUp = (/** @type {string} */ why, status = 200) =>
    new Response(JSON.stringify({ messages: [{ good: false, text: words(why, entry.fields) }] }), { status });
  const body = await keptFile(entry.id, Boolean(recall("has-stored"))).catch(() => undefined);
  if (isSentElsewhere(entry)) return new Response(JSON.stringify({ messages: [] }));
  if (body === undefined) return givenUp("photo_out_of_reach", NO_ROOM);
  if (!body) return givenUp("photo_lost");
  // Where the phone does the reading, a photo that is too much for it takes the page down at every start.
  if (!isServed() && entry.unanswered >= MOST_CRASHES) return givenUp("photo_crashes");
  const tries = entry.unanswered;
  const onProgress = (/** @type {number} */ share) => {
    entry.progress = share;
    if (share === 1) countTries(entry, tries + 1); // only once it is being read
    listener.changed();
  };
  if (isServed()) onProgress(0);
  const headers = { Accept: "application/json", "Content-Type": "application/octet-stream" };
  const response = await ask(`${entry.path}?${query}`, { method: "POST", headers, body, onProgress });
  if (response) countTries(entry, 0);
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
  for (const entry of entries) if (!entry.isAnswered) countTries(entry, 0);
  if (entries.length) remember(LEFT, String(Date.now()));
});
