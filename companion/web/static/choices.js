// Options as picture cards: the menu, a game's page, and reports of what was found.

import { drawing, find, html, setAttribute } from "./dom.js";
import { inMenu, isMainMenu, isOver, isReporting, isSetup, offer, placeOptions } from "./prompt.js";

const REPORTS_ABREAST = 4;
/** The most rows for each column. */
const SHAPES = { upright: 1.2, sideways: 0.45 };
/** Among a game's options, the one that starts it. */
const START = "play";

const [choices, starts, seats] = [".choices", ".starts", ".seats"].map((each) => find(each));

/** The cards on show, by their option's arrow or name. While `screen` lasts, none of them moves. */
const cards = new Map();
let screen = null;

export function drawChoices(state) {
  const [setup, reporting] = [isSetup(state), isReporting(state)];
  const lasting = setup ? `setup ${state.turn}` : reporting ? `reports ${state.hands.map(({ colour }) => colour)}` : null;
  if (!lasting || lasting !== screen) {
    cards.clear();
    choices.replaceChildren();
  }
  screen = lasting;
  for (const [key, option] of offered(state)) {
    if (!cards.has(key)) cards.set(key, choices.appendChild(html("button", { class: "card" })));
    fill(cards.get(key), option);
    setAttribute(cards.get(key), "data-arrow", key === option.arrow && !inMenu(state) ? key : null);
    cards.get(key).toggleAttribute("data-quick", setup);
  }
  if (isOver(state)) {
    // The way on is the menu, as it is with the big button.
    const onward = html("button", { class: "card onward cursor", "data-do": "back" });
    choices.append(fill(onward, { label: state.task, picture: { drawing: "again" } }));
  }
  if (isMainMenu(state)) {
    const link = html("a", { class: "card", href: find(".parents").href });
    choices.append(fill(link, { label: choices.dataset.parents, picture: { drawing: "person", colour: "#ff88c7" } }));
  }
  const { length } = choices.children;
  choices.hidden = length === 0 && !reporting;
  // A page of the menu takes the screen's shape. Reports keep to a row or two.
  const rows = (shape) => Math.ceil(inMenu(state) ? Math.sqrt(length * shape) : length / REPORTS_ABREAST);
  for (const [orientation, shape] of Object.entries(SHAPES)) {
    const across = Math.ceil(length / rows(shape));
    choices.style.setProperty(`--${orientation}-across`, across);
    choices.style.setProperty(`--${orientation}-down`, Math.ceil(length / across));
  }
  starts.hidden = !setup;
  starts.replaceChildren(...startOptions(state).map((option) => fill(html("button", { class: "card onward" }), option)));
}

/** A card whose option has gone keeps its place, and refuses. */
export function markChoices(state) {
  const options = offered(state);
  for (const [key, card] of cards) offer(card, options.get(key), state);
  startOptions(state).forEach((option, at) => offer(starts.children[at], option, state));
}

function offered(state) {
  const options = placeOptions(state).cards.filter(({ name }) => !(isSetup(state) && name === START));
  const ownsItsArrow = ({ arrow }) => arrow && options.filter((option) => option.arrow === arrow).length === 1;
  return new Map(options.map((option) => [ownsItsArrow(option) ? option.arrow : option.name, option]));
}

const startOptions = (state) => (isSetup(state) ? state.prompt.options.filter(({ name }) => name === START) : []);

function fill(card, { label, picture }) {
  card.replaceChildren(...(picture ? [drawing(picture)] : []), html("span", {}, label));
  return card;
}

/** On a game's page: which child plays each colour. */
export function drawSeats(state) {
  seats.hidden = !isSetup(state) || (state.seats.length === 0);
  const seat = ({ game, colour, label, child }) => {
    const names = state.children.map((name) => html("option", { value: name }, name));
    const select = html("select", { "data-game": game, name: colour }, html("option", { value: "" }, seats.dataset.noName), ...names);
    select.value = child ?? "";
    return html("label", {}, label, select);
  };
  find("div", seats).replaceChildren(...state.seats.map(seat));
}
