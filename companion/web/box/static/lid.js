// Draws the box from above, unlit. Lengths are about millimetres, and each part is drawn round its centre.

const TURNS = { up: 0, right: 0.25, down: 0.5, left: 0.75 };
const SIDES = Object.keys(TURNS);
const [BAND, GAP, MARGIN, WALL] = [9, 6, 9, 7];
const [RING, DIAL, DIAL_RIM] = [29.5, 45, 10];
const ARROW_REACH = 24;

function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

const polar = (radius, turns) => [radius * Math.sin(2 * Math.PI * turns), -radius * Math.cos(2 * Math.PI * turns)];
const at = (place, ...children) => svg("g", { transform: `translate(${place})` }, ...children);
const circle = (r, attributes) => svg("circle", { r, ...attributes });
const square = (side, attributes) => svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side, ...attributes });
const range = (length) => [...Array(length).keys()];
const pointer = (size, turns, attributes) =>
  svg("path", { d: `M0 ${-size}L${size} ${0.7 * size}H${-size}Z`, transform: `rotate(${360 * turns})`, ...attributes });

/** An 8×8 picture, as one path for each colour. */
function picture(pixels, side) {
  const path = (fill) => pixels.map((pixel, n) => (pixel === fill ? `M${n % 8} ${n >> 3}h1v1h-1z` : "")).join("");
  const paths = [...new Set(pixels)].filter(Boolean).map((fill) => svg("path", { d: path(fill), fill }));
  return svg("g", { transform: `scale(${side / 8}) translate(-4 -4)` }, paths);
}

/** LEDs behind a diffuser: their light adds to its dark tone, and spreads beyond each of them. */
function lights(name, leds, ...over) {
  return [
    svg("g", { class: "light" }, svg("g", { class: name, id: name }, leds)),
    ...over.flat(),
    svg("use", { href: `#${name}`, class: "glow", filter: "url(#glow)" }),
  ];
}

function matrix({ size, round }, side) {
  const pitch = side / size;
  const places = range(size * size).map((n) => [n % size, Math.floor(n / size)].map((i) => (i + 0.5) * pitch - side / 2));
  const each = (attributes) =>
    places.map((place) => at(place, square(pitch * (round ? 0.8 : 0.9), { rx: pitch * (round ? 0.4 : 0.2), ...attributes })));
  const leds = lights("matrix", each({ class: "led", fill: "#000000" }), each({ fill: "url(#diffuser)" }));
  return [square(side + 2, { class: "window", rx: 1 }), ...each({ class: "unlit" }), ...leds];
}

function windowPanel(lid) {
  const side = lid.size > 8 ? 160 : 80;
  const [pitch, edge] = [side / lid.size, side / 2 + 1];
  // Each band also takes the corner after it, clockwise, for its picture.
  const bands = SIDES.filter((name) => lid.bands[name]).map((name) => {
    const { shade, ink, pixels } = lid.bands[name];
    const [turns, middle] = [TURNS[name], edge + BAND / 2];
    const [x, y] = polar(middle, turns);
    const names = lid.names.map(([place, column, row]) => {
      const along = place * pitch - side / 2;
      return svg("text", { fill: ink, ...(turns % 0.5 ? { x, y: along } : { x: along, y }) }, turns % 0.5 ? row : column);
    });
    const strip = { x: -edge, y: -edge - BAND, width: 2 * edge + BAND, height: BAND, transform: `rotate(${360 * turns})` };
    const corner = at(polar(middle * Math.SQRT2, turns + 0.125), picture(pixels, 6));
    return svg("g", { class: "band" }, svg("rect", { ...strip, fill: shade }), corner, names);
  });
  const cells = lid.cells.map(([x, y, leds]) =>
    svg("rect", { class: "cell", x: x * pitch - side / 2, y: y * pitch - side / 2, width: leds * pitch, height: leds * pitch }));
  return { side: 2 * (edge + BAND), parts: [...bands, ...matrix(lid, side), ...cells] };
}

function button(name, labels, ...parts) {
  return svg("g", { role: "button", "aria-label": labels[name], "data-button": name }, ...parts);
}

function arcadeButton(name, labels, radius, fill, mark = null) {
  const cap = svg("g", { class: "cap" }, circle(radius - 2.4, { fill }), mark, circle(radius - 2.4, { fill: "url(#gloss)" }));
  return button(name, labels,
    circle(radius, { cy: 1, class: "shadow" }), circle(radius, { fill }), circle(radius, { class: "bezel" }),
    circle(radius - 2, { class: "well" }), cap);
}

function dialPanel(lid, labels) {
  const go = arcadeButton("go", labels, 18, "#f4f6fb");
  if (!lid.ring) return { side: 44, parts: [go] };
  const sectors = lid.sectors.flatMap(({ start, end, shade, pixels }) => {
    const d = `M0 0L${polar(DIAL, start)}A${DIAL} ${DIAL} 0 ${Number(end - start > 0.5)} 1 ${polar(DIAL, end)}Z`;
    const side = Math.min(DIAL_RIM - 2.5, (end - start) * 150);
    return [svg("path", { class: "sector", d, fill: shade }), at(polar(DIAL - DIAL_RIM / 2, (start + end) / 2), picture(pixels, side))];
  });
  const radius = Math.min(3.1, (0.85 * Math.PI * RING) / lid.ring);
  const each = (attributes) => range(lid.ring).map((n) => at(polar(RING, n / lid.ring), circle(radius, attributes)));
  const leds = lights("ring", each({ class: "led", fill: "#000000" }));
  const disc = circle(DIAL - DIAL_RIM, { class: "window" });
  return { side: 2 * DIAL, parts: [...sectors, disc, ...each({ class: "unlit" }), ...leds, go] };
}

/** The pictures of what an arrow reports beside a real board: one for each game. */
function findings(lid, arrow, reach, apart, side) {
  const pictures = lid.findings.filter((finding) => finding.arrow === arrow).slice(0, 2);
  return pictures.map(({ pixels }, n) => {
    const aside = polar(apart * (n - (pictures.length - 1) / 2), TURNS[arrow] + 0.25);
    return at(polar(reach, TURNS[arrow]), at(aside, square(side, { class: "window", rx: side / 6 }), picture(pixels, 0.8 * side)));
  });
}

function arrowsPanel(lid, labels) {
  const parts = SIDES.flatMap((name) => {
    const mark = pointer(4.4, TURNS[name], { class: "mark" });
    return [at(polar(ARROW_REACH, TURNS[name]), arcadeButton(name, labels, 13.5, lid.buttons[name], mark)), ...findings(lid, name, 44, 10.5, 9)];
  });
  return { side: 98, parts };
}

function menuPanel(labels) {
  return { side: 44, parts: [at([0, -4], arcadeButton("back", labels, 13.5, "#2a3047")), svg("text", { class: "label", y: 16 }, labels.back)] };
}

/** The panels in the order of the printed lid. Beside a 16×16 they form a column. */
function wiredBox(lid, labels) {
  const screen = lid.size > 0 && windowPanel(lid);
  const menu = "back" in lid.buttons && menuPanel(labels);
  const arrows = "up" in lid.buttons && arrowsPanel(lid, labels);
  const dial = dialPanel(lid, labels);
  const grid = lid.size > 8 ? [[screen], [arrows, dial], [menu]] : arrows ? [[screen, dial], [menu, arrows]] : [[screen], [dial], [menu]];
  const columns = grid.map((column) => column.filter(Boolean)).filter((column) => column.length > 0);
  const rows = range(Math.max(...columns.map((column) => column.length)));
  const heights = rows.map((row) => Math.max(...columns.map((column) => (column.length === rows.length ? column[row].side : 0))));
  const widths = columns.map((column) => Math.max(...column.map((panel) => panel.side)));
  const length = (sides) => sides.reduce((sum, side) => sum + side + GAP, 2 * MARGIN - GAP);
  const middle = (sides, n) => length(sides.slice(0, n + 1)) - MARGIN - sides[n] / 2;
  const [width, height] = [length(widths), Math.max(length(heights), ...widths.map((side) => length([side])))];
  const panels = columns.flatMap((column, x) =>
    column.map((panel, y) => at([middle(widths, x), column.length > 1 ? middle(heights, y) : height / 2], panel.parts)));
  const screws = range(4).map((n) => at([n % 2 ? width - 6 : 6, n > 1 ? height - 6 : 6], circle(1.5, { class: "screw" })));
  const body = [
    svg("rect", { class: "wall", y: WALL, width, height, rx: 6 }),
    svg("rect", { class: "wood", width, height, rx: 6 }),
    svg("rect", { class: "paper", x: 2.5, y: 2.5, width: width - 5, height: height - 5, rx: 4 }),
  ];
  return { width, height: height + WALL, parts: [...body, ...screws, ...panels] };
}

/** A Sense HAT on its Pi. The stick is drawn large, with a quarter to push on each side of it. */
function senseHat(lid, labels) {
  const quarters = SIDES.map((name) => {
    const [start, end] = [TURNS[name] - 0.125, TURNS[name] + 0.125];
    const d = `M0 0L${polar(11, start)}A11 11 0 0 1 ${polar(11, end)}Z`;
    return button(name, labels, svg("path", { class: "quarter", d }), at(polar(7.8, TURNS[name]), pointer(1.7, TURNS[name], { class: "mark" })));
  });
  const knob = button("go", labels, circle(4.8, { class: "well" }), svg("g", { class: "cap" }, circle(4.2, { fill: "#23252d" }), circle(4.2, { fill: "url(#gloss)" })));
  const parts = [
    svg("rect", { class: "wall pi", y: 3, width: 85, height: 56, rx: 3 }),
    svg("rect", { class: "board", width: 85, height: 56, rx: 3 }),
    svg("rect", { class: "window", x: 7, y: 1, width: 51, height: 5, rx: 0.5 }),
    ...range(40).map((n) => at([8.4 + 2.54 * (n >> 1), 2.3 + 2.4 * (n % 2)], square(0.9, { class: "gold" }))),
    ...range(4).map((n) => at([n % 2 ? 61.5 : 3.5, n > 1 ? 52.5 : 3.5], circle(2.2, { class: "gold" }), circle(1.3, { class: "screw" }))),
    at([26, 29.5], matrix(lid, 38)),
    at([65.5, 31], SIDES.flatMap((name) => findings(lid, name, 14.6, 5.6, 5)), quarters, knob),
    svg("text", { class: "silk", x: 74, y: 5 }, "Sense HAT"),
    "back" in lid.buttons && at([77, 49], svg("g", { transform: "scale(0.35)" }, arcadeButton("back", labels, 13.5, "#2a3047"))),
  ];
  return { width: 85, height: 59, parts };
}

export function drawLid(box, lid) {
  const { width, height, parts } = (lid.hat ? senseHat : wiredBox)(lid, box.dataset);
  box.setAttribute("viewBox", `0 0 ${width} ${height}`);
  box.style.setProperty("--shape", width / height);
  box.querySelector(".parts").replaceChildren(...parts.filter(Boolean));
}
