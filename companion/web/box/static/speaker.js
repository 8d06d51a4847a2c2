// Plays the samples that the box's mixer streams. Only the page that was pressed last gets them.

import { address } from "../../static/api.js";

const RATE = Number(document.body.dataset.rate);
/** In samples: the start that the stream is given, and the lag beyond which silence is skipped. */
const [LEAD, LONGEST_LAG] = [0.08 * RATE, 0.2 * RATE];

let audio = null;
let listening = false;
let next = 0;

export async function startSound() {
  audio ??= new AudioContext({ sampleRate: RATE });
  await audio.resume();
  if (listening) return;
  listening = true;
  await listen().catch(() => null); // The next press tries again.
  listening = false;
}

async function listen() {
  const response = await fetch(address("/box/sound"), { method: "POST" });
  if (!response.ok) return;
  const reader = response.body.getReader();
  let odd = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const bytes = Uint8Array.from([...odd, ...read.value]); // A read may end in the middle of a sample.
    const samples = new Int16Array(bytes.buffer, 0, bytes.length >> 1);
    odd = [...bytes.subarray(samples.byteLength)];
    play(samples);
  }
}

function play(samples) {
  const now = Math.ceil(audio.currentTime * RATE);
  if (next < now) next = now + LEAD;
  if (samples.some(Boolean)) {
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
    buffer.copyToChannel(Float32Array.from(samples, (sample) => sample / 2 ** 15), 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(next / RATE);
  } else if (next - now > LONGEST_LAG) return;
  next += samples.length;
}
