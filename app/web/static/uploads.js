// Photos go up one at a time, so that each shows its own progress and its own answer.

import { refresh } from "./live.js";

const picker = document.getElementById("photos");
const list = document.getElementById("uploads");
let queue = Promise.resolve();
let retake = "";

function line(messages) {
  return messages.map(({ good, text }) => {
    const item = document.createElement("li");
    const sign = Object.assign(document.createElement("span"), { className: `sign ${good ? "good" : "fault"}`, textContent: good ? "✓" : "!" });
    sign.setAttribute("aria-hidden", "true");
    item.append(sign, text);
    return item;
  });
}

function send(file, address, replaces, bar) {
  const failed = (text) => [{ good: false, text: `${file.name}: ${text}` }];
  if (file.size > picker.dataset.limit * 2 ** 20) return failed(picker.dataset.tooLarge);
  return new Promise((resolve) => {
    const body = new FormData();
    body.append("photos", file);
    body.append("retake", replaces);
    const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
    request.open("POST", address);
    request.responseType = "json";
    request.setRequestHeader("Accept", "application/json");
    request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
    request.upload.onload = () => bar.removeAttribute("value");
    request.onloadend = () => resolve(request.response?.messages ?? failed(document.body.dataset.offline));
    request.send(body);
  });
}

function add(file, replaces) {
  const address = document.getElementById("live").dataset.upload;
  const waiting = document.createElement("li");
  const bar = Object.assign(document.createElement("progress"), { value: 0 });
  bar.setAttribute("aria-label", file.name);
  waiting.append(picker.dataset.reading, bar);
  list.append(waiting);
  queue = queue.then(async () => {
    const messages = await send(file, address, replaces, bar);
    await refresh().catch(() => {});
    waiting.replaceWith(...line(messages));
  });
}

if (picker) {
  picker.addEventListener("change", () => {
    if (!list.querySelector("progress")) list.replaceChildren();
    for (const file of picker.files) add(file, retake);
    list.scrollIntoView({ block: "nearest" });
    picker.value = retake = ""; // phones call every photo image.jpg, and the next must count as a change
  });
  picker.addEventListener("cancel", () => (retake = ""));
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-retake]");
    if (event.target.closest("label[for=photos]")) retake = "";
    if (!button) return;
    retake = button.dataset.retake;
    picker.click();
  });
}
