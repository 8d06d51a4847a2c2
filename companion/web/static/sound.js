// The table's words and tunes. Screen readers always get the words; the speaker, once asked for.

import { store, stored } from "./api.js";
import { find, html } from "./dom.js";
import { showNote } from "./panels.js";
import { awayFromGame } from "./prompt.js";

const VOLUME = 0.15;
const ANNOUNCEMENTS_KEPT = 4;

const toggle = find(".speak");
let wanted = stored("sound") === "on";
let audio = null; // Browsers allow sound only after a press.
let tune = null;

const isOn = ({ muted }) => wanted && !muted;

export function playSound(state) {
  if (!isOn(state) || !audio || state.sound.notes.length === 0) return;
  tune?.disconnect();
  tune = new GainNode(audio, { gain: 0 });
  const tone = new OscillatorNode(audio, { type: "triangle" });
  let at = audio.currentTime;
  for (const [hertz, seconds] of state.sound.notes) {
    if (hertz) tone.frequency.setValueAtTime(hertz, at);
    tune.gain.setTargetAtTime(hertz ? VOLUME : 0, at, 0.003);
    at += seconds;
  }
  tune.gain.setTargetAtTime(0, at, 0.01);
  tone.connect(tune).connect(audio.destination);
  tone.start();
  tone.stop(at + 0.1);
}

let newest = null;

/** The box sends the last few sentences that it has begun. A page that has just opened says only the last. */
export function speak(state) {
  const sentences = newest === null ? state.speech.slice(-1) : state.speech.filter(({ number }) => number > newest);
  newest = state.speech.at(-1)?.number ?? 0;
  const log = find(".announcer");
  log.append(...sentences.map(({ text }) => html("p", {}, text)));
  while (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild.remove();
  if (isOn(state) && audio) sayAloud(sentences.map(({ text }) => text));
}

let awake = false;

/** A locked phone falls silent, so a game keeps the screen on. Only a secure page can: the box's own
    machine, or one behind HTTPS. Any other device is told so, once. */
export async function keepAwake(state) {
  if (awake || document.hidden || awayFromGame(state)) return;
  awake = true;
  try {
    (await navigator.wakeLock.request("screen")).onrelease = () => (awake = false);
  } catch {
    if (!stored("told of the lock")) showNote("mayLock", 12);
    store("told of the lock", "yes");
  }
}

/** The button shows whether this device is heard, so it is off while the table is muted. */
export function drawSpeaker(state) {
  toggle.setAttribute("aria-pressed", isOn(state));
  toggle.querySelector("use").setAttribute("href", isOn(state) ? "#sound" : "#muted");
  if (!isOn(state)) stopSpeaking();
}

export function listenForSpeaker(state, unmute) {
  toggle.addEventListener("click", () => {
    wanted = !isOn(state);
    store("sound", wanted ? "on" : null);
    drawSpeaker(state);
    if (wanted && state.muted) unmute();
    else if (wanted) sayAloud(state.speech.slice(-1).map(({ text }) => text));
  });

  addEventListener("click", () => {
    if (!wanted) return;
    if (!audio) {
      // Otherwise an iPhone's silent switch would mute the tunes, though not the speech.
      if ("audioSession" in navigator) Object.assign(navigator.audioSession, { type: "playback" });
      audio = new AudioContext();
      if (!window.speechSynthesis?.speaking) sayAloud([""]); // Its first speech must come from a press.
    }
    audio.resume(); // A phone suspends its audio while it sleeps.
  });
}

// Speech. The box has already left out what may be dropped, so every sentence is said, in order.
const HOME_REGIONS = { en: "en-gb", fr: "fr-fr" };

const synthesiser = window.speechSynthesis;
let waiting = [];
let speaking = null; // Held, or the browser may drop it and never tell of its end.

function sayAloud(sentences) {
  waiting.push(...sentences);
  if (!speaking || !(synthesiser.speaking || synthesiser.pending)) sayNext();
}

export function stopSpeaking() {
  [waiting, speaking] = [[], null];
  synthesiser?.cancel();
}

function sayNext() {
  speaking = null;
  if (!synthesiser || waiting.length === 0) return;
  const utterance = (speaking = new SpeechSynthesisUtterance(waiting.shift()));
  const voice = bestVoice(document.documentElement.lang);
  utterance.lang = voice?.lang ?? document.documentElement.lang;
  if (voice) utterance.voice = voice;
  utterance.onend = utterance.onerror = () => speaking === utterance && sayNext();
  synthesiser.speak(utterance);
}

/** The family's own accent if the device names one, and otherwise that of France or Britain. */
function bestVoice(language) {
  const tag = (name) => name.toLowerCase().replace("_", "-");
  // Some voices run on their maker's servers.
  const voices = synthesiser.getVoices().filter(({ lang, localService }) => localService && lang.startsWith(language));
  const preferred = [...navigator.languages.map(tag), HOME_REGIONS[language]];
  return preferred.map((wanted) => voices.find(({ lang }) => tag(lang) === wanted)).find(Boolean) ?? voices[0];
}
