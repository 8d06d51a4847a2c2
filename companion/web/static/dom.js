// Builds elements. Text only ever goes in as text nodes, so a name from a file cannot be markup.

const SVG = "http://www.w3.org/2000/svg";
const FACINGS = { left: "scale(-1 1)", up: "rotate(-90)", down: "rotate(90)" };

/** The templates decide which kind of element a selector finds, so the type checker cannot know.
    @type {(selector: string, within?: ParentNode) => any} */
export const find = (selector, within = document) => within.querySelector(selector);

/** @type {(selector: string, within?: ParentNode) => any[]} */
export const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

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
/** From table/guards.py. The table guards what reaches it, but cannot guard the page's own buttons. */
const DOUBLE_TAP_MILLISECONDS = Number(document.body.dataset.doubleTap);

/** Shows that a tap on `control` did nothing. */
export function refuse(control) {
  if (!control) return;
  animate(control, { rotate: ["0deg", "-5deg", "5deg", "0deg"] }, 220);
  control.animate({ opacity: [0.4, 1] }, 300);
}

/** Each tap that is stopped is refused in sight, and `onIgnored` hears of it. Controls marked
    data-quick take taps at any speed from each other. One that `takesRepeatedTaps` takes a tap after
    stopped ones, unless it is itself half of a double tap that did something.
    @param {{ onIgnored?: () => void, takesRepeatedTaps?: (control: Element) => boolean }} hooks */
export function guardTaps({ onIgnored, takesRepeatedTaps } = {}) {
  let [lastTap, lastAction, lastWasQuick] = [-Infinity, -Infinity, false];

  function guard(event) {
    if (event.detail === 0 || event.target.closest("input:not([type=file]), select, textarea")) return; // A key clicks too.
    const control = event.target.closest("button, a");
    const since = event.timeStamp - (control && takesRepeatedTaps?.(control) ? lastAction : lastTap);
    const quick = Boolean(control?.matches("[data-quick]"));
    lastTap = event.timeStamp;
    if (since < DOUBLE_TAP_MILLISECONDS && !(quick && lastWasQuick)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      refuse(control);
      onIgnored?.();
      return;
    }
    lastWasQuick = quick;
    if (control && control.getAttribute("aria-disabled") !== "true") lastAction = event.timeStamp;
  }

  addEventListener("click", guard, { capture: true });
}
