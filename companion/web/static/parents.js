// The parents' page: each topic, and what its controls do.

import "./board-files.js";
import "./children.js";
import "./wifi.js";
import { address, store } from "./api.js";
import { attempt, confirmed, showOutcome } from "./dialogs.js";
import { find, findAll, guardTaps, html, setText, svg } from "./dom.js";
import { change, on, openTopic, options, read, submit, topic } from "./forms.js";

async function showComfort(section) {
  const settings = await read("settings");
  const speaker = find("[name=speaker]", section);
  const unplugged = { [settings.speaker]: settings.speaker };
  speaker.replaceChildren(...options({ ...unplugged, "": speaker.dataset.automatic, ...settings.speakers }));
  find(".speaker").hidden = !settings.speakers;
  find("[name=brightness]").max = Math.ceil(settings.brightest * 100) / 100;
  for (const control of findAll("[name]", section)) control.value = settings[control.name];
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
on(find("button", comfort), "click", () => submit("speaker/test", {}));

/** Each name is isolated, or two in a right-to-left script would change places. */
const playersOf = ({ players }) => players.flatMap((name) => [", ", html("bdi", {}, name)]).slice(1);

const [gameList, earlier] = [find(".games"), find(".earlier")];
function addGames({ games, more }) {
  const row = (game) => {
    const lines = [playersOf(game), [game.board], [game.outcome]].map((line) => html("p", {}, ...line));
    return html("li", {}, html("a", { href: `#replay/${game.id}` }, html("b", {}, game.title), html("span", {}, game.when), ...lines));
  };
  gameList.append(...games.map(row));
  earlier.hidden = !more;
  earlier.value = games.at(-1)?.id;
  return false;
}
on(earlier, "click", async () => addGames(await read("history", { before: earlier.value })));

topic("history", async () => {
  const played = await read("history");
  const tables = find(".wins");
  const count = ([child, number]) => html("tr", {}, html("th", { scope: "row" }, child), html("td", {}, number));
  const table = ([game, winners]) => html("table", {}, html("caption", {}, `${tables.dataset.wins} · ${game}`), ...winners.map(count));
  tables.replaceChildren(...Object.entries(played.wins).map(table));
  gameList.replaceChildren(...(played.games.length ? [] : [html("li", {}, gameList.dataset.empty)]));
  addGames(played);
});

topic("replay", async (section, id) => {
  const [heading, about, list] = section.children;
  list.replaceChildren();
  const { title, outcome, players, board, moves } = await read(`history/${Number(id)}`);
  setText(heading, `${title} · ${outcome}`);
  about.replaceChildren(...playersOf({ players }), html("br", {}), board);
  const move = ({ number, lines }) => html("li", { value: number }, ...lines.map((line) => html("p", {}, line)));
  list.replaceChildren(...moves.map(move));
});

// Files are plain links to the box. A phone may refuse a download that a script starts.
const kit = topic("kit", async () => {
  const { board } = kit.elements;
  const { trap, sirene, spinner } = board.dataset;
  const named = ({ value, label, isEdition }) => [value, `${isEdition ? sirene : spinner} · ${label}`];
  board.replaceChildren(...options({ trap, ...Object.fromEntries((await read("boards")).printable.map(named)) }));
  await showPrintouts();
});
async function showPrintouts() {
  const [list, chosen] = [find(".rows", kit), Object.fromEntries(new FormData(kit))];
  list.replaceChildren();
  const link = ([printout, title]) =>
    html("a", { class: "action", target: "_blank", href: address("/parents/kit", { ...chosen, printout }) }, `${title} (PDF)`);
  const links = Object.entries(await read("printouts", chosen)).map(link);
  list.replaceChildren(...(links.length ? links : [html("p", {}, list.dataset.empty)]));
}
kit.addEventListener("change", () => attempt(showPrintouts));

const backup = topic("backup", () => offerBackup(null));
function offerBackup(token) {
  const [button, link] = [find("button", backup), find("a", backup)];
  [button.hidden, link.hidden] = [Boolean(token), !token];
  link.href = address("/parents/backup", { token });
  return false;
}
on(find("button", backup), "click", async () => offerBackup(await change("backup/link", {})));
on(find("input", backup), "change", async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  return Boolean(file) && (await confirmed(target.parentElement.dataset.question)) && change("restore", file);
});

async function showDevices() {
  const { link, code, hotspot } = await read("devices");
  find(".hotspot").hidden = !hotspot;
  if (hotspot) {
    setText(find(".credentials"), `${hotspot.name} · ${hotspot.password}`);
    find(".hotspot .code").replaceChildren(qrCode(hotspot.code));
  }
  find(".invitation").hidden = !link;
  find(".alone").hidden = Boolean(link);
  if (!link) return;
  setText(find(".link"), link);
  find(".invitation .code").replaceChildren(qrCode(code));
}
function qrCode(code) {
  const d = code.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const viewBox = `-4 -4 ${code.length + 8} ${code.length + 8}`;
  return svg("svg", { viewBox }, svg("path", { d }));
}
on(find("button", topic("devices", showDevices)), "click", async ({ target }) => {
  if (!(await confirmed(target.dataset.question))) return false;
  const key = await change("shut-out", {});
  store("key", key);
  history.replaceState(null, "", `?key=${key}${location.hash}`);
  return showDevices();
});

topic("checks", async (section) => {
  const [answer, list] = section.children;
  answer.hidden = true;
  list.replaceChildren();
  showOutcome("working");
  const findings = await read("checks"); // The worst comes first.
  const row = ({ verdict, sign, topic: about, advice }) =>
    html("li", { "data-verdict": verdict }, html("b", {}, about), html("span", {}, sign), html("p", {}, advice));
  setText(answer, answer.dataset[findings[0].verdict]);
  answer.hidden = false;
  list.replaceChildren(...findings.map(row));
  showOutcome(null);
});

guardTaps();
// A Pi has no clock, and the history needs the zone. If this fails, the topic that opens says so.
submit("clock", { seconds: Date.now() / 1000, zone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? "" }).then(openTopic, openTopic);
