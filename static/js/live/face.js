// The clock's face, the figures and the seat moves, which the phone and the TV share.

import { LAST_MINUTE, NEW_LEVEL, ring } from "./alarm.js";
import { lengthOf } from "./clock.js";
import { byId, el, say } from "./dom.js";
import { blinds, chair, number, ordinal } from "./words.js";

export const TICK_MS = 200;
const WARNING_MS = 60_000;
const ANNOUNCE_MS = 12_000;

let shown = null;
let announced = { until: 0 };

export function drawClock(game, now) {
  const clock = game.clockAt(now);
  const [level, next] = game.levels.slice(clock.index);
  const ending = Boolean(clock.running && next && clock.left <= WARNING_MS);
  if (shown?.game === game.id && shown.index !== clock.index) {
    const up = clock.index > shown.index;
    announced = { until: Date.now() + ANNOUNCE_MS, words: level.number ? (up ? "Blinds up" : "Blinds down") : "Break time" };
    ring(NEW_LEVEL);
  } else if (ending && shown && !shown.ending) {
    ring(LAST_MINUTE);
  }
  shown = { game: game.id, index: clock.index, ending };

  const [mood, note] = moodOf(game, clock, ending, next);
  const seconds = Math.ceil(clock.left / 1000);
  byId("face").dataset.mood = mood;
  say(byId("clock-note"), note);
  say(byId("level"), level.number ? `Level ${level.number}` : "Break");
  say(byId("time"), `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  say(byId("blinds"), blinds(level));
  say(byId("blinds-next"), next ? blinds(next) : "No higher");
  byId("progress").value = Math.max(0, 1 - clock.left / lengthOf(level));
  return clock;
}

function moodOf(game, clock, ending, next) {
  if (Date.now() < announced.until) return ["changed", announced.words];
  if (!clock.running) return ["paused", game.waiting ? "Ready" : "Paused"];
  if (ending) return ["ending", "Last minute"];
  return ["running", next ? "" : "Last level"];
}

export function drawFigures(game) {
  const left = game.left.length;
  const points = !game.over && game.points[left - 1];
  const figures = {
    left: [`${left}`, ` of ${game.players.length}`],
    average: [number(game.averageStack)],
    "next-out": points && [points, ` for ${ordinal(left)}`],
    "stops-at": game.countsChips && [`${game.stopsAt}`, " left"],
    finish: !game.over && game.finishingLevel && [`Level ${game.finishingLevel}`],
  };
  for (const [id, parts] of Object.entries(figures)) {
    byId(id).parentElement.hidden = !parts;
    if (parts) byId(id).replaceChildren(parts[0], el("small", {}, parts[1]));
  }
}

/** Who must now get up. It gives a key that changes when that does, or "" if nobody must. */
export function drawMoves(game) {
  const key = game.moves.length && !game.over ? JSON.stringify([game.id, game.exits.filter((each) => !each.unsent).length, game.moves]) : "";
  const box = byId("moves");
  if (box.dataset.key === key) return key;
  box.dataset.key = key;
  let heading = game.moves.some(({ was }) => was) ? "Change seats" : "Take a seat";
  if (game.tables < game.tablesBefore) heading = game.tables > 1 ? `Table ${game.tablesBefore} breaks` : "Final table: the tables merge";
  if (game.tables > game.tablesBefore) heading = `Table ${game.tables} opens`;
  box.querySelector("h2").textContent = heading;
  const rows = game.moves.map(({ player, to }) => el("li", {}, el("bdi", {}, game.name(player)), ` to ${chair(to).toLowerCase()}`));
  box.querySelector("ul").replaceChildren(...rows);
  return key;
}
