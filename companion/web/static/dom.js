// Builds elements. Text only ever goes in as text nodes, so a name from a file cannot be markup.

const SVG = "http://www.w3.org/2000/svg";
const FACINGS = { left: "scale(-1 1)", up: "rotate(-90)", down: "rotate(90)" };

export const find = (selector) => document.querySelector(selector);

export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  element.append(...children);
  return element;
}

/** With null or undefined, the attribute is removed. */
export function setAttribute(element, name, value) {
  if (value == null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/** Leaves equal text alone, or a screen reader would read it out again. */
export function setText(element, text) {
  if (element.textContent !== (text ?? "")) element.textContent = text;
}

/** A piece or a picture: a symbol from the sheets, or failing that the matrix's own pixels, or a letter. */
export function drawing(thing) {
  const { drawing: name, colour, facing, width = 1, columns, pixels, glyph } = thing.picture ?? thing;
  const attributes = { class: "drawing", "aria-hidden": true, color: colour };
  if (pixels) return svg("svg", { ...attributes, viewBox: "0 0 100 100" }, panel(columns, pixels));
  if (glyph) {
    const disc = svg("circle", { r: 44, fill: colour ?? "#fff" });
    return svg("svg", { ...attributes, viewBox: "-50 -50 100 100" }, disc, svg("text", { y: 20 }, glyph));
  }
  const transform = `scale(${width} 1) ${FACINGS[facing] ?? ""}`;
  const symbol = svg("use", { href: `#${name}`, x: -50, y: -50, width: 100, height: 100, transform });
  return svg("svg", { ...attributes, viewBox: "-50 -50 100 100" }, symbol);
}

/** Pixels keep the dark ground that they were drawn for. */
function panel(columns, pixels) {
  const [width, height] = [columns + 1, pixels.length / columns + 1];
  const led = (fill, at) =>
    svg("rect", { x: (at % columns) + 0.54, y: Math.floor(at / columns) + 0.54, width: 0.92, height: 0.92, rx: 0.2, fill });
  const leds = pixels.flatMap((fill, at) => (fill ? [led(fill, at)] : []));
  const ground = svg("rect", { width, height, rx: 1.2, fill: "#0a1024" });
  return svg("svg", { x: 3, y: 3, width: 94, height: 94, viewBox: `0 0 ${width} ${height}`, stroke: "none" }, ground, ...leds);
}

export function animate(element, keyframes, options) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) element.animate(keyframes, options);
}

// The second tap of a double tap does nothing, wherever it lands. Every page listens for it.
/** The table has the same rule for what reaches it, but cannot guard the page's own buttons. */
const DOUBLE_TAP_MILLISECONDS = 400;

/** `onIgnored` hears of each tap that is stopped. A button that `takesQuickTaps` still takes a tap that
    follows stopped ones, as long as it is not itself half of a double tap that did something. */
export function guardTaps({ onIgnored = () => {}, takesQuickTaps = () => false } = {}) {
  let [lastTap, lastAction] = [-Infinity, -Infinity];

  function guard(event) {
    if (event.detail === 0) return; // A key clicks too, but never by haste.
    const control = event.target.closest("button, a");
    const since = event.timeStamp - (control && takesQuickTaps(control) ? lastAction : lastTap);
    lastTap = event.timeStamp;
    if (since < DOUBLE_TAP_MILLISECONDS) {
      event.preventDefault();
      event.stopImmediatePropagation();
      onIgnored(control);
    } else if (control && control.getAttribute("aria-disabled") !== "true") {
      lastAction = event.timeStamp;
    }
  }

  addEventListener("click", guard, { capture: true });
}
