// The family's own boards. A file's faults are shown above its text, where they can be mended.

import { html } from "./dom.js";
import { change, get, on, submit, topic } from "./forms.js";

let fileName = null;

async function showBoards(section) {
  const list = section.querySelector("ul");
  const row = ({ entry, name, fault }) => {
    const remove = html("button", { class: "action", "aria-label": `${list.dataset.remove}: ${name}` }, list.dataset.remove);
    on(remove, "click", () => change("boards/remove", entry).then(() => showBoards(section)));
    return html("li", {}, html("b", {}, name), remove, ...(fault ? [html("p", { class: "fault" }, fault)] : []));
  };
  list.replaceChildren(...(await (await get("boards")).json()).own.map(row));
}

const boards = topic("boards", showBoards);
const draft = topic("board", () => fileName ?? location.replace("#boards"));
const editor = draft.querySelector("textarea");

/** Whether the board can be played. */
async function examine(file) {
  const { text, fault, line, warnings } = await (await submit("boards/check", file, { name: fileName })).json();
  const notes = warnings.map((warning) => html("li", {}, warning));
  draft.querySelector(".faults").replaceChildren(...(fault ? [html("li", { class: "fault" }, fault)] : notes));
  editor.value = text;
  draft.hidden = false; // At once, as a hidden field cannot be scrolled.
  if (line) pointAt(line);
  return !fault;
}

function pointAt(number) {
  const lines = editor.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  editor.scrollTop = (number - 3) * parseFloat(getComputedStyle(editor).lineHeight);
}

on(boards.querySelector("input"), "change", async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (!file) return false;
  fileName = file.name;
  await examine(file);
  location.hash = "board";
  return false;
});

on(draft, "submit", async () => {
  const file = new Blob([editor.value]);
  if (!(await examine(file))) return false;
  await change("boards", file, { name: fileName });
  history.back();
});
