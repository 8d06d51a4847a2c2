// Everything round the board: the header, the stage's picture, the cards, the hands and the last moves.

import { drawing, find, html, setText } from "./dom.js";
import { awayFromGame, inMenu, isDraft, isOver, offer, placeOptions } from "./prompt.js";

find(".parents").search = location.search;

export function drawHeader(state) {
  const { turn, news, warning, hands, opening, canUndo, canCorrect } = state;
  setText(find(".turn"), turn ?? document.title);
  find(".turn").classList.toggle("nobody", !turn);
  setText(find(".task"), advice(state));
  setText(find(".news"), news);
  setText(find(".warning"), warning);
  document.body.style.setProperty("--player", hands.find((hand) => hand.active)?.colour ?? "");
  document.body.dataset.opening = opening ?? "";

  const [back, menu] = [find(".back"), inMenu(state)];
  back.title = menu ? back.dataset.leave : back.dataset.menu;
  back.setAttribute("aria-label", back.title);
  back.querySelector("use").setAttribute("href", menu ? "#go-back" : "#menu");
  find(".undo").setAttribute("aria-disabled", !canUndo || opening === null);
  find(".undo").hidden = awayFromGame(state);
  find(".correct").hidden = awayFromGame(state) || !canCorrect;
  find(".parents").hidden = !menu;
}

function advice(state) {
  if (isDraft(state)) return find(".draft").dataset.advice;
  if (state.prompt?.onTheBox) return find(".task").dataset.onTheBox;
  return isOver(state) ? null : state.task; // At the end, a card says it.
}

// Decides what has the stage: the board, or else the spinner, or else the table's picture.
const [stage, spotlight, wheel, dock] = [".stage", ".spotlight", ".wheel", ".dock"].map(find);

export function setStage(state) {
  const won = Boolean(winnerOf(state));
  const cardsOnly = inMenu(state) && placeOptions(state).cards.length > 0;
  const grid = state.grid && !cardsOnly;
  const spinner = state.sectors && !inMenu(state);
  dock.hidden = inMenu(state);
  stage.classList.toggle("won", won);
  spotlight.hidden = !(state.picture || won) || isDraft(state) || isInTheWay(state);
  const home = grid ? dock : stage;
  if (wheel.parentElement !== home) home.prepend(wheel);
  const otherwise = spotlight.hidden ? "none" : "picture";
  document.body.dataset.stage = grid ? "board" : spinner ? "wheel" : otherwise;
}

const winnerOf = ({ prompt, hands }) => prompt?.ask === "over" && hands.find((hand) => hand.active);

export function drawSpotlight(state) {
  const winner = winnerOf(state);
  const pictures = winner ? winnersPictures(winner, state) : [state.picture];
  spotlight.replaceChildren(...pictures.filter(Boolean).map(drawing));
}

/** The pieces left on a board may be the loser's, so one of the winner's stands over them, with a cup. */
function winnersPictures({ colour, pieces }, { grid }) {
  const onTheBoard = grid?.rows.flat().flatMap((tile) => tile.pieces) ?? [];
  return [[...pieces, ...onTheBoard].find((piece) => piece.colour === colour), { drawing: "cup", colour }];
}

/** The picture must not cover what can be chosen, nor say again what a card says. */
function isInTheWay(state) {
  const { prompt, grid, sectors, hands } = state;
  if (!prompt || prompt.options.length === 0 || prompt.onTheBox) return false;
  // In the spinner's hub, a player's last finding may stay on show while the next player may spin.
  return Boolean(grid) || !sectors || hands.length === 0 || placeOptions(state).cards.length > 0;
}

const REPORTS_ABREAST = 4;
/** The most rows for each column. */
const SHAPES = { upright: 1.2, sideways: 0.45 };

const choices = find(".choices");

export function drawChoices(state) {
  const { prompt, task } = state;
  const coloured = (option) => card(option, { "data-arrow": prompt.arrowsAnswer ? option.arrow : null });
  const cards = placeOptions(state).cards.map(coloured);
  if (isOver(state)) {
    // The way on is the menu, as it is with the big button.
    const onward = { label: task, picture: { drawing: "again" } };
    cards.push(card(onward, { class: "card onward cursor", "data-do": "back" }));
  }
  choices.hidden = cards.length === 0;
  choices.replaceChildren(...cards);
  const { length } = cards;
  // A page of the menu takes the screen's shape. Reports keep to a row or two.
  const rows = (shape) => Math.ceil(inMenu(state) ? Math.sqrt(length * shape) : length / REPORTS_ABREAST);
  for (const [screen, shape] of Object.entries(SHAPES)) {
    const across = Math.ceil(length / rows(shape));
    choices.style.setProperty(`--${screen}-across`, across);
    choices.style.setProperty(`--${screen}-down`, Math.ceil(length / across));
  }
}

export function markChoices(state) {
  placeOptions(state).cards.forEach((option, at) => offer(choices.children[at], option, state));
}

function card({ label, picture }, attributes) {
  const pictures = picture ? [drawing(picture)] : [];
  return html("button", { class: "card", ...attributes }, ...pictures, html("span", {}, label));
}

const SHORT_HAND = 6;

export function drawHands({ hands }) {
  const list = find(".hands");
  list.hidden = hands.length === 0;
  list.replaceChildren(...hands.map(drawHand));
}

function drawHand({ player, colour, score, pieces, active }) {
  const places = html("span", { class: "places", role: "img", "aria-label": listed(pieces) }, ...pieces.map(place));
  const hand = html(
    "li",
    { "aria-current": active, class: pieces.length > SHORT_HAND ? "long" : null },
    html("span", { class: "name" }, player),
    ...(pieces.length ? [places] : []),
    html("span", { class: "score" }, score),
  );
  hand.style.setProperty("--player", colour);
  hand.style.setProperty("--places", pieces.length);
  return hand;
}

function place(piece) {
  const count = piece.count > 1 ? piece.count : null;
  return html("span", { class: piece.count ? null : "empty", "data-count": count }, drawing(piece));
}

/** Like pieces are counted rather than read out one by one. */
function listed(pieces) {
  const counts = new Map();
  for (const { label, count } of pieces) counts.set(label, (counts.get(label) ?? 0) + count);
  return [...counts].map(([label, count]) => `${label}: ${count}`).join(", ");
}

export function drawStory(state) {
  const lines = state.story.map((line) => html("li", {}, line)).reverse();
  find(".story").hidden = lines.length === 0 || awayFromGame(state);
  find(".story ol").replaceChildren(...lines);
}
