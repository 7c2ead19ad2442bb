// The phone's lists: names to tap, the finishing order, the tables and the winning hands.

import { button, byId, el } from "../dom.js";
import { matches } from "../fold.js";
import { drawHand } from "../nights/picker.js";
import { chair, number, ordinal } from "../words.js";
import { nameButton } from "./sheet.js";

/** Up to this many, those who are out keep their spot, so that no name moves under the thumb. */
const SMALL_FIELD = 20;
const SPECIALS = { split_pot: "split pot", equal_stacks: "equal stacks", left: "left with chips" };

const row = (mark, player, note, ...more) =>
  el("li", {}, el("span", { className: "chip" }, mark), el("div", {}, el("bdi", {}, player), note && el("p", { className: "muted" }, note)), ...more);
const badge = (text, kind) => el("span", { className: `badge ${kind}` }, text);

export function drawPlayers(game, search, onTap) {
  const places = new Map(game.gone.map((each) => [each.player, each]));
  const shown = game.players.length > SMALL_FIELD ? game.left : game.players;
  const focused = document.activeElement.dataset.player;
  const buttons = shown.filter(({ name }) => matches(search, name)).map((player) => {
    const out = places.get(player.id);
    const note = out ? (out.unsent ? "Out, not yet sent" : "Out") : player.seat && chair(player.seat);
    const each = nameButton(player, note, () => out || onTap(player), out && !game.has("nights") ? ordinal(out.place) : "");
    each.ariaDisabled = String(Boolean(out));
    each.dataset.player = player.id;
    return each;
  });
  byId("players").hidden = game.over || game.published;
  byId("players").replaceChildren(...buttons);
  buttons.find((each) => each.dataset.player === focused)?.focus({ preventScroll: true });
}

function orderAsPlayed(game) {
  return game.gone.map((out) => {
    const how = [out.by && `by ${game.name(out.by)}`, SPECIALS[out.special], out.dead_chips && `${number(out.dead_chips)} dead chips`];
    const mark = game.has("nights") ? "Out" : ordinal(out.place);
    return row(mark, game.name(out.player), how.filter(Boolean).join(", "), out.unsent && badge("Not yet sent", "open"));
  });
}

/** With any correction since the game. */
function orderAsPublished(game) {
  return game.result.map(({ name, place, chips }) => {
    const mark = game.has("nights") && !chips ? "Out" : place ? ordinal(place) : "";
    return row(mark, name, chips ? `${number(chips)} chips` : "");
  });
}

export function drawOrder(game) {
  const rows = game.published && game.result.length ? orderAsPublished(game) : orderAsPlayed(game);
  byId("order").hidden = !rows.length;
  byId("order").querySelector("ol").replaceChildren(...rows);
}

export function drawSeats(game, search) {
  const stackOf = ({ id }) => (game.startingStacks?.[id] ? `Starts with ${game.startingStacks[id].toLocaleString("en-GB")}` : "");
  const seated = game.left.filter(({ seat, name }) => seat && matches(search, name)).sort((a, b) => a.seat.seat - b.seat.seat);
  const tables = Array.from({ length: game.tables }, (_, at) => {
    const rows = seated
      .filter(({ seat }) => seat.table === at + 1)
      .map((each) => row(`${each.seat.seat}`, each.name, stackOf(each), game.hasButton(each) && badge("Dealer", "gold")));
    const heading = el("h2", { className: "card-head" }, `Table ${at + 1}`);
    return el("div", { className: "card flush", hidden: !rows.length }, heading, el("ol", { className: "rows" }, rows));
  });
  byId("seats-panel").replaceChildren(...tables);
}

export function drawHands(game, onStrike) {
  const rows = game.hands.map(([player, cards]) => {
    const strike = button("icon-button", () => onStrike(player, cards), "×");
    strike.ariaLabel = `Strike out ${game.name(player)}'s hand`;
    return el("li", {}, el("div", {}, el("bdi", {}, game.name(player))), drawHand(cards), !game.published && strike);
  });
  byId("hands").hidden = !rows.length;
  byId("hands").querySelector("ul").replaceChildren(...rows);
}
