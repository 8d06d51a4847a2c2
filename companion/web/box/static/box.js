// The simulated box. It draws what the LEDs and the display show, and knows nothing of any game.

import { address, events } from "../../static/api.js";
import { listenForPresses, setPage } from "./buttons.js";
import { drawLid } from "./lid.js";
import { startSound } from "./speaker.js";

const RETRY_MILLISECONDS = 1000;

/** @returns {HTMLElement} */
const find = (selector) => document.querySelector(selector);
let columns = 0;

function light(selector, colours) {
  document.querySelectorAll(`${selector} .led`).forEach((led, number) => {
    if (led.getAttribute("fill") !== colours[number]) led.setAttribute("fill", colours[number]);
  });
}

function fitDisplay(display) {
  find(".display").hidden = !display;
  if (!display) return;
  columns = display.terminal ? 0 : display.columns;
  find(".display").classList.toggle("terminal", display.terminal);
  find(".display").style.setProperty("--columns", display.columns);
  find(".display").style.setProperty("--rows", display.rows);
}

/** An LCD has a cell for each character. A terminal's row is plain text. */
function write(rows) {
  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  const cells = (row) => (columns ? [...row.padEnd(columns)].map((letter) => element("span", letter)) : [row]);
  find(".screen").replaceChildren(...rows.map((row) => element("div", ...cells(row))));
}

function showKeys(buttons) {
  for (const name of ["up", "back"]) find(`[data-for="${name}"]`).hidden = !(name in buttons);
  find(".no-menu-button").hidden = "back" in buttons;
}

const shown = {};

function draw(parts) {
  Object.assign(shown, parts);
  if (parts.page) setPage(parts.page);
  if (parts.lid) {
    drawLid(find(".box"), parts.lid);
    showKeys(parts.lid.buttons);
  }
  if ("display" in parts) fitDisplay(parts.display);
  if (parts.rows) write(parts.rows);
  light(".matrix", shown.matrix);
  light(".ring", shown.ring);
}

async function watch() {
  const response = await fetch(address("/box/events"), { method: "POST" });
  if (!response.ok) return;
  find(".off").hidden = true;
  for await (const changes of events(response)) {
    if (changes.length > 0) draw(Object.assign({}, ...changes));
  }
}

function switchOff() {
  setPage(null);
  find(".off").hidden = false;
  if (shown.lid) draw({ matrix: shown.matrix.map(() => "#000000"), ring: shown.ring.map(() => "#000000"), rows: [] });
}

async function keepWatching() {
  await watch().catch((error) => error instanceof TypeError || reportError(error)); // A lost connection is a TypeError.
  switchOff();
  setTimeout(keepWatching, RETRY_MILLISECONDS);
}

find(".help a").setAttribute("href", address("/"));
listenForPresses(find(".box"));
if (document.body.dataset.sound !== "none") {
  // A browser allows sound only after a press, and for a finger only once it has been lifted.
  for (const type of ["mousedown", "pointerup", "keydown"]) addEventListener(type, startSound);
}
keepWatching();
