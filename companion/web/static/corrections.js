// Put it right: a row for each player, in which each value that may be wrong is one tap away.

import { drawing, find, html } from "./dom.js";
import { isDraft, offer, placing } from "./prompt.js";

/** About as many buttons as a small phone can show, without and with a board. */
const ROOM = { alone: 56, beside: 28 };

const draft = find(".draft");

export function drawDraft(state) {
  const focused = [...draft.querySelectorAll("button")].indexOf(document.activeElement);
  draft.hidden = !isDraft(state);
  if (draft.hidden) state.placingAsked = null;
  draft.replaceChildren(...(draft.hidden ? [] : rows(state)));
  draft.querySelectorAll("button")[focused]?.focus();
}

/** Where several things have a place, a tap on one of them gives it the board. */
export function listenForPlacing(redraw) {
  draft.addEventListener("click", ({ target }) => {
    const asked = target.closest("[data-place]")?.dataset.place;
    if (asked) redraw({ placingAsked: asked });
  });
}

function rows(state) {
  const { prompt, hands, grid } = state;
  const counts = prompt.options.filter(({ values }) => values.length > 2 && !values[0].place);
  const left = (grid ? ROOM.beside : ROOM.alone) - (prompt.options.filter(({ values }) => values.length).length - counts.length);
  const span = Math.max(3, Math.floor(left / counts.length));
  return hands.map((hand) => {
    const own = prompt.options.filter(({ about }) => about?.colour === hand.colour);
    const turn = own.find(({ values }) => values.length === 0);
    // It is this player's turn already, so their name only closes the page.
    const name = turn
      ? answer(turn, state, { class: "name", "aria-label": turn.label }, hand.player)
      : html("button", { class: "name", "data-do": "back" }, hand.player);
    const entries = own.filter((option) => option !== turn).map((option) => entry(option, span, state));
    const row = html("div", { role: "group", "aria-label": hand.player, "aria-current": hand.active }, name, ...entries);
    row.style.setProperty("--player", hand.colour);
    return row;
  });
}

function entry(option, span, state) {
  const { name, label, about, values, current } = option;
  const at = values.findIndex((value) => value.name === current);
  if (values[0].place) {
    const pressed = option === placing(state);
    return html("button", { "data-place": name, "aria-label": label, "aria-pressed": pressed }, drawing(about));
  }
  if (values.length === 2) {
    return answer(values[1 - at], state, { "aria-label": about.label, "aria-pressed": at === 1 }, drawing(about));
  }
  // A count is more often short than over, so most of those on show are above it.
  const first = Math.max(0, Math.min(at - Math.floor(span / 3), values.length - span));
  const number = (value) => answer(value, state, { "aria-pressed": value.name === current }, value.label);
  const numbers = html("div", {}, ...values.slice(first, first + span).map(number));
  return html("div", { class: "count", role: "group", "aria-label": label }, drawing(about), numbers);
}

function answer(option, state, attributes, content) {
  const button = html("button", attributes, content);
  offer(button, option, state);
  return button;
}
