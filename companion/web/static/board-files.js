// The family's own spinners and boards: their list, the form, and the editor for a hand-written file.
// What is being typed is stored as a draft, so that Back and a reload lose nothing.

import { store, stored } from "./api.js";
import { attempt, confirmed } from "./dialogs.js";
import { find, findAll, html, setText } from "./dom.js";
import { change, leaveFor, on, openTopic, options, read, rowButton, submit, topic } from "./forms.js";
import { arcs, dial, turnTo } from "./wheel.js";

const MAX_ROWS = { spinner: 60, symbols: 4 };

/** The open draft: its `form` or its `name` and `text`, and the `entry` and `version` that it edits. */
let draft = null;
let draftKey = "";
function keepDraft() {
  store(draftKey, JSON.stringify(draft));
  history.replaceState({ draftKey }, ""); // So that a reload goes on with it.
}

/**
 * `subject` is "spinner" or "edition" for a new one, "upload", or a board's entry in the settings.
 * A saved board opens as it is saved, and an earlier draft of it is only offered.
 */
async function openDraft(form, subject, fresh) {
  draftKey = `draft ${subject}`;
  const [earlier, saved] = [JSON.parse(stored(draftKey)), await fresh()];
  const resumed = earlier && (!saved?.entry || history.state?.draftKey === draftKey);
  draft = resumed ? earlier : saved;
  find(".unsaved", form).hidden = !resumed;
  find(".resume", form).hidden = resumed || !earlier;
}
const openEntry = async (entry) => ({ entry, ...(await read("boards/open", { entry })) });

function showFaults(form, { fault, warnings = [] }) {
  const lines = fault ? [html("li", { class: "fault" }, fault)] : warnings.map((each) => html("li", {}, each));
  find(".faults", form).replaceChildren(...lines);
}

/** It has no hub, so a few faces can have larger pictures. */
const miniature = (sectors) => dial(sectors, sectors.length <= 4 ? 32 : 22);

// The list

async function showBoards() {
  const [list, { own, removed }] = [find(".own"), await read("boards")];
  const words = list.dataset;
  const act = (label, name, path, body) => rowButton(label, name, () => change(path, body).then(showBoards));
  const row = ({ entry, name, sectors, fault, warnings = [] }) => {
    const href = `#design/${encodeURIComponent(entry)}`;
    const edit = html("a", { class: "action quiet", href, "aria-label": `${words.edit}: ${name}` }, words.edit);
    const notes = (fault ? [fault] : warnings).map((note) => html("p", { class: fault && "fault" }, note));
    const picture = html("span", { class: "dial" }, ...(sectors ? [miniature(sectors)] : []));
    return html("li", {}, picture, html("b", {}, name), html("div", { class: "line" }, edit, act(words.remove, name, "boards/remove", entry)), ...notes);
  };
  const gone = ({ id, name, holds }) =>
    html("li", { class: "gone" }, html("span", {}, html("b", {}, name), ` ${holds}`), act(words.putBack, name, "boards/put-back", id));
  list.replaceChildren(...own.map(row));
  find(".removed ul").replaceChildren(...removed.map(gone));
  find(".removed").hidden = !removed.length;
}

on(find("input", topic("boards", showBoards)), "change", async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (!file) return false;
  const { text } = await submit("boards/check", file, { name: file.name });
  const same = (await read("boards")).own.find(({ name }) => name === file.name.replace(/(\.toml|\.txt)+$/i, ""));
  if (same && !(await confirmed(target.parentElement.dataset.question))) return false;
  [draftKey, draft] = ["draft upload", { entry: "", version: "", ...(same && (await openEntry(same.entry))), name: file.name, text }];
  keepDraft();
  location.hash = "board/upload";
  return false;
});

// The form

let choices = {};
let sectors = null;
let previews = 0;

const design = topic("design", async (form, subject) => {
  form.inert = true; // Until it shows this draft, and not the last.
  const offered = await read("boards/form");
  choices = offered.choices;
  await openDraft(form, subject, () => (Object.hasOwn(offered.new, subject) ? { entry: "", version: "", form: offered.new[subject] } : openEntry(subject)));
  if (!draft.form) return location.replace(`#board/${encodeURIComponent(subject)}`);
  setText(find("h1"), form.dataset[draft.form.kind]);
  drawForm();
  form.inert = false;
  return preview();
});

function drawForm() {
  const { form } = draft;
  find(".rows > label input", design).value = form.name;
  find(".edition", design).hidden = form.kind !== "edition";
  for (const list of findAll("[data-list]", design)) {
    const rows = form[list.dataset.list];
    list.replaceChildren(...rows.map((row) => drawRow(`#${form.kind}-${list.dataset.list}`, row, rows)));
    list.nextElementSibling.hidden = rows.length >= MAX_ROWS[list.dataset.list];
  }
  for (const select of findAll(".bands select", design)) {
    select.replaceChildren(...options(choices.bands));
    select.value = Object.keys(form.bands).find((colour) => form.bands[colour] === select.name);
  }
}

function drawRow(template, row, rows) {
  const label = `${find(".own").dataset.remove} ${rows.indexOf(row) + 1}`;
  const remove = html("button", { class: "cross", type: "button", "aria-label": label }, "×");
  const group = html("div", { class: "entry" }, find(template).content.cloneNode(true), remove);
  for (const field of findAll("[name]", group)) {
    field.append(...options(choices[field.dataset.choices] ?? {}));
    field.value = row[field.name];
    field.addEventListener("input", () => {
      row[field.name] = field.type === "number" ? Number(field.value) : field.value;
      edited();
    });
    if (field.type !== "text") continue;
    field.addEventListener("paste", (event) => pasteRows(event, event.clipboardData.getData("text/plain"), row, rows));
    // A phone's keyboard types what its own clipboard holds.
    field.addEventListener("beforeinput", (event) => pasteRows(event, event.data, row, rows));
  }
  remove.addEventListener("click", () => {
    rows.splice(rows.indexOf(row), 1);
    drawForm();
    edited();
  });
  return group;
}

/** A column or a row of cells fills this row and new ones. A field would run its lines together. */
function pasteRows(event, text, row, rows) {
  if (!/[\r\n\t]/.test(text?.trim() ?? "")) return;
  event.preventDefault();
  const { name, value, selectionStart, selectionEnd } = event.target;
  const items = [value.slice(0, selectionStart), ...text.split(/[\r\n\t]/), value.slice(selectionEnd)];
  const names = items.map((item) => item.trim().replace(/^(?:[-•*]|\d+[.)])\s+(?=\p{L})/u, "")).filter(Boolean);
  const at = rows.indexOf(row);
  const later = rows.slice(at + 1).filter((each) => each[name]);
  const plain = { ...row, picture: "", ...("colour" in row && { colour: "" }) };
  rows.splice(at, Infinity, ...names.map((each, number) => ({ ...(number ? plain : row), [name]: each })), ...later);
  drawForm();
  edited();
}

function edited() {
  keepDraft();
  attempt(preview);
}

async function preview() {
  const number = ++previews;
  const found = await submit("boards/preview", draft.form);
  if (number !== previews) return; // A newer one is on its way.
  sectors = found.sectors;
  find(".dial", design).replaceChildren(...(sectors ? [miniature(sectors)] : []));
  find(".trial").setAttribute("aria-disabled", !sectors);
  setText(find(".result"), null);
  showFaults(design, draft.form.spinner.some(({ face }) => face) ? found : {}); // Not before anything is typed.
}

find(".rows > label input", design).addEventListener("input", ({ target }) => {
  draft.form.name = target.value;
  keepDraft();
});

// Each edge has its own colour, so choosing one swaps two edges.
find(".bands").addEventListener("change", ({ target: { name: side, value: colour } }) => {
  const { bands } = draft.form;
  const before = Object.keys(bands).find((each) => bands[each] === side);
  [bands[before], bands[colour]] = [bands[colour], side];
  drawForm();
  edited();
});

for (const button of findAll("[data-add]", design)) {
  button.addEventListener("click", () => {
    const face = draft.form.kind === "edition" ? "red" : "";
    const blank = { spinner: { face, weight: 1, colour: "", picture: "" }, symbols: { name: "", count: 4, picture: "" } };
    draft.form[button.dataset.add].push(blank[button.dataset.add]);
    drawForm();
    find(".entry:last-child [name]", button.previousElementSibling).focus();
    edited();
  });
}

find(".trial").addEventListener("click", async () => {
  if (!sectors) return;
  const [spans, needle] = [arcs(sectors), find(".needle", design)];
  const at = spans[0].start + Math.random();
  setText(find(".result"), null);
  turnTo(needle, at, 2);
  await Promise.allSettled(needle.getAnimations().map(({ finished }) => finished));
  setText(find(".result"), (spans.find(({ end }) => at < end) ?? spans[0]).sector.label);
});

on(design, "submit", async () => {
  await change("boards/form", draft.form, { entry: draft.entry, version: draft.version });
  store(draftKey, null);
  leaveFor("boards", draft.form.kind);
  return false;
});

// The editor

const editing = topic("board", async (form, subject) => {
  await openDraft(form, subject, () => (subject === "upload" || !subject ? null : openEntry(subject)));
  if (!draft) return location.replace("#boards");
  editor.value = draft.text;
  return examine();
});
const editor = find("textarea", editing);

/** Shows the text's faults, selects the first one's line, and returns it. */
async function examine() {
  const found = await submit("boards/check", new Blob([editor.value]), { name: draft.name });
  showFaults(editing, found);
  if (found.line) selectLine(found.line);
  return found.fault;
}

function selectLine(number) {
  const lines = editor.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  editor.scrollTop = (number - 3) * parseFloat(getComputedStyle(editor).lineHeight);
}

editor.addEventListener("input", () => {
  draft.text = editor.value;
  keepDraft();
});

on(editing, "submit", async () => {
  if (await examine()) return false;
  const { name, entry, version } = draft;
  await change("boards", new Blob([editor.value]), { name, entry, version });
  store(draftKey, null);
  leaveFor("boards", "saved");
  return false;
});

for (const button of findAll(".resume")) {
  button.addEventListener("click", () => {
    history.replaceState({ draftKey }, "");
    openTopic();
  });
}

for (const button of findAll(".again")) {
  button.addEventListener("click", async () => {
    if (!(await confirmed(button.dataset.question))) return;
    store(draftKey, null);
    openTopic();
  });
}
