// Forms that change a game are sent in the background, in the order in which they were made.

import "./keypad.js";
import "./uploads.js";
import { complain, refresh } from "./live.js";

let queue = Promise.resolve();
let pressing = null;

const inTurn = (job) => (queue = queue.then(job).catch(() => complain(document.body.dataset.offline)));
const query = (form) => new URLSearchParams(new FormData(form));

async function post(address, body) {
  const response = await fetch(address, { method: "POST", body, keepalive: true, headers: { Accept: "application/json" } });
  complain(response.ok ? "" : (await response.json()).messages.map(({ text }) => text).join(" "));
  await pressing; // redrawing under a finger would swallow its tap
  await refresh();
}

document.addEventListener("pointerdown", () => {
  pressing = new Promise((done) => {
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(done, 50), { once: true });
    setTimeout(done, 600);
  });
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  if (form.method === "get") {
    event.preventDefault();
    const address = `${form.action}?${query(form)}`;
    history.replaceState(null, "", address);
    inTurn(async () => (await pressing, refresh(address)));
  } else if ("inPlace" in form.dataset) {
    event.preventDefault();
    const [address, body] = [form.action, query(form)];
    if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
    inTurn(() => post(address, body));
  }
});

document.addEventListener("change", ({ target: { form } }) => {
  if (form?.isConnected && "onChange" in form.dataset) form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
});

// The download link keeps up with each keystroke, since it may be tapped before the preview is redrawn.
document.addEventListener("input", ({ target: { form } }) => {
  const link = form && document.querySelector(`a[data-follows="${form.id}"]`);
  if (!link) return;
  const [wanted, token] = [query(form), new URLSearchParams(link.search).get("token")];
  if (token) wanted.set("token", token);
  link.search = wanted;
});

// A link waits for changes that are still on their way, so that the next page shows them.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a#done");
  if (!link) return;
  event.preventDefault();
  inTurn(() => location.assign(link.href));
});
