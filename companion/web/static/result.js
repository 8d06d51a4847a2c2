// The result of a spin, large enough to see across a table.

import { drawing, find, html } from "./dom.js";
import { isOver, isSpinning, placeOptions } from "./prompt.js";
import { sectorAtRest } from "./wheel.js";

const [result, mover, wheel] = [".result", ".mover", ".wheel"].map((each) => find(each));
const cover = html("span", { class: "cover" });

const isOf = (picture, sector) => (picture.pixels ? Boolean(sector.picture) : picture.drawing === sector.drawing);

/** Beside a wheel that is the whole game, the result has a panel. In other games it covers the wheel until the next spin. */
export function drawResult(state) {
  const { picture, spunBy, hands, grid } = state;
  const sector = sectorAtRest(state);
  const pictured = Boolean(sector && picture && isOf(picture, sector));

  result.hidden = !isSpinning(state);
  const lasts = pictured || (spunBy && !picture);
  const unspun = hands.length === 0 && !sector && { drawing: "question", colour: "#ffd447" };
  paint(result, lasts ? sector : null, unspun || picture, spunBy?.label);

  const active = hands.find((hand) => hand.active);
  mover.hidden = result.hidden || !active;
  mover.replaceChildren(...(mover.hidden ? [] : [drawing(active.pieces[0])]));

  const free = result.hidden && !placeOptions(state).wheel && !isOver(state);
  if (sector && free && (grid || pictured || !picture)) wheel.append(paint(cover, sector, pictured ? picture : null));
  else cover.remove();
}

function paint(element, sector, picture, owner) {
  const shown = picture ?? sector;
  const words = sector ? [html("b", {}, sector.label), ...(owner ? [html("small", {}, owner)] : [])] : [];
  element.replaceChildren(...(shown ? [drawing(shown)] : []), ...words);
  element.style.setProperty("--spun", sector?.colour ?? "");
  return element;
}
