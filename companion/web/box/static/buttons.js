// Mouse, touch and keys hold the box's buttons down. The box itself times each press.

import { post } from "../../static/api.js";

const KEYS = {
  " ": "go", enter: "go", m: "back", backspace: "back", escape: "back",
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right",
};

/** The button under each finger, mouse or key that is down. */
const held = new Map();
let page = null;
let sending = Promise.resolve(null);

/** The box gives each connection a number, and lets go of its buttons when it ends. */
export function setPage(number) {
  page = number;
  held.clear();
  drawHeld();
}

function drawHeld() {
  const names = [...held.values()];
  for (const button of document.querySelectorAll("[data-button]")) {
    button.classList.toggle("down", names.includes(button.getAttribute("data-button")));
  }
}

/** One request at a time, so that a release cannot overtake its press. */
function send() {
  drawHeld();
  const body = { page, buttons: [...held.values()] };
  if (page) sending = sending.then(() => post("/box/hold", body)).catch(() => null);
}

function press(source, button) {
  held.set(source, button);
  send();
}

function release(...sources) {
  if (sources.filter((source) => held.delete(source)).length > 0) send();
}

const buttonAt = (target) => target.closest("[data-button]")?.getAttribute("data-button");

export function listenForPresses(box) {
  const releaseAll = () => release(...held.keys());
  box.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !buttonAt(event.target)) return;
    box.setPointerCapture(event.pointerId);
    press(event.pointerId, buttonAt(event.target));
  });
  for (const type of ["pointerup", "pointercancel"]) box.addEventListener(type, (event) => release(event.pointerId));
  box.addEventListener("contextmenu", (event) => event.preventDefault()); // A long touch would open it.
  // A screen reader clicks with no pointer.
  box.addEventListener("click", (event) => {
    if (event.detail > 0 || !buttonAt(event.target)) return;
    press("click", buttonAt(event.target));
    release("click");
  });

  addEventListener("keydown", (event) => {
    // macOS reports no release of a key while Command is down.
    if (event.ctrlKey || event.metaKey || event.altKey) return releaseAll();
    const button = KEYS[event.key.toLowerCase()];
    if (!button || (event.key === "Enter" && event.target instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, button);
  });
  addEventListener("keyup", (event) => release(event.code));
  addEventListener("blur", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
}
