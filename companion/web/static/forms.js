// What the parents' topics share: showing one at a time, running their actions, and asking the box.

import { address, store, stored, post } from "./api.js";
import { attempt, askForApproval, Refusal, showOutcome } from "./dialogs.js";
import { find, html, setText } from "./dom.js";

const painters = new Map();
let queue = Promise.resolve();

/** The element of a topic. `paint` fills it each time it is opened, given what follows its name. */
export function topic(name, paint) {
  const element = find(`[data-topic="${name}"]`);
  painters.set(name, (detail) => paint(element, detail));
  return element;
}

/** Has `element` run `task`, which gives a sentence for its outcome, or false if it did nothing. */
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

export function openTopic() {
  const [wanted, detail] = location.hash.slice(1).split("/");
  const name = painters.has(wanted) ? wanted : "";
  for (const element of document.querySelectorAll("[data-topic]")) {
    element.hidden = element.dataset.topic !== name;
    if (!element.hidden) setText(find("h1"), element.dataset.title);
  }
  const above = find(`[data-topic="${name}"]`).dataset.under;
  find(".up").href = name ? `#${above ?? ""}` : `/${location.search}`;
  return attempt(() => painters.get(name)?.(detail));
}

addEventListener("hashchange", openTopic);

let pass = stored("pass") ?? "";

export async function get(path, values) {
  return accepted(await fetch(address(`/parents/${path}`, values)));
}

/** Sends something for the box to examine, which changes nothing. */
export async function submit(path, body, values) {
  return accepted(await post(`/parents/${path}`, body, { values }));
}

/** The pass is tried first, so that a large file is not sent only to be refused. */
export async function change(path, body, values) {
  const headers = () => ({ "Parents-Pass": pass });
  if ((await fetch(address("/parents/pass"), { headers: headers() })).status === 401) {
    pass = await askForApproval("/parents/pass");
    store("pass", pass);
  }
  return accepted(await post(`/parents/${path}`, body, { values, headers: headers() }));
}

async function accepted(response) {
  if (response.status === 403) location.reload(); // We have been shut out.
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

export async function download(response) {
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
