// Choosing photos, and the list that shows each one's progress and then its answer.

import { byId, make, on, sign, words } from "./dom.js";
import { linkIn, say, undoButton } from "./notices.js";
import { post, waiting } from "./outbox.js";
import { steadily } from "./steady.js";
import { view } from "./views.js";

/** @typedef {import("./outbox.js").Entry} Entry */

/** The answers to the last photos, and the view that each belongs in. @type {{view: string, game?: string, item: HTMLElement}[]} */
let answers = [];
/** @type {WeakMap<Entry, HTMLElement>} */
const progressLines = new WeakMap();
let retake = "";

/** @param {Entry} entry */
function progressLine(entry) {
  const line = progressLines.get(entry) ?? make("li", {}, make("span"), make("progress"));
  progressLines.set(entry, line);
  const [label, bar] = [line.children[0], /** @type {HTMLProgressElement} */ (line.children[1])];
  const text = words(entry.progress === undefined ? "waiting" : entry.progress < 1 ? "sending" : "reading");
  if (label.textContent !== text) label.textContent = text;
  bar.setAttribute("aria-label", entry.fields.name);
  if (entry.progress === 1) bar.removeAttribute("value");
  else bar.value = entry.progress ?? 0;
  return line;
}

export function showUploads() {
  const list = byId("uploads");
  if (!list) return;
  if (!waiting().length && view().view === "game") {
    for (const answer of answers) answer.game ??= view().game;
    answers = answers.filter((answer) => answer.view !== "game" || answer.game === view().game);
  }
  const lines = [
    ...answers.filter((answer) => answer.view === view().view).map(({ item }) => item),
    ...waiting().filter((entry) => entry.isPhoto && !entry.isAnswered).map(progressLine),
  ];
  const isSame = lines.length === list.children.length && lines.every((line, index) => line === list.children[index]);
  if (!isSame) steadily(() => list.replaceChildren(...lines));
}

/**
 * @param {Entry} entry
 * @param {import("./outbox.js").Reply} reply
 */
export function photoAnswered(entry, { messages, undo, go }) {
  const belongsIn = go || !entry.view ? "game" : entry.view;
  const items = messages.map((said) => make("li", {}, sign(said.good), make("span", { className: "grow" }, said.text), ...linkIn(said)));
  if (undo) items[0]?.append(undoButton(undo));
  for (const item of items) item.dataset.change = entry.id;
  answers.push(...items.map((item) => ({ view: belongsIn, item })));
  const list = byId("uploads")?.getBoundingClientRect();
  if (!list || list.bottom < 0 || (!go && view().view && belongsIn !== view().view)) say(messages, undo);
}

/** @param {string} id A photo that has been taken back no longer counts as read. */
export function forgetAnswer(id) {
  answers = answers.filter(({ item }) => item.dataset.change !== id);
}

on("change", "#photos", (picker) => {
  if (!waiting().some((entry) => entry.isPhoto)) answers = [];
  const { action, limit } = picker.dataset;
  const path = waiting().some((entry) => entry.changesGame) ? "/photos" : action;
  for (const file of picker.files) {
    if (file.size > limit * 2 ** 20) say([{ good: false, text: words("too_large", { name: file.name, limit }) }]);
    else post({ path, fields: { name: file.name, retake }, view: view().view ?? "", isPhoto: true }, file);
  }
  byId("uploads").scrollIntoView({ block: "nearest" });
  picker.value = retake = ""; // phones call every photo image.jpg, and the next must count as a change
});

on("cancel", "#photos", () => (retake = ""));
on("click", 'label[for="photos"]', () => (retake = ""));
on("click", "[data-retake]", (button) => {
  retake = button.dataset.retake;
  byId("photos").click();
});
