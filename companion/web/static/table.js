// Keeps the table's newest state, and redraws the parts of the page that it changes.

import { store, Connection } from "./api.js";
import { drawBoard, markBoard } from "./board.js";
import { drawDraft, listenForPlacing } from "./corrections.js";
import { dropQuestion } from "./dialogs.js";
import { find, setText } from "./dom.js";
import { followMenu, followPrompt, listenForBack, listenForTaps } from "./input.js";
import { drawChoices, drawHands, drawHeader, drawSpotlight, drawStory, markChoices, setStage } from "./panels.js";
import { drawSpeaker, listenForSpeaker, playSound, speak } from "./sound.js";
import { drawWheel, markWheel, turnNeedle } from "./wheel.js";

/** What to do when any of the named parts changes, in this order. state.py lists the parts. */
const PAINTERS = [
  [drawHeader, "turn", "task", "news", "warning", "grid", "sectors", "hands", "prompt", "opening", "canUndo", "canCorrect"],
  [drawSpeaker, "muted"],
  [setStage, "grid", "sectors", "picture", "prompt"],
  [drawBoard, "grid"],
  [markBoard, "grid", "hands", "prompt", "opening", "cursor", "placingAsked"],
  [drawDraft, "grid", "hands", "prompt", "opening", "cursor", "placingAsked"],
  [drawWheel, "sectors"],
  [turnNeedle, "sectors", "needle"],
  [markWheel, "sectors", "needle", "prompt", "opening"],
  [drawChoices, "prompt", "grid", "sectors"],
  [markChoices, "prompt", "grid", "sectors", "opening", "cursor"],
  [drawSpotlight, "picture", "prompt"],
  [drawHands, "hands"],
  [drawStory, "story", "prompt", "grid", "sectors", "hands"],
  [dropQuestion, "opening"], // A question is about one opening of one prompt.
  [followPrompt, "opening"],
  [followMenu, "opening"],
  [speak, "speech"],
];

const state = { opening: null };

function onParts(parts, first) {
  const restarted = state.run && parts.run && parts.run !== state.run;
  if (restarted || (parts.language && parts.language !== document.documentElement.lang)) {
    location.reload();
    return;
  }
  const changed = redraw(parts);
  if (changed.has("sound") && !first) playSound(state);
}

function redraw(parts) {
  const differs = (name) => JSON.stringify(parts[name]) !== JSON.stringify(state[name]);
  const changed = new Set(Object.keys(parts).filter(differs));
  Object.assign(state, parts);
  for (const [paint, ...names] of PAINTERS) {
    if (names.some((name) => changed.has(name))) paint(state);
  }
  return changed;
}

function onProblem(trouble) {
  const notice = find(".trouble");
  setText(notice, notice.dataset[trouble]);
  document.body.classList.toggle("cut-off", Boolean(trouble));
}

// With the key remembered, the table's bare address is enough next time.
store("key", new URLSearchParams(location.search).get("key"));

const connection = new Connection({ onParts, onProblem });
listenForTaps(state, connection);
listenForPlacing(redraw);
listenForSpeaker(state, () => connection.send({ do: "unmute" }));
listenForBack(() => connection.send({ do: "back", opening: state.opening }));
