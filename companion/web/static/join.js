// The page for a device that has no key. It asks for one, by a hold of the box's big button.

import { store, stored } from "./api.js";
import { attempt, askForApproval } from "./dialogs.js";
import { find, guardTaps } from "./dom.js";

const enter = (key) => location.replace(`/?${new URLSearchParams({ key })}`);

const refused = new URLSearchParams(location.search).get("key");
if (stored("key") === refused) store("key", null);
if (stored("key")) enter(stored("key"));

find(".shut-out").hidden = !refused;

guardTaps();
find(".join").addEventListener("click", () => attempt(async () => enter(await askForApproval("/join"))));
