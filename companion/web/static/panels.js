// Everything round the board: the header, the stage's picture, the hands and the last moves.

import { watchedCells } from "./board.js";
import { fill } from "./choices.js";
import { drawing, find, findAll, html, setText } from "./dom.js";
import { awayFromGame, inMenu, isDraft, isOver, isReporting, isSetup, isSpinning, needsTheBox, offer, placeOptions } from "./prompt.js";

for (const link of findAll("a")) link.search = location.search;

export function drawHeader(state) {
  const { turn, news, warning, hands, opening, canUndo, canCorrect, spunBy } = state;
  setText(find(".turn"), turn ?? (state.lesson ? find("progress").getAttribute("aria-label") : document.title));
  find(".turn").classList.toggle("nobody", !turn);
  setText(find(".task"), advice(state));
  // Once the turn has passed on, what the last player was told must not stand under the next one's name.
  const forAnother = spunBy && hands.some(({ active, colour }) => active && colour !== spunBy.colour);
  setText(find(".news"), forAnother ? null : news);
  setText(find(".warning"), warning);
  document.body.style.setProperty("--player", hands.find((hand) => hand.active)?.colour ?? "");
  document.body.dataset.opening = opening ?? "";

  const [back, menu] = [find(".back"), inMenu(state) || Boolean(state.lesson)];
  back.hidden = isDraft(state); // It has Cancel and Save.
  back.title = menu ? back.dataset.leave : back.dataset.menu;
  back.setAttribute("aria-label", back.title);
  back.querySelector("use").setAttribute("href", menu ? "#go-back" : "#menu");
  find(".undo").setAttribute("aria-disabled", !canUndo || opening === null);
  find(".undo").hidden = awayFromGame(state);
  find(".correct").hidden = awayFromGame(state) || !canCorrect;
  find(".parents").hidden = !inMenu(state) || isDraft(state);
}

let noteTimer;

/** Shows one of the note's sentences over the page, until the next tap or for `seconds`. */
export function showNote(name, seconds = 1.5) {
  const note = find(".note");
  setText(note, note.dataset[name]);
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => setText(note, null), 1000 * seconds);
}

addEventListener("pointerdown", () => setText(find(".note"), null));

function advice(state) {
  if (isSetup(state) || state.screen === "game-page") return null;
  if (isDraft(state)) return find(".draft").dataset.advice;
  if (needsTheBox(state)) return find(".task").dataset.onTheBox;
  return isOver(state) ? null : state.task; // At the end, a card says it.
}

// Decides what has the stage: the board, or else the spinner, or else the table's picture.
const [stage, spotlight, wheel, dock] = [".stage", ".spotlight", ".wheel", ".dock"].map((each) => find(each));

export function setStage(state) {
  const won = Boolean(winnerOf(state));
  const cardsOnly = inMenu(state) && placeOptions(state).cards.length > 0;
  const grid = state.grid && !cardsOnly;
  const spinner = state.sectors && !inMenu(state);
  dock.hidden = inMenu(state);
  document.body.dataset.layout = layoutOf(state);
  stage.classList.toggle("won", won);
  spotlight.hidden = !(state.picture || won) || isDraft(state) || isSpinning(state) || isInTheWay(state);
  if (isReporting(state) && !spinner) spotlight.hidden = false;
  const home = grid ? dock : stage;
  if (wheel.parentElement !== home) home.prepend(wheel);
  const otherwise = spotlight.hidden && state.examples.length === 0 ? "none" : "picture";
  document.body.dataset.stage = grid ? "board" : spinner ? "wheel" : otherwise;
}

function layoutOf(state) {
  if (isSetup(state)) return "setup";
  if (isSpinning(state)) return state.hands.length ? "turns" : "spinner";
  if (isReporting(state)) return "reports";
  return { "game-page": "ways", list: "list", lesson: "lesson" }[state.screen] ?? "";
}

const winnerOf = ({ prompt, hands }) => prompt?.ask === "over" && hands.find((hand) => hand.active);

export function drawSpotlight(state) {
  const winner = winnerOf(state);
  const mover = isReporting(state) ? state.hands.find((hand) => hand.active)?.pieces[0] : null;
  const pictures = winner ? winnersPictures(winner, state) : [state.picture ?? mover];
  spotlight.replaceChildren(...pictures.filter(Boolean).map(drawing));
  spotlight.style.placeSelf = state.grid && !winner ? clearCorner(state.grid) : "";
}

/** The corner of the board that is farthest from the cells which the players are looking at. */
function clearCorner({ rows }) {
  const watched = watchedCells().map(([x, y]) => [(x + 0.5) / rows[0].length, (y + 0.5) / rows.length]);
  const room = (left, top) => Math.min(...watched.map(([x, y]) => Math.max(Math.abs(x - left), Math.abs(y - top))));
  const corners = { "start start": room(0, 0), "start end": room(1, 0), "end start": room(0, 1), "end end": room(1, 1) };
  return Object.keys(corners).reduce((best, each) => (corners[each] > corners[best] ? each : best));
}

export function drawLesson(state) {
  const { lesson, prompt } = state;
  find(".lesson").hidden = !lesson;
  if (!lesson) return;
  const [number, count] = lesson;
  Object.assign(find("progress"), { max: count, value: number });
  setText(find(".lesson span"), `${number} / ${count}`);
  // Each button keeps its place, so that one Next too many lands on nothing.
  for (const name of ["previous", "next", "close"]) offer(find(`.lesson .${name}`), prompt?.options.find((option) => option.name === name), state);
}

/** A lesson shows the cards that it is about, as a game will. */
export function drawExamples({ examples }) {
  find(".examples").hidden = examples.length === 0;
  find(".examples").replaceChildren(...examples.map((option) => fill(html("div", { class: "card", "data-arrow": option.arrow }), option)));
}

/** With score only, the box cannot see the pieces. It has the players check them, and offers the way back. */
export function drawCheck(state) {
  const check = find(".check");
  const { symbols, theSame, mistake } = check.dataset;
  check.hidden = !state.checking || state.screen !== "game";
  setText(find("p", check), isOver(state) ? null : symbols);
  setText(find("span", check), isOver(state) ? mistake : theSame);
  find("button", check).setAttribute("aria-disabled", state.opening === null);
}

/** The pieces left on a board may be the loser's, so one of the winner's stands over them, with a cup. */
function winnersPictures({ colour, pieces }, { grid }) {
  const onTheBoard = grid?.rows.flat().flatMap((tile) => tile.pieces) ?? [];
  return [[...pieces, ...onTheBoard].find((piece) => piece.colour === colour), { drawing: "cup", colour }];
}

/** The picture must not cover what can be chosen, nor say again what a card says. */
function isInTheWay(state) {
  const { prompt, grid, sectors, hands } = state;
  if (!prompt || prompt.options.length === 0 || needsTheBox(state) || state.lesson) return false;
  if (inMenu(state)) return prompt.style !== "spin"; // Only "ready?" has a picture of its own.
  // In the spinner's hub, a player's last finding may stay on show while the next player may spin.
  return Boolean(grid) || !sectors || hands.length === 0 || placeOptions(state).cards.length > 0;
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
