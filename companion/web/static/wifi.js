// The parents' topic that chooses, changes or forgets the home's Wi-Fi.

import { confirmed } from "./dialogs.js";
import { html, setText } from "./dom.js";
import { change, on, read, topic } from "./forms.js";

const section = topic("network", showWhereabouts);
const [whereabouts, search, forget, form] = section.children;
const { network, typed, password } = form.elements;
let networks = [];

function show(...shown) {
  for (const element of [search, forget, form]) element.hidden = !shown.includes(element);
}

async function showWhereabouts() {
  show();
  const { told, hasHome } = await read("wifi");
  setText(whereabouts, told.join(" "));
  show(search, hasHome && forget);
}

/** The last option is for a network that is not listed. */
const chosen = () => networks[network.selectedIndex];

function showFields() {
  typed.parentElement.hidden = Boolean(chosen());
  password.parentElement.hidden = chosen()?.isLocked === false;
}
network.addEventListener("change", showFields);

on(search, "click", async () => {
  networks = await change("wifi/search", {});
  network.replaceChildren(...[...networks.map(({ name }) => name), network.dataset.other].map((name) => html("option", {}, name)));
  showFields();
  show(form);
  return false;
});

on(form, "submit", async () => {
  setText(whereabouts, await change("wifi", { name: chosen()?.name ?? typed.value, password: password.value }));
  password.value = "";
  show();
  return false;
});

on(forget, "click", async () => {
  if (!(await confirmed(forget.dataset.question))) return false;
  await change("wifi/forget", {});
  setText(whereabouts, "");
  show(search);
  return true;
});
