// A draw for the highest card, made on the phone and shown to the table.

import { drawHand } from "../nights/picker.js";
import { button, el } from "./dom.js";
import { ask } from "./sheet.js";

const RANKS = [..."AKQJT98765432"];
const SUITS = [..."shdc"];

const random = () => crypto.getRandomValues(new Uint32Array(1))[0];
const shuffled = (items) => items.map((item) => [random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);

/** Highest first. The best cards are all of different ranks, so that no suit decides anything. */
function cardsFor(count) {
  const ranks = shuffled(RANKS).slice(0, count).sort((a, b) => RANKS.indexOf(a) - RANKS.indexOf(b));
  return ranks.map((rank) => rank + SUITS[random() % SUITS.length]);
}

/** Resolves to the players, highest card first. `outcome` says what that order means. */
export function askDraw(players, outcome) {
  const order = shuffled(players);
  const rows = cardsFor(order.length).map((card, at) => el("li", {}, drawHand(card), el("div", {}, el("bdi", {}, order[at].name))));
  return ask("The draw", outcome(order), (answer) => ({
    body: el("ol", { className: "card flush rows drawn" }, rows),
    foot: button("button primary", () => answer(order), "Record it"),
  }));
}
