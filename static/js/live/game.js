// The game as the server last told it, with whatever this phone has yet to send laid on top.
// Only the server moves anyone's seat.

import * as clock from "./clock.js";

export class Game {
  constructor(screen, queue = []) {
    Object.assign(this, structuredClone(screen));
    this.clock = clock.fromServer(screen.clock);
    this.exits = this.exits.map(({ at, knockout }) => ({ ...knockout, at: Date.parse(at) }));
    for (const { action, at } of queue) this.#expect(action, Date.parse(at));
    this.byId = new Map(this.players.map((player) => [player.id, player]));
    const out = new Set(this.exits.flatMap(({ outs }) => outs.map(({ player }) => player)));
    this.left = this.players.filter(({ id }) => !out.has(id));
    this.over = this.left.length <= this.stopsAt;
    this.gone = this.#gone();
    this.tables = Math.max(0, ...this.players.map(({ seat }) => seat?.table ?? 0));
    this.deadChips ??= this.exits.reduce((sum, exit) => sum + (exit.dead_chips ?? 0), 0);
  }

  has(feature) {
    return this.features.includes(feature);
  }

  name(id) {
    return this.byId.get(id)?.name ?? "Someone";
  }

  /** Nothing has happened since the draw. */
  get waiting() {
    const { running, index, left } = this.clock;
    return !this.exits.length && !running && !index && left >= clock.lengthOf(this.levels[0]);
  }

  get averageStack() {
    return Math.round((this.players.length * this.startingChips - this.deadChips) / this.left.length);
  }

  hasButton({ seat }) {
    return this.waiting && seat && this.buttons[seat.table - 1] === seat.seat;
  }

  clockAt(now) {
    if (!this.over || !this.exits.length) return clock.read(this.clock, this.levels, now);
    const ended = Math.max(...this.exits.map(({ at }) => at));
    return { ...clock.read(this.clock, this.levels, ended), running: false };
  }

  #gone() {
    const placed = [];
    for (const exit of [...this.exits].sort((a, b) => a.at - b.at).reverse()) {
      const first = this.left.length + placed.length + 1;
      const shared = this.sharesPlaces && exit.special === "equal_stacks";
      placed.push(...exit.outs.map((out, at) => ({ ...exit, ...out, place: shared ? first : first + at })));
    }
    return placed;
  }

  #expect(action, at) {
    const names = (exit, id) => exit?.outs.some(({ player }) => player === id);
    if (action.kind === "timing") {
      this.clock = clock.press(this.clock, this.levels, action.press, at);
    } else if (action.kind === "knockout") {
      const repeats = action.outs.some(({ player }) => this.exits.some((exit) => names(exit, player)));
      if (!repeats) this.exits.push({ ...action, at, unsent: true });
    } else if (action.kind === "undo" && names(this.exits.at(-1), action.player)) {
      this.exits.pop();
      Object.assign(this, { stacks: {}, deadChips: null });
    } else if (action.kind === "removal") {
      this.players = this.players.filter(({ id }) => id !== action.player);
    } else if (action.kind === "count") {
      Object.assign(this, { stacks: action.stacks, deadChips: action.dead_chips });
    } else if (action.kind === "hand" && action.struck_out) {
      const index = this.hands.findIndex(([player, cards]) => player === action.player && cards === action.cards);
      if (index >= 0) this.hands.splice(index, 1);
    } else if (action.kind === "hand") {
      this.hands.push([action.player, action.cards]);
    }
  }
}
