// Put it right: a row for each player with what the box believes, and Cancel and Save.

import { drawing, find, findAll, html } from "./dom.js";
import { isDraft, offer, placing } from "./prompt.js";

const draft = find(".draft");

export function drawDraft(state) {
  const focused = findAll("button", draft).indexOf(document.activeElement);
  draft.hidden = find(".verdict").hidden = !isDraft(state);
  if (draft.hidden) state.placingAsked = null;
  draft.replaceChildren(...(draft.hidden ? [] : state.hands.map((hand) => row(hand, state))));
  findAll("button", draft)[focused]?.focus();
}

/** A tap that changes only this page: which piece the board moves. */
export function listenForDraft(redraw) {
  draft.addEventListener("click", ({ target }) => {
    const { place } = target.closest("button")?.dataset ?? {};
    if (place) redraw({ placingAsked: place });
  });
}

const turnOf = (colour, { prompt }) =>
  prompt?.options.find(({ about, values }) => about?.colour === colour && values.length === 0);

function row({ player, colour }, state) {
  const next = !turnOf(colour, state);
  const note = next ? [html("small", {}, draft.dataset.playsNext)] : [];
  const name = html("button", { class: "name", "data-player": colour, "aria-label": player, "data-quick": "", "aria-pressed": next }, html("span", {}, player), ...note);
  if (!next) offer(name, turnOf(colour, state), state);
  const own = state.prompt.options.filter(({ about, values }) => about?.colour === colour && values.length > 0);
  const group = html("div", { role: "group", "aria-label": player, "aria-current": next }, name, ...own.map((each) => entry(each, state)));
  group.style.setProperty("--player", colour);
  return group;
}

function entry(option, state) {
  const { name, label, about, values, current } = option;
  const at = values.findIndex((value) => value.name === current);
  if (values[0].place) {
    const pressed = option === placing(state);
    return html("button", { "data-place": name, "aria-label": label, "aria-pressed": pressed }, drawing(about));
  }
  if (values.length === 2) {
    return answer(values[1 - at], state, { "aria-label": about.label, "aria-pressed": at === 1 }, drawing(about));
  }
  const step = (by, words, sign) => answer(values[at + by], state, { "aria-label": `${words}: ${about.label}` }, sign);
  const number = html("output", {}, drawing(about), values[at].label);
  const caption = html("small", { "aria-hidden": true }, about.label);
  return html("div", { class: "count", role: "group", "aria-label": label }, step(-1, draft.dataset.fewer, "−"), number, step(1, draft.dataset.more, "+"), caption);
}

function answer(option, state, attributes, content) {
  const button = html("button", { ...attributes, "data-quick": "" }, content);
  offer(button, option, state);
  return button;
}
