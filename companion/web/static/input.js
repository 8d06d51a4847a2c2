// Turns taps, keys and the browser's Back into requests to the table, which decides whether each counts.

import { choiceNear } from "./board.js";
import { closeList, openList } from "./choices.js";
import { areYouSure, confirmed } from "./dialogs.js";
import { find, guardTaps, refuse } from "./dom.js";
import { showNote } from "./panels.js";
import { inMenu, isDraft, isMainMenu } from "./prompt.js";

/** How long after a tap a refusal by the table is taken to be about it. */
const ANSWER_MILLISECONDS = 1500;
const [SENT, OUTDATED] = [204, 409];
let lastTap = { button: null, at: -Infinity };

export function listenForTaps(state, connection) {
  let pressed = null;
  const hurry = () => connection.send({ do: "hurry" });

  guardTaps({
    onIgnored: () => state.opening === null && hurry(),
    takesRepeatedTaps: (button) => button.matches(".wheel") && state.prompt?.style === "free-spin",
  });

  // A tap belongs to what was on show when the finger went down.
  addEventListener("pointerdown", ({ x, y }) => (pressed = { opening: state.opening, x, y }));
  addEventListener("pointercancel", () => (pressed = null));

  addEventListener("click", async (event) => {
    const [target, press] = [/** @type {Element} */ (event.target), event.detail > 0 ? pressed : null];
    const { opening } = press ?? state;
    pressed = null;
    if (target.closest("dialog form, a, label, .speak")) return;
    const button = aimedAt(target, press);
    if (opening === null && !["back", "correct"].includes(button?.dataset.do)) {
      refuse(button);
      hurry();
      return;
    }
    const tap = button && (await meaning(button, state));
    if (!tap) return;
    lastTap = { button, at: performance.now() };
    const status = await connection.send({ ...tap, opening });
    if (status !== SENT) showRefusal(status === OUTDATED ? "outdated" : status ? null : "lost");
  });

  find(".seats").addEventListener("change", async ({ target: { dataset, name, value } }) => {
    if (!(await connection.send({ do: "seat", game: dataset.game, colour: name, child: value || null }))) showNote("lost");
  });
}

export const onRefusal = ({ refusal }) => showRefusal(refusal);

/** If it was our tap that did nothing, its button shakes. A note says so only if another tap would work. */
function showRefusal(reason) {
  if (performance.now() - lastTap.at > ANSWER_MILLISECONDS) return;
  refuse(lastTap.button);
  if (["too-soon", "outdated"].includes(reason)) showNote("tooSoon");
  else if (reason === "lost") showNote("lost");
}

/** By where the finger came down, as a browser moves a click into the nearest button, choice or not. */
function aimedAt(target, press) {
  if (target.closest("[data-layout=spinner] .result")) return find(".wheel"); // A child taps the die itself.
  const missed = press && target.closest(".stage") && !target.closest("[data-choice]");
  return (missed && choiceNear(press.x, press.y)) || target.closest("[data-do]");
}

/** What to send for a press of `button`, once any question about it has had its yes. */
async function meaning(button, state) {
  const { do: action, choice, cell, quick } = button.dataset;
  if (button.getAttribute("aria-disabled") === "true") {
    if (!cell || !state.canCorrect || inMenu(state)) return refuse(button);
    return (await confirmed(find(".board").dataset.impossible)) && { do: "correct", cell };
  }
  if (action === "list") return openList(choice, state);
  closeList();
  const option = state.prompt?.options.find(({ name }) => name === choice);
  const peek = action === "undo" && state.undoIsAPeek && button.dataset.peek;
  const question = peek || button.dataset.question || (option?.needsHold && areYouSure(option.label));
  if (question && !(await confirmed(question))) return null;
  return action === "pick" ? { do: action, choice, quick: quick !== undefined } : { do: action };
}

// Arrows move the focus, Enter and Space press as on any button, and Escape is `back`.
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const inPlay = (element) => element.closest(".stage, .choices, .actions, .counts, .draft, .dock");
const firstChoice = () => find(".draft [aria-current=true] .name") ?? find("main .cursor") ?? find("main [data-choice]");

/** Takes the focus to each new prompt, unless it is on something that is no part of the game. */
export function followPrompt({ opening }) {
  const focused = document.activeElement;
  const following = focused === document.body || inPlay(focused) || focused.matches("[data-do]");
  if (opening !== null && following) firstChoice()?.focus({ preventScroll: true });
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || find("dialog[open], select:focus")) return;
  if (event.key in ARROWS) {
    const from = document.activeElement;
    const to = inPlay(from) ? neighbour(from, ARROWS[event.key]) : firstChoice();
    if (!to) return; // The page scrolls instead.
    event.preventDefault();
    to.focus();
  } else if (event.repeat) {
    if (event.key === "Enter") event.preventDefault(); // A key held down would play on and on.
  } else if (event.key === "Escape") {
    find(".verdict:not([hidden]) [data-do=cancel], body:has(.verdict[hidden]) .back").click();
  }
});

/** Of the buttons that way in the same board or row of cards, the least sideways and nearest. */
function neighbour(from, [dx, dy]) {
  const origin = centre(from);
  const candidates = [...(from.closest(".board, .choices, .draft")?.querySelectorAll("button, a") ?? [])]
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

// The browser's Back acts as the menu button: it opens the menu, or leaves a page or a lesson.
// Each Back uses up one spare entry of the history. They are made during taps, since Chrome skips
// all of a page's entries if it adds one at any other time.

const SPARE_ENTRIES = 4;

export function listenForBack(state, connection) {
  const depth = () => Number(history.state) || 0;
  let before = depth();
  addEventListener("click", () => {
    while (before < SPARE_ENTRIES) history.pushState(++before, "");
  });
  addEventListener("popstate", () => {
    const wentBack = depth() < before;
    before = depth();
    if (!wentBack) return;
    if (find("dialog[open]")) find("dialog[open]").close("no");
    else if (isFirstPage(state)) history.go(-before - 1);
    else connection.send({ do: isDraft(state) ? "cancel" : "back", opening: state.opening });
  });
}

/** The menu with no game behind it, from which Back leaves the site. */
function isFirstPage(state) {
  const names = isMainMenu(state) ? state.prompt.options.map(({ name }) => name) : [];
  return names.includes("grown-ups") && !names.includes("carry-on") && !names.includes("again");
}
