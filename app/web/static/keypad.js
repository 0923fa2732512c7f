// One dialog of number keys serves every box.

const keypad = document.getElementById("keypad");

document.addEventListener("click", (event) => {
  const box = event.target.closest("[data-field]");
  if (!box) return;
  const { field, kind, title, action } = box.dataset;
  const takes = ["claimed", "dice", "round"].includes(kind) ? kind : "cell";
  for (const part of keypad.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.includes(takes);
  for (const form of keypad.querySelectorAll("form[data-in-place]")) {
    form.reset();
    form.action = action;
    form.elements.field.value = field;
  }
  const crop = box.matches(".on-photo") ? box.querySelector("svg") : box.closest(".question")?.querySelector("svg");
  keypad.querySelector("#keypad-crop").replaceChildren(...(crop ? [crop.cloneNode(true)] : []));
  keypad.querySelector("h2").textContent = title;
  keypad.showModal();
});

keypad?.addEventListener("submit", () => keypad.close());
