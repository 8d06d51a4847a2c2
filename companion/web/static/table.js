// Keeps the table's newest state, and redraws the parts of the page that it changes.

import { Connection, store } from "./api.js";
import { drawBoard, markBoard } from "./board.js";
import { closeList, drawChoices, drawSeats, markChoices } from "./choices.js";
import { drawDraft, listenForDraft } from "./corrections.js";
import { dropQuestion } from "./dialogs.js";
import { find, setText } from "./dom.js";
import { followPrompt, listenForBack, listenForTaps, onRefusal } from "./input.js";
import { drawCheck, drawExamples, drawHands, drawHeader, drawLesson, drawSpotlight, drawStory, setStage } from "./panels.js";
import { drawResult } from "./result.js";
import { drawSpeaker, keepAwake, listenForSpeaker, playSound, speak } from "./sound.js";
import { drawWheel, markWheel, turnNeedle } from "./wheel.js";

/** The parts that decide which kind of screen this is. */
const SCREEN = ["grid", "sectors", "hands", "prompt", "canCorrect", "screen"];

/** What to do when any of the named parts changes, in this order. state.py lists the parts.
    @type {[Function, ...string[]][]} */
const PAINTERS = [
  [drawHeader, ...SCREEN, "turn", "task", "news", "warning", "opening", "canUndo", "lesson", "spunBy"],
  [drawSpeaker, "muted"],
  [setStage, ...SCREEN, "picture", "examples"],
  [drawBoard, "grid"],
  [markBoard, ...SCREEN, "opening", "cursor", "placingAsked"],
  [drawDraft, ...SCREEN, "opening", "cursor", "placingAsked"],
  [drawWheel, "sectors"],
  [turnNeedle, "sectors", "needle"],
  [markWheel, "sectors", "needle", "turning", "prompt", "opening"],
  [drawResult, ...SCREEN, "needle", "turning", "spunBy", "picture"],
  [drawChoices, ...SCREEN],
  [markChoices, ...SCREEN, "opening", "cursor"],
  [drawSeats, "seats", "children", "prompt"],
  [drawSpotlight, "picture", "prompt", "grid", "hands"],
  [drawExamples, "examples"],
  [drawCheck, "checking", "prompt", "opening", "screen"],
  [drawLesson, "lesson", "prompt", "opening"],
  [drawHands, "hands"],
  [drawStory, ...SCREEN, "story"],
  [dropQuestion, "opening"], // A question is about one prompt.
  [closeList, "opening"],
  [followPrompt, "opening"],
  [onRefusal, "refusedAt"],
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
  keepAwake(state);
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
listenForDraft(redraw);
listenForSpeaker(state, () => connection.send({ do: "unmute" }));
listenForBack(state, connection);
