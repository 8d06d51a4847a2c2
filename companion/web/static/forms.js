// What the parents' topics share: showing one at a time, running their actions, and asking the box.

import { address, post, store, stored } from "./api.js";
import { askForApproval, attempt, Refusal, showOutcome } from "./dialogs.js";
import { find, findAll, html, setText } from "./dom.js";

const painters = new Map();
let queue = Promise.resolve();
let outcomeOnArrival = null;

/** The element of a topic. `paint` fills it each time it is opened, given what follows its name. */
export function topic(name, paint) {
  const element = find(`[data-topic="${name}"]`);
  painters.set(name, (detail) => paint(element, detail));
  return element;
}

/** Has `element` run `task`, which gives a sentence for its outcome, or false if it has none. */
export function on(element, type, task) {
  element.addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    const run = async () => {
      showOutcome("working");
      const outcome = await task(event);
      if (typeof outcome === "string") setText(find(".outcome"), outcome);
      else showOutcome(outcome === false ? null : "saved");
    };
    queue = queue.then(() => attempt(run)); // One at a time, so that they share one hold.
  });
}

/** A button for one row of a list. */
export function rowButton(label, about, task) {
  const button = html("button", { class: "action quiet", type: "button", "aria-label": `${label}: ${about}` }, label);
  on(button, "click", task);
  return button;
}

/** The options of a select, from an object of labels by value. */
export const options = (labels) => Object.entries(labels).map(([value, label]) => html("option", { value }, label));

/** Shows the topic that the address names, so that the browser's Back works. */
export async function openTopic() {
  const [wanted, detail] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const name = painters.has(wanted) ? wanted : "";
  for (const element of findAll("[data-topic]")) element.hidden = element.dataset.topic !== name;
  const { title, under = "" } = find(`[data-topic="${name}"]`).dataset;
  setText(find("h1"), title);
  find(".up").href = name ? `#${under}` : `/${location.search}`;
  await attempt(async () => {
    await painters.get(name)?.(detail);
    if (outcomeOnArrival) showOutcome(outcomeOnArrival);
    outcomeOnArrival = null;
  });
}

/** Leaves a finished form for another topic, where `outcome` is shown. */
export function leaveFor(name, outcome) {
  outcomeOnArrival = outcome;
  location.replace(`#${name}`);
}

addEventListener("hashchange", openTopic);

export async function read(path, values) {
  return answerOf(await fetch(address(`/parents/${path}`, values)));
}

/** Sends something that changes nothing. */
export async function submit(path, body, values) {
  return answerOf(await post(`/parents/${path}`, body, { values }));
}

let token = stored("pass") ?? "";

/** Sends a change. The token is tried first, so that a large file is not sent only to be refused. */
export async function change(path, body, values) {
  const headers = () => ({ "Parents-Pass": token });
  if ((await fetch(address("/parents/pass"), { headers: headers() })).status === 401) {
    token = await askForApproval("/parents/pass");
    store("pass", token);
  }
  return answerOf(await post(`/parents/${path}`, body, { values, headers: headers() }));
}

async function answerOf(response) {
  if (response.status === 403) location.reload(); // We have been shut out, and the box says so.
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}
