// Turns taps, keys and the browser's Back into requests to the table, which decides whether each counts.

import { choiceNear } from "./board.js";
import { confirmed, areYouSure } from "./dialogs.js";
import { animate, find, guardTaps } from "./dom.js";
import { inMenu } from "./prompt.js";

export function listenForTaps(state, connection) {
  let pressed = null;
  const hurry = () => connection.send({ do: "hurry" });

  guardTaps({
    onIgnored: () => state.opening === null && hurry(),
    takesQuickTaps: (button) => button.matches(".wheel") && state.prompt?.needsNoCalm,
  });

  // A tap belongs to what was on show when the finger went down.
  addEventListener("pointerdown", ({ x, y }) => (pressed = { opening: state.opening, x, y }));
  addEventListener("pointercancel", () => (pressed = null));

  addEventListener("click", async (event) => {
    const press = event.detail > 0 ? pressed : null;
    const { opening } = press ?? state;
    pressed = null;
    if (event.target.closest("dialog, a, .speak")) return;
    const button = aimedAt(event.target, press);
    const anyTime = ["back", "correct"].includes(button?.dataset.do);
    if (opening === null && !anyTime) return hurry();
    const tap = button && (await meaning(button, state));
    if (tap && !(await connection.send({ ...tap, opening }))) refuse(button);
  });
}

/** By where the finger came down, as a browser moves a click into the nearest button, choice or not. */
function aimedAt(target, press) {
  const missed = press && target.closest(".stage") && !target.closest("[data-choice]");
  return (missed && choiceNear(press.x, press.y)) || target.closest("[data-do]");
}

/** What to send for a press of `button`, once any question about it has had its yes. */
async function meaning(button, state) {
  const { do: action, choice, cell, onward } = button.dataset;
  if (button.getAttribute("aria-disabled") === "true") {
    if (!cell || !state.canCorrect || inMenu(state)) return refuse(button);
    return (await confirmed(find(".board").dataset.impossible)) && { do: "correct", cell };
  }
  const option = state.prompt?.options.find(({ name }) => name === choice);
  const peek = action === "undo" && state.undoIsAPeek && button.dataset.peek;
  const question = peek || (option?.needsHold && areYouSure(option.label));
  if (question && !(await confirmed(question))) return null;
  return { do: action, choice, onward: onward === undefined ? undefined : true };
}

function refuse(button) {
  animate(button, { rotate: ["0deg", "-5deg", "5deg", "0deg"] }, 220);
  button.animate({ opacity: [0.5, 1] }, 220);
}

// Arrows move the focus, Enter and Space press as on any button, and Escape is `back`.
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const inPlay = (element) => element.closest(".stage, .choices, .draft, .dock");
const firstChoice = () => find(".draft [aria-current=true] .name") ?? find("main .cursor") ?? find("main [data-choice]");

/** Takes the focus to each new prompt, unless it is on something that is no part of the game. */
export function followPrompt({ opening }) {
  const focused = document.activeElement;
  const following = focused === document.body || inPlay(focused) || focused.dataset.do;
  if (opening !== null && following) firstChoice()?.focus({ preventScroll: true });
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || find("dialog").open) return;
  if (event.key in ARROWS) {
    const from = document.activeElement;
    const to = inPlay(from) ? neighbour(from, ARROWS[event.key]) : firstChoice();
    if (!to) return; // The page scrolls instead.
    event.preventDefault();
    to.focus();
  } else if (event.repeat) {
    if (event.key === "Enter") event.preventDefault(); // A key held down would play on and on.
  } else if (event.key === "Escape") {
    find(".back").click();
  }
});

/** Of the buttons that way in the same board or row of cards, the least sideways and nearest. */
function neighbour(from, [dx, dy]) {
  const origin = centre(from);
  const candidates = [...(from.closest(".board, .choices, .draft")?.querySelectorAll("button") ?? [])]
    .map((button) => {
      const [x, y] = centre(button).map((value, axis) => value - origin[axis]);
      return { button, ahead: x * dx + y * dy, sideways: Math.round(Math.abs(x * dy + y * dx) / 8) };
    })
    .filter(({ ahead }) => ahead > 8);
  return candidates.sort((a, b) => a.sideways - b.sideways || a.ahead - b.ahead)[0]?.button;
}

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

// The browser's Back leaves a page of the menu, as the box's own button does.
// While the menu is open, the history has one more entry for Back to use up.
let menuIsOpen = false;
let tidying = false;

export function followMenu(state) {
  if (state.opening === null) return; // The menu may come back after this notice.
  menuIsOpen = inMenu(state);
  keepInStep();
}

export function listenForBack(goBack) {
  addEventListener("popstate", () => {
    if (menuIsOpen && !tidying && !history.state) return goBack();
    tidying = false;
    keepInStep();
  });
}

function keepInStep() {
  if (tidying) return;
  if (menuIsOpen && !history.state) history.pushState("menu", "");
  tidying = !menuIsOpen && Boolean(history.state);
  if (tidying) history.back();
}
