// Options as picture cards: the menu, a game's ways of playing and its options, and reports of what was found.

import { drawing, find, html, setAttribute } from "./dom.js";
import { inMenu, isMainMenu, isOver, isReporting, isSetup, isSpinning, offer, placeOptions } from "./prompt.js";

const REPORTS_ABREAST = 4;
/** The most rows for each column. */
const SHAPES = { upright: 1.2, sideways: 0.45 };
/** The options that start a game, and those of a game's page that are no way of playing. */
const STARTS = ["play", "start", "ready"];
const ACTIONS = ["reopen", "lesson", "earlier"];

const [choices, actions, counts, seats, picker] = [".choices", ".actions", ".counts", ".seats", ".picker"].map((each) => find(each));

/** The cards on show, by their option's arrow or name. While `screen` lasts, none of them moves. */
const cards = new Map();
let screen = null;

export function drawChoices(state) {
  const lasting = lastingScreen(state);
  if (!lasting || lasting !== screen) {
    cards.clear();
    choices.replaceChildren();
  }
  screen = lasting;
  const sorted = sort(state);
  for (const [key, option] of sorted.cards) {
    if (!cards.has(key)) cards.set(key, choices.appendChild(html("button", { class: "card" })));
    const card = fill(cards.get(key), option);
    setAttribute(card, "data-arrow", key === option.arrow && !inMenu(state) ? key : null);
    setAttribute(card, "aria-haspopup", option.list ? "dialog" : null);
    setAttribute(card, "aria-current", option.chosen || null);
    card.toggleAttribute("data-quick", isSetup(state) && !option.list);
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
  choices.classList.toggle("list", sorted.isList);
  choices.hidden = choices.children.length === 0 && !lasting;
  shape(state);

  const action = (option) => fill(html("button", { class: STARTS.includes(option.name) ? "card onward" : "action quiet" }), option);
  actions.hidden = sorted.actions.length === 0;
  actions.replaceChildren(...sorted.actions.map(action));
  const count = (option) => fill(html("button", { class: "action quiet", "data-quick": "", "aria-current": option.chosen }), { label: option.label });
  counts.hidden = sorted.counts.length === 0;
  counts.replaceChildren(...sorted.counts.map(count));
}

/** A card whose option has gone keeps its place, and refuses. */
export function markChoices(state) {
  const sorted = sort(state);
  for (const [key, card] of cards) {
    const option = sorted.cards.get(key);
    offer(card, option, state);
    if (option?.list) card.dataset.do = "list";
  }
  sorted.actions.forEach((option, at) => offer(actions.children[at], option, state));
  sorted.counts.forEach((option, at) => offer(counts.children[at], option, state));
}

function lastingScreen(state) {
  if (isSetup(state)) return `setup ${state.turn} ${state.prompt.options.find(({ name }) => name === "way")?.current}`;
  const inPlay = isReporting(state) || (isSpinning(state) && state.hands.length > 0);
  return inPlay ? `${document.body.dataset.layout} ${state.hands.map(({ colour }) => colour)}` : null;
}

/** A page of the menu takes the screen's shape. Reports keep to a row or two. */
function shape(state) {
  const { length } = choices.children;
  const rows = (ratio) => Math.ceil(inMenu(state) ? Math.sqrt(length * ratio) : length / REPORTS_ABREAST);
  for (const [orientation, ratio] of Object.entries(SHAPES)) {
    const across = Math.ceil(length / rows(ratio));
    choices.style.setProperty(`--${orientation}-across`, across);
    choices.style.setProperty(`--${orientation}-down`, Math.ceil(length / across));
  }
}

const valuesOf = ({ values, current }) => values.map((value) => ({ ...value, chosen: value.name === current }));

/** Gives each option its place: a card, a button under the cards, or one of the counts of players.
    A card with a `list` opens that, in place of answering. */
function sort(state) {
  const onAGamesPage = state.screen === "game-page";
  // Each way of playing leads to its options, so a game's page needs no other door to them.
  const all = placeOptions(state).cards.filter(({ name }) => !(onAGamesPage && name === "grown-ups"));
  const isAction = ({ name }) => (inMenu(state) && STARTS.includes(name)) || (onAGamesPage && ACTIONS.includes(name));
  const players = isSetup(state) && all.find(({ name }) => name === "players");
  let options = all.filter((option) => !isAction(option) && option !== players);

  const onlyOption = isSetup(state) && !players && options.length === 1;
  if (onlyOption) options = valuesOf(options[0]);
  else if (isSetup(state)) options = options.map((option) => (option.values.length > 2 ? { ...option, list: valuesOf(option) } : option));
  else if (isSpinning(state)) options = withOneCardForTheWinner(options, state);

  const ownsItsArrow = ({ arrow }) => arrow && options.filter((option) => option.arrow === arrow).length === 1;
  return {
    cards: new Map(options.map((option) => [ownsItsArrow(option) ? option.arrow : option.name, option])),
    actions: all.filter(isAction),
    counts: players ? valuesOf(players) : [],
    isList: onlyOption || state.screen === "list",
  };
}

/** The answers that name a winner share an arrow on the box, and a card here. */
function withOneCardForTheWinner(options, { hands }) {
  const winners = options.filter(({ name }) => name.startsWith("winner-"));
  if (winners.length === 0) return options;
  const pieceOf = ({ picture }) => hands.find(({ colour }) => colour === picture.colour)?.pieces[0] ?? picture;
  const list = winners.map((option) => ({ ...option, picture: pieceOf(option), question: option.label }));
  const card = { ...winners[0], label: choices.dataset.winner, picture: { drawing: "cup", colour: "#ffd447" }, list };
  return [...options.filter((option) => !winners.includes(option)), card];
}

export function fill(card, { label, picture = null }) {
  card.replaceChildren(...(picture ? [drawing(picture)] : []), html("span", {}, label));
  return card;
}

/** Opens the list of the card that offers the option called `name`. */
export function openList(name, state) {
  const { label, list } = [...sort(state).cards.values()].find((option) => option.name === name);
  const row = (option) => {
    const button = fill(html("button", { class: "card", "aria-current": option.chosen || null, "data-question": option.question }), option);
    offer(button, option, state);
    return button;
  };
  picker.setAttribute("aria-label", label);
  find(".list", picker).replaceChildren(...list.map(row));
  picker.showModal();
  find("[aria-current]", picker)?.focus();
}

export const closeList = () => picker.close();

/** Among a game's options: which child plays each colour. */
export function drawSeats(state) {
  seats.hidden = !isSetup(state) || state.seats.length === 0;
  const seat = ({ game, colour, label, child }) => {
    const names = state.children.map((name) => html("option", { value: name }, name));
    const select = html("select", { "data-game": game, name: colour }, html("option", { value: "" }, seats.dataset.noName), ...names);
    select.value = child ?? "";
    return html("label", {}, label, select);
  };
  find(".names", seats).replaceChildren(...state.seats.map(seat));
}
