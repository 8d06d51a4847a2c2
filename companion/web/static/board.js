// The board: a grid of buttons that stay in place, and keep the focus, while the pieces change.

import { animate, drawing, find, html } from "./dom.js";
import { isDraft, offer, placeOptions } from "./prompt.js";

const SIDES = { up: "top", right: "right", down: "bottom", left: "left" };

/** How a cell is shared, by the number of things in it: their size, and each one's corner, in %. */
const CROWDS = {
  2: [68, [-2, -4], [36, 36]],
  3: [56, [-2, -2], [46, -2], [22, 46]],
  4: [54, [-2, -2], [48, -2], [-2, 48], [48, 48]],
  5: [44, [-4, -4], [60, -4], [-4, 60], [60, 60], [28, 28]],
};
/** Half the width of a fingertip, in pixels. */
const REACH = 24;

const board = find(".board");
let buttons = [];
let shown = [];
let lastChanged = [];

export function drawBoard({ grid }) {
  const rows = grid?.rows ?? [];
  const resized = rows.length !== shown.length || rows[0]?.length !== shown[0]?.length;
  const before = resized ? null : shown;
  shown = rows;
  board.hidden = !grid;
  if (resized) layOut(rows);
  if (!grid) return;
  board.classList.toggle("banded", Object.keys(grid.edges).length > 0);
  for (const [direction, side] of Object.entries(SIDES)) {
    board.style.setProperty(`border-${side}-color`, grid.edges[direction] ?? "");
  }
  const changed = [];
  forEachTile((tile, button, x, y) => {
    if (JSON.stringify(tile) === JSON.stringify(before?.[y][x])) return;
    if (before) changed.push([x, y]);
    const names = tile.pieces.map((piece) => piece.label);
    button.setAttribute("aria-label", [tile.cell, ...names].join(", "));
    button.replaceChildren(...tile.pieces.map((piece) => html("span", {}, drawing(piece))));
  });
  lastChanged = changed;
  if (before) glide(before, rows, (x, y, layer) => buttons[y][x].children[layer]);
}

/** Shows what can be tapped, where the box's cursor is, and which piece is which player. */
export function markBoard(state) {
  const { cells } = placeOptions(state);
  board.classList.toggle("choosing", cells.length > 0);
  forEachTile((tile, button, x, y) => {
    button.toggleAttribute("data-quick", isDraft(state));
    offer(button, cells.find(({ place }) => place[0] === x && place[1] === y), state);
    // A computer player points at a cell with no prompt open.
    if (tile.cell === state.cursor) button.classList.add("cursor");
    button.classList.toggle("marked", tile.marked);
    arrange(tile.pieces, button.children, state.hands);
  });
  if (!board.contains(document.activeElement)) {
    setTabStop(board.querySelector(".cursor") ?? buttons[0]?.[0]);
  }
}

/** The places of the cells that matter now: the marked ones, or else those that changed last. */
export function watchedCells() {
  const marked = shown.flatMap((row, y) => row.flatMap((tile, x) => (tile.marked ? [[x, y]] : [])));
  return marked.length ? marked : lastChanged;
}

const isCollected = (piece, hand) => hand.pieces.some((held) => held.drawing === piece.drawing);

/** The pieces that stand for the players make room for each other, and for whatever lies on the floor. */
function arrange(pieces, elements, hands) {
  const isOf = (piece) => (hand) => hand.colour === piece.colour && !isCollected(piece, hand);
  const owners = pieces.map((piece) => hands.find(isOf(piece)));
  const players = owners.filter(Boolean);
  const things = pieces.length - players.length > 1 ? 1 : 0;
  const [share, ...corners] = CROWDS[players.length + things] ?? [];
  owners.forEach((owner, layer) => {
    const element = elements[layer];
    element.classList.toggle("active", Boolean(owner?.active));
    if (owner) element.dataset.initial = [...owner.player][0]; // Colour alone is not enough.
    if (!share || layer === 0) return;
    const [left, top] = corners.at(players.indexOf(owner));
    for (const [name, value] of Object.entries({ share, left, top })) {
      element.style.setProperty(`--${name}`, `${value}%`);
    }
  });
}

/** On a board of small cells, the choice that a finger at this point was plainly aiming for. */
export function choiceNear(x, y) {
  const [nearest, next] = [...board.querySelectorAll("[data-choice]")]
    .map((button) => {
      const { left, top, width } = button.getBoundingClientRect();
      return { button, width, distance: Math.hypot(left + width / 2 - x, top + width / 2 - y) };
    })
    .sort((a, b) => a.distance - b.distance);
  if (!nearest || nearest.distance > REACH) return null;
  return next && next.distance - nearest.distance < nearest.width / 5 ? null : nearest.button;
}

function layOut(rows) {
  board.style.setProperty("--columns", rows[0]?.length ?? 0);
  board.style.setProperty("--rows", rows.length);
  buttons = rows.map((row) => row.map(({ cell }) => html("button", { "data-cell": cell, tabindex: -1 })));
  const sign = (kind, text) => html("i", { class: kind, "aria-hidden": true }, text);
  const gridCell = (button, x, y) => {
    const [letter, ...digits] = button.dataset.cell;
    const signs = [y ? [] : sign("letter", letter), x ? [] : sign("number", digits.join(""))];
    return html("div", { role: "gridcell" }, button, ...signs.flat());
  };
  const gridRow = (row, y) => html("div", { role: "row" }, ...row.map((each, x) => gridCell(each, x, y)));
  board.replaceChildren(...buttons.map(gridRow));
}

function forEachTile(visit) {
  shown.forEach((row, y) => row.forEach((tile, x) => visit(tile, buttons[y][x], x, y)));
}

/** The whole board is one stop for the Tab key. */
function setTabStop(button) {
  board.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  button?.setAttribute("tabindex", 0);
}

board.addEventListener("focusin", (event) => setTabStop(event.target));

// Works out from two pictures of a board what has moved, and lets it glide there.
const kindOf = (piece) => `${piece.drawing} ${piece.colour}`;
const layerOf = (kind, tile) => tile.pieces.map(kindOf).indexOf(kind);

export function glide(before, after, elementAt) {
  const move = findMove(before, after);
  if (!move) return;
  const { kind, from, to } = move;
  const way = cellsAfter(from, to);
  // When like pieces fill the way, they were pushed as a row, and each has moved one step.
  const pushed = way.length > 0 && way.every(({ x, y }) => layerOf(kind, after[y][x]) >= 0);
  const movers = pushed ? way : [to];
  const [dx, dy] = [from.x - movers[0].x, from.y - movers[0].y];
  const keyframes = { translate: [`${dx * 100}% ${dy * 100}%`, "0 0"], zIndex: [1, 1] };
  for (const { x, y } of movers) {
    const element = elementAt(x, y, layerOf(kind, after[y][x]));
    animate(element, keyframes, { duration: 120 + 80 * movers.length, easing: "ease-out" });
  }
}

/** A kind of piece that has left one cell and come to one other. */
function findMove(before, after) {
  const departures = surplus(before, after);
  const moves = [...surplus(after, before)]
    .filter(([kind, arrivals]) => arrivals.length === 1 && departures.get(kind)?.length === 1)
    .map(([kind, [to]]) => ({ kind, from: departures.get(kind)[0], to }));
  // When pieces slide, the gap seems to move too. There is less of it.
  const plenty = ({ kind }) => after.flat().filter((tile) => layerOf(kind, tile) >= 0).length;
  return moves.sort((a, b) => plenty(b) - plenty(a))[0];
}

/** For each kind of piece, the cells that hold it in `rows` but not in `others`. */
function surplus(rows, others) {
  const cells = new Map();
  rows.forEach((row, y) =>
    row.forEach((tile, x) => {
      for (const kind of tile.pieces.map(kindOf)) {
        if (layerOf(kind, others[y][x]) < 0) cells.set(kind, [...(cells.get(kind) ?? []), { x, y }]);
      }
    }),
  );
  return cells;
}

/** The way from one cell to another of its row or column, without the first. */
function cellsAfter(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  return Array.from({ length: dx && dy ? 0 : Math.abs(dx + dy) }, (_, step) => ({
    x: from.x + Math.sign(dx) * (step + 1),
    y: from.y + Math.sign(dy) * (step + 1),
  }));
}
