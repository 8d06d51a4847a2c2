// The parents' page: each topic, and what its controls do.

import { store } from "./api.js";
import "./board-files.js";
import { confirmed, showOutcome } from "./dialogs.js";
import { guardTaps, html, setText, svg } from "./dom.js";
import { change, download, get, on, openTopic, topic } from "./forms.js";

const read = async (path) => (await get(path)).json();

const names = topic("names", async (form) => {
  const settings = await read("settings");
  const typing = { maxlength: settings.longest_name, autocomplete: "off", autocapitalize: "words" };
  const field = ({ player, label, name }) => html("label", {}, label, html("input", { name: player, value: name, ...typing }));
  form.querySelector(".fields").replaceChildren(...settings.names.map(field));
});
on(names, "submit", () => change("settings", { names: Object.fromEntries(new FormData(names)) }));

async function showComfort(section) {
  const settings = await read("settings");
  section.querySelector("[name=brightness]").max = Math.ceil(settings.brightest * 100) / 100;
  for (const control of section.querySelectorAll("[name]")) control.value = settings[control.name];
}
const comfort = topic("comfort", showComfort);
on(comfort, "change", async ({ target: { name, type, value } }) => {
  try {
    await change("settings", { [name]: type === "range" ? Number(value) : value });
  } catch (error) {
    await showComfort(comfort); // The control goes back to what is true.
    throw error;
  }
  if (name === "language") location.reload();
});

topic("history", async (section) => {
  const { score, games } = await read("history");
  const row = ({ id, title, when, outcome }) =>
    html("li", {}, html("a", { href: `#replay/${id}` }, html("b", {}, title), html("span", {}, when), html("span", {}, outcome)));
  section.querySelector(".score").replaceChildren(...score.map((line) => html("li", {}, line)));
  const list = section.querySelector(".games");
  list.replaceChildren(...(games.length ? games.map(row) : [html("li", {}, list.dataset.empty)]));
});

topic("replay", async (section, id) => {
  const [heading, list] = section.children;
  list.replaceChildren();
  const { title, outcome, moves } = await read(`history/${Number(id)}`);
  setText(heading, `${title} · ${outcome}`);
  const move = ({ number, lines }) => html("li", { value: number }, ...lines.map((line) => html("p", {}, line)));
  list.replaceChildren(...moves.map(move));
});

const kit = topic("kit", async (form) => {
  const { printable } = await read("boards");
  form.elements.board.replaceChildren(...printable.map(({ value, label }) => html("option", { value }, label)));
});
on(kit, "submit", async () => download(await get("kit", Object.fromEntries(new FormData(kit)))));

const backup = topic("backup", () => {});
on(backup.querySelector("button"), "click", async () => download(await change("backup", {})));
on(backup.querySelector("input"), "change", async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (!file || !(await confirmed(target.parentElement.dataset.question))) return false;
  return (await change("restore", file)).json();
});

async function showDevices(section) {
  const { link, code } = await read("devices");
  section.querySelector(".invitation").hidden = !link;
  section.querySelector(".alone").hidden = Boolean(link);
  if (!link) return;
  setText(section.querySelector(".link"), link);
  const d = code.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const viewBox = `-4 -4 ${code.length + 8} ${code.length + 8}`;
  section.querySelector(".code").replaceChildren(svg("svg", { viewBox }, svg("path", { d })));
}
const devices = topic("devices", showDevices);
on(devices.querySelector("button"), "click", async ({ target }) => {
  if (!(await confirmed(target.dataset.question))) return false;
  const key = await (await change("shut-out", {})).json();
  store("key", key);
  history.replaceState(null, "", `?key=${key}${location.hash}`);
  await showDevices(devices);
});

topic("checks", async (section) => {
  const list = section.querySelector("ul");
  list.replaceChildren();
  showOutcome("working");
  const row = ({ verdict, sign, topic: about, advice }) =>
    html("li", { "data-verdict": verdict }, html("b", {}, about), html("span", {}, sign), html("p", {}, advice));
  list.replaceChildren(...(await read("checks")).map(row));
  showOutcome(null);
});

guardTaps();
openTopic();
