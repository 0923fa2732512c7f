// The server draws every page. This keeps the part marked #live up to date without losing the visitor's place.

const live = () => document.getElementById("live");
let newestRefresh = 0;

export function complain(text) {
  const trouble = document.getElementById("trouble");
  trouble.textContent = text;
  if (text) setTimeout(() => trouble.textContent === text && complain(""), 10000);
}

export async function refresh(address = location.href) {
  const mine = ++newestRefresh;
  const response = await fetch(address, { headers: { Accept: "text/html" } });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
  if (mine !== newestRefresh) return;
  if (!fresh) return location.assign(address); // the page itself says what went wrong
  const old = live();
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  for (const open of old.querySelectorAll("details[open]")) fresh.querySelector(`#${open.id}`)?.setAttribute("open", "");
  const headline = fresh.querySelector("#headline")?.textContent;
  if (headline !== old.querySelector("#headline")?.textContent) document.getElementById("spoken").textContent = headline ?? "";
  const draft = focused?.matches("input") && focused.value !== focused.defaultValue ? focused.value : null;
  old.replaceWith(fresh);
  if (focused) refocus(focused.id, draft);
}

function refocus(id, draft) {
  const same = id && document.getElementById(id);
  if (same && draft !== null) same.value = draft;
  // A settled doubt is gone, so the next one takes the focus.
  const next = same || live().querySelector(".question button") || live().querySelector("h2");
  if (next?.matches("h2")) next.tabIndex = -1;
  next?.focus({ preventScroll: true });
}

// Other phones change the game too.
async function watch() {
  const isBusy = () => document.hidden || document.querySelector("dialog[open], #live input:focus, #live select:focus");
  if (isBusy()) return;
  const response = await fetch(live().dataset.watch);
  if (response.ok && (await response.text()) !== live().dataset.version && !isBusy()) await refresh();
}

if (live()?.dataset.watch) setInterval(() => watch().catch(() => {}), 2500);
