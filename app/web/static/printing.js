// The Print view and the board editor. Each one's form is the only truth: the address, the view and its links follow it.

import { all, byId, fieldsOf, make, on, sign, words } from "./dom.js";
import { ask } from "./link.js";
import { keysStartingWith, recall, remember } from "./memory.js";
import { say } from "./notices.js";
import { amend, go, refresh, view } from "./views.js";

const TYPING_PAUSE_MS = 400;
const DRAFT = "draft"; // and then the time at which it was begun, which release 1.2 left out

let timer = 0;
let lastDrawing = "";

const form = () => /** @type {HTMLFormElement} */ (all("form[data-is-address]")[0]);
const addressOf = (fields = fieldsOf(form())) => `${form().getAttribute("action")}?${fields}`;
const fieldsIn = (/** @type {string | null} */ address) => new URLSearchParams(address?.split("?")[1]);

/** @param {string | null} address Returns what it draws, whichever tool is in hand. */
const drawingAt = (address) => String(new URLSearchParams([...fieldsIn(address)].filter(([name]) => !["tool", "points"].includes(name))));
const draftOf = (/** @type {string} */ drawing) => keysStartingWith(DRAFT).find((key) => drawingAt(recall(key)) === drawing);

/** A change replaces only the draft that it was made to, so another board, another tab or Back begins a new one. */
function keepDraft() {
  const drawing = drawingAt(addressOf());
  if (drawing !== lastDrawing) remember(draftOf(lastDrawing) ?? DRAFT + Date.now(), addressOf());
  lastDrawing = drawing;
}

function listDrafts() {
  const [list, lang] = [byId("drafts"), document.documentElement.lang];
  const { unnamed = "", discard = "", confirm: question = "" } = list.dataset;
  const keys = keysStartingWith(DRAFT).filter((key) => view().view === "print" || key !== draftOf(lastDrawing));
  const rows = keys.sort().reverse().map((key) => {
    const [fields, begun] = [fieldsIn(recall(key)), Number(key.slice(DRAFT.length))];
    const name = fields.get(`name_${lang}`) || fields.get("name_ko") || fields.get("name_en") || unnamed;
    const time = make("span", { className: "small" }, begun ? new Date(begun).toLocaleString(lang) : "");
    const link = make("a", { className: "grow", href: "/print/editor" }, make("b", {}, name), time);
    link.onclick = () => (link.dataset.resumes = recall(key) ?? "/print/editor"); // another tab may have drawn on
    const onclick = () => confirm(`${name}: ${question}`) && (remember(key, null), listDrafts());
    return make("div", { className: "saved" }, link, make("button", { type: "button", className: "plain", onclick }, discard));
  });
  if (list.textContent !== rows.map((row) => row.textContent).join("")) list.replaceChildren(...rows);
}

function follow(fields = fieldsOf(form()), delay = 0) {
  for (const link of all("a.follows")) {
    const [path, query] = (link.getAttribute("href") ?? "").split("?");
    const [key, forLink] = [new URLSearchParams(query).get("key"), new URLSearchParams(fields)];
    if (key) forLink.set("key", key);
    link.setAttribute("href", `${path}?${forLink}`);
  }
  if (view().view === "editor") keepDraft();
  else keepOrder(addressOf(fields));
  amend(addressOf(fields));
  clearTimeout(timer);
  timer = setTimeout(refresh, delay);
}

/** @param {string | null} order Links to the Print view lead back to its form as it was left. */
function keepOrder(order) {
  remember("order", order);
  if (order) for (const link of all("#menu-print, #get-kit")) link.dataset.resumes = order;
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

on("input", "form[data-is-address]", (_, { target }) => follow(undefined, target.type === "text" ? TYPING_PAUSE_MS : 0));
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
  const [drawn, address, order] = [fieldsOf(form()), addressOf(), fieldsIn(recall("order"))];
  const { messages, board } = await changeLibrary(address);
  if (board) {
    for (let key; (key = draftOf(drawingAt(address))); ) remember(key, null);
    for (const name of drawn.keys()) order.delete(name); // the rounds and the rules are now the board's own
    order.set("board", board);
    await go(`/print?${order}`, { replace: view().view === "editor" });
  }
  say(messages);
});

document.addEventListener("farmster:shown", () => {
  keepOrder(view().view === "print" ? addressOf() : recall("order"));
  if (view().view === "editor") {
    // An update leaves ticks as they were tapped, and those may be another drawing's.
    for (const tick of form().querySelectorAll("input")) tick.checked = tick.defaultChecked;
    lastDrawing = drawingAt(addressOf());
  }
  if (byId("drafts")) listDrafts();
});
document.addEventListener("farmster:leaving", () => clearTimeout(timer));
