// The parents' list of children, and each child's own form.

import { confirmed } from "./dialogs.js";
import { find, html, setText } from "./dom.js";
import { change, on, read, rowButton, submit, topic } from "./forms.js";

const names = topic("names", () => {
  find("ul", names).replaceChildren(); // An outdated row must not take a tap.
  return showChildren();
});
async function showChildren() {
  const list = find("ul", names);
  const { edit, remove } = list.dataset;
  const row = ({ id, name }) =>
    html(
      "li",
      {},
      html("b", {}, html("bdi", {}, name)),
      html("a", { class: "action quiet", href: `#child/${id}`, "aria-label": `${edit}: ${name}` }, edit),
      rowButton(remove, name, () => change("children/remove", id).then(showChildren)),
    );
  list.replaceChildren(...(await read("children")).map(row));
}
on(names, "submit", async () => {
  const field = names.elements.child;
  const typed = field.value;
  await change("children", typed);
  await showChildren();
  if (field.value === typed) field.value = "";
  field.focus();
});

/** The child as the box last gave her. */
let child;
const form = topic("child", async (_, id) => {
  form.inert = true;
  await showChild(id);
  form.inert = false;
});
const { name, said_as: saidAs, other } = form.elements;
const [hear, merge] = [find(".hear", form), find(".merge button", form)];

async function showChild(id) {
  child = await read("children/open", { id });
  [name.value, saidAs.value] = [child.name, child.said_as];
  showOthers(child.others);
}

function showOthers(others) {
  setText(find("h1"), child.name);
  const option = ({ id, label, question }) => html("option", { value: id, "data-question": question }, label);
  other.replaceChildren(other.options[0], ...others.map(option));
  other.value = "";
  merge.ariaDisabled = "true";
  find(".merge", form).hidden = others.length === 0;
}

on(form, "submit", async () => {
  const edited = [name, saidAs].filter((field) => field.value !== child[field.name]);
  await change("children/rename", { id: child.id, ...Object.fromEntries(edited.map((field) => [field.name, field.value])) });
  await showChild(child.id);
});
on(hear, "click", async () => {
  await submit("children/say", { name: name.value, said_as: saidAs.value });
  return hear.dataset.listen;
});
other.addEventListener("change", () => (merge.ariaDisabled = String(!other.value)));
on(merge, "click", async () => {
  const [{ value, dataset }] = other.selectedOptions;
  if (!value || !(await confirmed(dataset.question))) return false;
  await change("children/merge", { child: value, into: child.id });
  return showOthers((await read("children/open", { id: child.id })).others);
});
