// The Print view. Its form is the only truth: the address, the preview and the PDF's link all follow it.

import { byId, fieldsOf, on, words } from "./dom.js";
import { ask } from "./link.js";
import { say } from "./notices.js";
import { amend, refresh, view } from "./views.js";

const TYPING_PAUSE_MS = 400;

let timer = 0;
let lastOrder = "";

const order = () => fieldsOf(/** @type {HTMLFormElement} */ (byId("order")));

/** @param {URLSearchParams} choices */
function follow(choices, delay = 0) {
  const [link, forFile] = [byId("pdf"), new URLSearchParams(choices)];
  const [file, query] = (link.getAttribute("href") ?? "").split("?");
  const key = new URLSearchParams(query).get("key");
  if (key) forFile.set("key", key);
  link.setAttribute("href", `${file}?${forFile}`);
  amend((lastOrder = `/print?${choices}`));
  clearTimeout(timer);
  timer = setTimeout(refresh, delay);
}

/**
 * A board is added or removed at once or not at all, since the form goes on from the answer.
 * @param {string} path
 * @param {Blob} [body]
 */
async function changeLibrary(path, body) {
  const response = await ask(path, { method: "POST", headers: { Accept: "application/json" }, body });
  const reply = (await response?.json()) ?? { messages: [{ good: false, text: words("unreachable") }] };
  say(reply.messages);
  if (!reply.board || view().view !== "print") return;
  const choices = order();
  choices.set("board", reply.board);
  follow(choices);
}

for (const type of ["input", "change"]) on(type, "#order", () => follow(order(), TYPING_PAUSE_MS));
on("submit", "#order", (_, event) => event.preventDefault());

on("change", "#board-file", async (picker) => {
  const [file] = picker.files;
  if (file) await changeLibrary(`/print/boards?${new URLSearchParams({ name: file.name })}`, file);
  picker.value = "";
});

on("click", "#remove-board", ({ dataset }) => confirm(dataset.confirm) && changeLibrary(dataset.action));

// The menu leads back to the form as it was left.
document.addEventListener("farmster:shown", () => {
  if (view().view === "print") lastOrder = `/print?${order()}`;
  if (lastOrder) byId("menu-print").dataset.resumes = lastOrder;
});
document.addEventListener("farmster:leaving", () => clearTimeout(timer));
