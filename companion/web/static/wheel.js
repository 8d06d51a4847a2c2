// The spinner. The table says where the needle is; this only smooths its steps.

import { drawing, find, html, setText, svg } from "./dom.js";
import { offer, placeOptions } from "./prompt.js";

const RADIUS = 47;
const PICTURES_AT = 34;

const wheel = find(".wheel");
const hub = html("span", { class: "hub" });

/** The picture of a spinner, with a needle that is hidden until it is turned. */
export function dial(sectors, largestEmblem = 22) {
  const [rim, spans] = [svg("circle", { class: "rim", r: RADIUS + 1 }), arcs(sectors)];
  const needle = svg("path", { class: "needle idle", d: "M0-33 7-12A14 14 0 1 1-7-12z" });
  return svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, rim, ...spans.map(slice), ...spans.map((span) => emblem(span, largestEmblem)), needle);
}

/** Turns a needle clockwise to `at`, in turns from the top, after `laps` whole turns. */
export function turnTo(needle, at, laps = 0) {
  const turns = Math.ceil(Number(needle.dataset.turns ?? 0) - at - 1e-6) + at + laps;
  needle.classList.remove("idle");
  needle.dataset.turns = turns;
  needle.style.transform = `rotate(${turns}turn)`;
}

export function drawWheel({ sectors }) {
  wheel.hidden = !sectors;
  wheel.replaceChildren(...(sectors ? [dial(sectors), hub] : []));
}

export function turnNeedle({ sectors, needle: at }) {
  if (!sectors) return;
  if (at === null) find(".needle", wheel).classList.add("idle");
  else turnTo(find(".needle", wheel), at);
}

export function markWheel(state) {
  const option = placeOptions(state).wheel;
  offer(wheel, option, state);
  const label = option?.label;
  setText(hub, label);
  wheel.setAttribute("aria-label", label ?? describe(state));
}

function describe(state) {
  const sector = sectorAtRest(state);
  return sector ? `${wheel.dataset.name}, ${sector.label}` : wheel.dataset.name;
}

/** The sector on which the needle has stopped, if it has. */
export function sectorAtRest({ sectors, needle: at, turning }) {
  const covers = ({ start, end }) => (at >= start && at < end) || at - 1 >= start;
  return sectors && at !== null && !turning ? arcs(sectors).find(covers)?.sector : null;
}

/** In turns, with the first sector centred at the top. */
export function arcs(sectors) {
  const total = sectors.reduce((sum, sector) => sum + sector.count, 0);
  let end = -sectors[0].count / total / 2;
  return sectors.map((sector) => ({ sector, start: end, end: (end += sector.count / total) }));
}

function point(turn, radius) {
  return [radius * Math.sin(2 * Math.PI * turn), -radius * Math.cos(2 * Math.PI * turn)];
}

function slice({ sector, start, end }) {
  const arcTo = (turn) => `A${RADIUS} ${RADIUS} 0 0 1 ${point(turn, RADIUS)}`;
  const d = `M0 0L${point(start, RADIUS)}${arcTo((start + end) / 2)}${arcTo(end)}z`;
  return svg("path", { class: "slice", d, fill: sector.colour });
}

function emblem({ sector, start, end }, largest) {
  const size = Math.min(largest, 260 * (end - start));
  const [x, y] = point((start + end) / 2, PICTURES_AT + (22 - size) / 1.7);
  const frame = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("svg", frame, drawing(sector));
}
