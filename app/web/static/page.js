// One page stays loaded and swaps its views. Changes go through the outbox, and a transport carries both.

import { byId, words } from "./dom.js";
import { markPending, putBack } from "./forms.js";
import "./invite.js";
import "./keypad.js";
import { connect, linkEvents } from "./link.js";
import { language, remember, rememberFor } from "./memory.js";
import { drafts } from "./morph.js";
import { clearNotice, say, showState } from "./notices.js";
import { openOutbox, waiting } from "./outbox.js";
import { chosen, showUploads, thumbnail } from "./photos.js";
import "./printing.js";
import { go, openViews, refresh, swap, view } from "./views.js";

/** The changes that have been told of, as the views name them. @type {Set<string>} */
const told = new Set();
let [lastView, lastGame, lastChange] = ["", "", ""];

function showWhatWaits() {
  const newest = waiting().at(-1);
  if (newest && !told.has(newest.id)) {
    if (newest.id !== lastChange) clearNotice(); // its Undo is no longer for the last thing done
    lastChange = newest.id;
  }
  markPending();
  showUploads();
  showState();
}

/**
 * @param {import("./outbox.js").Entry} entry
 * @param {import("./outbox.js").Reply} reply
 */
async function answered(entry, reply) {
  told.add(entry.id);
  if (reply.table) remember("table", reply.table);
  if (reply.messages.every(({ good }) => good)) chosen.delete(entry.id);
  else putBack(entry);
  await (reply.go && (!entry.view || entry.view === view().view) ? go(reply.go) : refresh());
  const { view: name = "", game = "" } = view();
  const messages = reply.messages.filter((said) => !("is_asked" in said && said.is_asked && name.startsWith("game")));
  const canUndo = entry.id === lastChange && JSON.stringify(reply.undo ?? "").includes(game);
  say(messages, canUndo ? reply.undo : undefined, thumbnail(entry.id));
}

/** A change that another phone made is said too. */
function tellOfOthers() {
  const { latest, latestText = "", view: name = "", game = lastGame } = view();
  const isNews = latest && !told.has(latest) && !waiting().some(({ id }) => id === latest);
  if (game !== lastGame) clearNotice();
  if (isNews && name === lastView) say([{ good: true, text: latestText }]);
  if (latest) told.add(latest);
  [lastView, lastGame] = [name, game];
}

/** @param {import("./link.js").Transport} transport */
export function start(transport) {
  connect(transport);
  rememberFor(transport.http ? "" : location.pathname.replace(/[^/]*$/, ""));
  document.addEventListener("farmster:shown", showWhatWaits);
  document.addEventListener("farmster:shown", tellOfOthers);
  document.addEventListener("farmster:language", clearNotice);
  document.addEventListener("farmster:unreachable", () => say([{ good: false, text: words("unreachable") }]));
  linkEvents.addEventListener("change", showState);
  const dock = byId("dock");
  new ResizeObserver(() => document.documentElement.style.setProperty("--dock", `${dock.offsetHeight}px`)).observe(dock);
  openViews();
  openOutbox({ answered, changed: showWhatWaits });
  return {
    refresh,
    language,
    say: (/** @type {string} */ text, good = true) => say([{ good, text }]),
    show: (/** @type {string} */ html) => swap(new DOMParser().parseFromString(html, "text/html")),
    isIdle: () => !waiting().length && !drafts.size && !document.querySelector("dialog[open]"),
  };
}
