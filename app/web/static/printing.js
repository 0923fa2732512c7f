// The Print view and the board editor. Each one's form is the only truth: the address, the view and its links follow it.

import { all, byId, fieldsOf, make, on, sign, words } from "./dom.js";
import { ask } from "./link.js";
import { recall, remember } from "./memory.js";
import { say } from "./notices.js";
import { amend, go, refresh, view } from "./views.js";

const TYPING_PAUSE_MS = 400;

let timer = 0;
let lastOrder = "";

const form = () => /** @type {HTMLFormElement} */ (all("form[data-is-address]")[0]);
const addressOf = (fields = fieldsOf(form())) => `${form().getAttribute("action")}?${fields}`;

function follow(fields = fieldsOf(form()), delay = 0) {
  for (const link of all("a.follows")) {
    const [path, query] = (link.getAttribute("href") ?? "").split("?");
    const [key, forLink] = [new URLSearchParams(query).get("key"), new URLSearchParams(fields)];
    if (key) forLink.set("key", key);
    link.setAttribute("href", `${path}?${forLink}`);
  }
  if (view().view === "editor") remember("draft", addressOf());
  else lastOrder = addressOf(fields);
  amend(addressOf(fields));
  clearTimeout(timer);
  timer = setTimeout(refresh, delay);
}

/**
 * A board is added or removed at once or not at all, since the form goes on from the answer.
 * @param {string} path
 * @param {Blob} [body]
 * @returns {Promise<{ messages: { good: boolean, text: string }[], board?: string }>}
 */
async function changeLibrary(path, body) {
  const response = await ask(path, { method: "POST", headers: { Accept: "application/json" }, body });
  return (await response?.json()) ?? { messages: [{ good: false, text: words("unreachable") }] };
}

/** @param {Awaited<ReturnType<typeof changeLibrary>>} reply */
function choose({ messages, board }) {
  if (view().view !== "print") return say(messages);
  const problems = board ? [] : messages.map(({ text }) => make("li", {}, sign(false), make("span", {}, text)));
  byId("file-problems").replaceChildren(...problems);
  if (!board) return;
  say(messages);
  const fields = fieldsOf(form());
  fields.set("board", board);
  follow(fields);
}

for (const type of ["input", "change"]) {
  on(type, "form[data-is-address]", (_, { target }) => follow(undefined, target.type === "text" ? TYPING_PAUSE_MS : 0));
}
on("submit", "form[data-is-address]", (_, event) => event.preventDefault());

on("change", "#board-file", async (picker) => {
  const [file] = picker.files;
  if (file) choose(await changeLibrary(`/print/boards?${new URLSearchParams({ name: file.name })}`, file));
  picker.value = "";
});

on("click", "#remove-board", async ({ dataset }) => confirm(dataset.confirm) && choose(await changeLibrary(dataset.action)));

// The editor only notes each tap. The app works out what they draw.
on("click", "[data-tap]", (button) => {
  const { token } = all("#tools input:checked")[0].dataset;
  const tool = token === "A" ? token + fieldsOf(form()).get("points") : token;
  byId("taps").append(make("input", { type: "hidden", name: "tap", value: button.dataset.tap ? `${button.id}_${tool}` : button.id }));
  button.setAttribute("aria-busy", "true");
  follow();
});

on("click", "#undo-tap", () => {
  byId("taps").lastElementChild?.remove();
  follow();
});

on("click", "#show-preview", (button) => {
  button.setAttribute("aria-busy", "true");
  follow(new URLSearchParams([...fieldsOf(form()), ["preview", ""]]));
});

on("click", "[data-shows]", ({ dataset }) => byId(dataset.shows).scrollIntoView({ block: "center" }));

on("click", "#save-board", async () => {
  const { messages, board } = await changeLibrary(addressOf());
  if (board) {
    // The kit is the new board's, with none of the rules that were chosen for an earlier one.
    remember("draft", null);
    await go(`/print?board=${board}`);
  }
  say(messages);
});

// The menu leads back to the form as it was left, and the Print view to a board that was not saved.
document.addEventListener("farmster:shown", () => {
  if (view().view === "print") {
    lastOrder = addressOf();
    byId("resume-draft").hidden = !recall("draft");
    byId("resume-draft").dataset.resumes = recall("draft") ?? "";
  }
  if (lastOrder) byId("menu-print")?.setAttribute("data-resumes", lastOrder);
});
document.addEventListener("farmster:leaving", () => clearTimeout(timer));
