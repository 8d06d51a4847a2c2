// Where on the page each option of a prompt goes. Its shape decides that, never its game.

import { setAttribute } from "./dom.js";

export const isDraft = ({ screen, prompt }) => screen === "fix" && Boolean(prompt?.options.some(({ about }) => about));
export const isOver = ({ prompt }) => prompt?.options.length === 0;
export const inMenu = ({ screen }) => !["game", "notice", "lesson"].includes(screen);
export const isMainMenu = ({ screen }) => screen === "main-menu";
/** A game's options. The page of a game that has no ways of playing, such as the spinner, is its options. */
export const isSetup = ({ screen, prompt }) =>
  Boolean(prompt) && (screen === "setup" || (screen === "game-page" && prompt.options.some(({ name, hidden }) => name === "start" && !hidden)));
export const needsTheBox = ({ prompt }) => prompt?.style === "confirm";

/** The wheel is the whole game: the box draws no board, and keeps no score. */
export const isSpinning = (state) =>
  state.screen === "game" && Boolean(state.sectors) && !state.grid && state.hands.every(({ score }) => !score) && !isOver(state);

/** The players move real pieces that the box does not draw, and report what they find. */
export const isReporting = (state) => state.canCorrect && !state.grid && state.hands.some(({ score }) => score) && !inMenu(state) && !isOver(state);

/** A page of the menu, a lesson or a notice may be about another game than the one on the table. */
export const awayFromGame = (state) => state.screen !== "game" || !(state.grid || state.sectors || state.hands.length);

/** The entry of a draft whose values the board offers: the one last asked for, or the mover's. */
export function placing({ prompt, hands, placingAsked }) {
  const entries = prompt?.options.filter(({ values }) => values[0]?.place) ?? [];
  const mover = hands.find((hand) => hand.active);
  const asked = entries.find(({ name }) => name === placingAsked);
  return asked ?? entries.find(({ about }) => about?.colour === mover?.colour) ?? entries[0];
}

/** `cells` are tapped on the board, `wheel` is answered by the spinner, and the rest are `cards`. */
export function placeOptions(state) {
  const { prompt, grid, sectors } = state;
  if (isDraft(state)) return { cells: placing(state)?.values ?? [], wheel: null, cards: [] };
  const options = prompt && !needsTheBox(state) && !state.lesson ? prompt.options.filter(({ hidden }) => !hidden) : [];
  const cells = options.filter((option) => grid && option.place);
  const others = options.filter((option) => !cells.includes(option));
  const wheel = (sectors && others.find(({ picture }) => !picture)) || null;
  const spins = wheel && (others.length === 1 || prompt.style === "spin");
  return spins ? { cells, wheel, cards: others.filter((option) => option !== wheel) } : { cells, wheel: null, cards: others };
}

/** Makes `button` answer with `option`. Without one it keeps its focus, but only refuses. */
export function offer(button, option, { opening, cursor }) {
  const open = Boolean(option) && opening !== null;
  button.dataset.do = "pick";
  setAttribute(button, "data-choice", open ? option.name : null);
  setAttribute(button, "aria-disabled", !open);
  button.classList.toggle("cursor", Boolean(option) && option.name === cursor);
}
