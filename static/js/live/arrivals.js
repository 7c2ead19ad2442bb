// Choosing a late arrival from the names that came with the page, which needs no signal.

import { matches } from "../fold.js";
import { button, el } from "./dom.js";
import { ask, nameButton } from "./sheet.js";

const SEARCH_FROM = 13;

/** Resolves to one of `candidates`, or to "new" for someone who is not among them. */
export function askArrival(game, candidates) {
  const playing = new Set(game.players.map(({ id }) => id));
  const absent = candidates.filter(({ id }) => !playing.has(id));
  const help = absent.length ? "They take a seat at a smallest table." : "Everyone on the list is in this game.";
  return ask("Who has arrived?", help, (answer) => {
    const buttons = absent.map((each) => {
      const name = nameButton(each, each.kept_out ? "Cannot be entered" : "", () => each.kept_out || answer(each));
      return Object.assign(name, { ariaDisabled: String(each.kept_out) });
    });
    const find = el("input", { type: "search", ariaLabel: "Find a name", placeholder: "Find a name", hidden: absent.length < SEARCH_FROM });
    find.oninput = () => buttons.forEach((each, at) => (each.hidden = !matches(find.value, absent[at].name)));
    return {
      body: [find, el("div", { className: "names" }, buttons)],
      foot: button("button", () => answer("new"), "Someone else"),
    };
  });
}
