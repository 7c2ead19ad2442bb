// The pub's TV. It only watches, and its clock runs on when the server cannot be reached.

import { byId, el, say } from "../dom.js";
import { chair, listed, number, ordinal } from "../words.js";
import { stayAwake } from "./alarm.js";
import { TICK_MS, drawClock, drawFigures, drawMoves } from "./face.js";
import { Game } from "./game.js";
import { hasPool, payouts } from "./prizes.js";
import { CHECK_EVERY_MS, Server } from "./server.js";

const PAGE_MS = 10_000;
const BOARD_ROWS = 20;
const LIST_ROWS = 10;
const BOUNTY_ROWS = 7;
const PAYOUT_ROWS = 6;
const HEADING_ROWS = 4;
const MOVE_ROWS = 10;
const SIGNALS = { ok: "", lost: "Reconnecting", shut: "This link has stopped working" };

const opening = JSON.parse(byId("opening").textContent);
const server = new Server(opening.now - Date.now());
let game = opening.screen && new Game(opening.screen);

/** More rows than fit are shown a page at a time. */
function pageOf(rows, most) {
  const page = Math.floor(Date.now() / PAGE_MS) % Math.ceil(rows.length / most || 1);
  return rows.slice(page * most, (page + 1) * most);
}

const cells = (...values) => values.map((value) => el("span", { className: "cell" }, value));

/** `rows` are pairs of a name and a value, and `headings` is a pair that goes over them. */
function fill(section, most, heading, rows = [], headings = null) {
  const shown = pageOf(rows, headings ? Math.min(most, BOUNTY_ROWS) : most);
  section.hidden = !heading;
  section.dataset.columns = Math.ceil(Math.min(rows.length, most) / LIST_ROWS);
  say(section.querySelector("h2"), heading);
  const items = shown.map(([name, value]) => el("li", {}, el("bdi", {}, name), el("span", {}, value)));
  if (headings) items.unshift(el("li", { className: "headings" }, ...headings.map((each) => el("span", {}, each))));
  section.querySelector("ol").replaceChildren(...items);
}

const placed = ({ player, place }) => [game.name(player), game.has("nights") ? "Out" : ordinal(place)];

/** As it stands today, however it has been corrected since the game. */
function result(finishers) {
  if (!finishers.length) return ["The result was withdrawn"];
  if (game.countsChips) return ["The survivors", finishers.filter(({ chips }) => chips).map(({ name, chips }) => [name, number(chips)])];
  const winners = finishers.filter(({ place }) => place === 1).map(({ name }) => name);
  const rest = finishers.filter(({ place }) => place > 1).slice(0, LIST_ROWS - 1);
  return [`${listed(winners)} ${winners.length > 1 ? "win" : "wins"}`, rest.map(({ name, place }) => [name, ordinal(place)])];
}

/** What takes the clock's place, before the game and after it. */
function board() {
  if (game.published) return result(game.result);
  if (game.over) {
    const chips = ({ id }) => game.stacks[id] ?? 0;
    const survivors = [...game.left].sort((a, b) => chips(b) - chips(a));
    if (!game.countsChips) return [game.outcome, [...game.survivors, ...game.gone].filter(({ place }) => place > 1).slice(0, LIST_ROWS - 1).map(placed)];
    return ["The survivors", survivors.map((each) => [each.name, chips(each) ? number(chips(each)) : "Counting"])];
  }
  if (!game.waiting) return [""];
  return ["Find your seat", game.left.map((each) => [each.name, chair(each.seat)])];
}

/** Empty once the clock has started. */
function firstDealers() {
  const dealers = game.left.filter((each) => game.hasButton(each));
  if (!dealers.length) return "";
  const seats = new Set(dealers.map(({ seat }) => seat.seat));
  if (dealers.length > 1 && seats.size === 1) return `Seat ${dealers[0].seat.seat} deals first at each table`;
  return `First to deal: ${listed(dealers.map(({ name }) => name))}`;
}

/** `room` is how many rows the payouts leave. */
function list(room) {
  if (room < 1 || game.over || game.published || (game.waiting && !game.has("bounties"))) return [""];
  const hunted = game.left.filter(({ bounty }) => bounty).sort((a, b) => b.bounty.size - a.bounty.size);
  if (hunted.length) return ["Bounties", hunted.map(({ name, bounty }) => [name, cells(bounty.shown, bounty.points)]), ["Player", cells("Bounty", "Points")]];
  return [game.gone.length ? "Latest out" : "", game.gone.slice(0, room).map(placed)];
}

function draw() {
  say(byId("title"), game.number ? `${game.title}, game ${game.number}` : game.title);
  fill(byId("board"), BOARD_ROWS, ...board());
  say(byId("dealers"), firstDealers());
  const prizes = hasPool(game) && !game.published ? payouts(game) : ["", []];
  fill(byId("payouts"), PAYOUT_ROWS, ...prizes);
  fill(byId("list"), LIST_ROWS, ...list(LIST_ROWS - (prizes[0] ? prizes[1].length + HEADING_ROWS : 0)));
  byId("face").hidden = !byId("board").hidden;
  drawFigures(game);
  document.querySelector(".figures").hidden = game.published;
  drawMoves(game, pageOf(game.moves, MOVE_ROWS));
  tick();
}

function tick() {
  drawClock(game, server.now());
}

let checkInShown = opening.screen?.checkIn;

/** The server draws it. A reload would lose full screen and sound. */
async function renewQrCode(checkIn) {
  const html = await fetch(location.href).then((reply) => reply.text()).catch(() => "");
  const figure = new DOMParser().parseFromString(html, "text/html").querySelector(".tv figure");
  if (!figure) return;
  document.querySelector(".tv figure").replaceWith(figure);
  checkInShown = checkIn;
}

async function follow() {
  const nextAt = performance.now() + CHECK_EVERY_MS;
  const screen = (await server.check(opening.stateUrl, game, { wait: true }))?.screen;
  say(byId("signal"), SIGNALS[server.signal]);
  setTimeout(follow, nextAt - performance.now());
  if (screen === undefined) return;
  if (screen?.standings !== game?.standings) return location.reload(); // It needs a new QR code.
  if (!screen) return;
  if (screen.checkIn !== checkInShown) renewQrCode(screen.checkIn);
  game = new Game(screen);
  draw();
}

byId("wake").addEventListener("click", () => {
  byId("wake").hidden = true;
  document.documentElement.requestFullscreen?.();
});
if (game) {
  draw();
  setInterval(tick, TICK_MS);
  setInterval(draw, PAGE_MS);
}
follow();
stayAwake();
