// The dialogs of every page: a yes-or-no question, and the wait for a hold of the big button.

import { events, post } from "./api.js";
import { drawing, find, setText } from "./dom.js";

const dialog = find("dialog[data-sure]");

export const areYouSure = (about) => `${about}. ${dialog.dataset.sure}`;

export function confirmed(question) {
  dialog.querySelector("h2").textContent = question;
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

export function dropQuestion() {
  dialog.close("no");
}

const approval = find(".approval");
const outcome = find(".outcome");

/** An error whose message is for people. */
export class Refusal extends Error {}

/** Resolves to what the box grants. Closing the dialog, or the page, withdraws the request. */
export async function askForApproval(path) {
  const request = new AbortController();
  const response = await post(path, {}, { signal: request.signal });
  if (response.status === 403 && path !== "/join") location.reload(); // We have been shut out.
  if (!response.ok) throw new Refusal(await response.text());
  approval.onclose = () => request.abort(new Refusal(""));
  try {
    for await (const news of events(response)) {
      for (const { picture, label, granted } of news) {
        if (granted) return granted;
        if (picture) show(picture, label);
      }
    }
  } catch (error) {
    throw request.signal.reason ?? error;
  } finally {
    approval.close();
  }
  throw new Refusal(outcome.dataset.unheld);
}

function show(picture, label) {
  const frame = approval.querySelector("[role=img]");
  frame.setAttribute("aria-label", label);
  frame.replaceChildren(drawing(picture));
  approval.showModal();
}

/** Shows one of the notice's own sentences, or none. */
export const showOutcome = (name) => setText(outcome, outcome.dataset[name]);

/** Runs `task`, and tells of its failure. */
export async function attempt(task) {
  showOutcome(null);
  try {
    await task();
  } catch (error) {
    setText(outcome, error instanceof Refusal ? error.message : outcome.dataset.lost);
  }
}
