// The game as the server last told it, with whatever this phone has yet to send laid on top.
// Only the server moves anyone's seat. The rest must agree with leagues/live/rules.

import { listed } from "../words.js";
import * as clock from "./clock.js";
import { SAME_EVENT_MS, bought, collectorOf, isOpen, mayHave } from "./purchases.js";

const inOrder = (cards) => cards.split(" ").sort().join(" ");
const exitFrom = ({ action_ids, at, knockout }) => ({ ...knockout, ids: action_ids, at: Date.parse(at) });
const timed = (each) => ({ ...each, at: Date.parse(each.at) });
const byTime = (a, b) => a.at - b.at;

export class Game {
  /** `candidates` are those who could arrive. */
  constructor(screen, queue = [], candidates = []) {
    Object.assign(this, structuredClone(screen));
    this.clock = clock.fromServer(screen.clock);
    this.jump &&= { ...this.jump, at: Date.parse(this.jump.at), without: clock.fromServer(this.jump.without) };
    this.exits = this.exits.map(({ ids, at, knockout }) => ({ ...knockout, ids, at: Date.parse(at) }));
    this.exits.sort(byTime);
    this.purchases = this.purchases.map((each) => ({ ...timed(each), reverses: each.reverses && exitFrom(each.reverses) }));
    this.agreement &&= timed(this.agreement);
    this.payments ??= [];
    this.byId = new Map([...candidates, ...this.players].map((player) => [player.id, player]));
    this.#play(queue);
    const sizeOf = ({ players, purchases }) => [players.length, ...purchases.map(({ item }) => item)].join();
    /** Only the server works out the pool, and it has yet to hear of something that changes it. */
    this.poolWaits = sizeOf(this) !== sizeOf(screen);
    this.moves = this.moves.filter(({ player }) => this.#isIn(player));
    this.gone = this.#gone();
    this.tables = Math.max(0, ...this.players.map(({ seat }) => seat?.table ?? 0));
    this.deadChips ??= this.exits.reduce((sum, exit) => sum + (exit.dead_chips ?? 0), 0);
  }

  get left() {
    const out = new Set(this.exits.flatMap(({ outs }) => outs.map(({ player }) => player)));
    return this.players.filter(({ id }) => !out.has(id));
  }

  get chipsDealt() {
    return this.players.reduce((sum, { id }) => sum + (this.startingStacks?.[id] ?? this.startingChips), 0);
  }

  get stopsAt() {
    return this.stops.findLast(([field]) => this.players.length >= field)[1];
  }

  get over() {
    return this.left.length <= this.stopsAt || Boolean(this.closingDeal);
  }

  /** The deal, if it ended the game. */
  get closingDeal() {
    return this.agreement?.deal.plays_on === false ? this.agreement : null;
  }

  /** Null for a game that was drawn with too few to play. */
  get endedAt() {
    if (this.closingDeal) return this.closingDeal.at;
    return this.over && this.exits.length ? Math.max(...this.exits.map(({ at }) => at)) : null;
  }

  /** Those still in, with their places in a game that is over. After a deal, equal stacks share one. */
  get survivors() {
    const chips = ({ id }) => this.closingDeal?.deal.stacks[id] ?? 0;
    const { left } = this;
    const placed = left.map((each) => ({ player: each.id, place: 1 + left.filter((other) => chips(other) > chips(each)).length }));
    return placed.sort((a, b) => a.place - b.place);
  }

  /** Such as "Ada wins", for a game that is played to a winner. */
  get outcome() {
    const winners = this.survivors.filter(({ place }) => place === 1).map(({ player }) => this.name(player));
    return `${listed(winners)} ${winners.length > 1 ? "win" : "wins"}${this.closingDeal ? " on chips, after a deal" : ""}`;
  }

  /** The knockout, purchase or deal that Undo would take back. */
  get lastEvent() {
    return [...this.exits, ...this.purchases, this.agreement].filter(Boolean).sort(byTime).at(-1);
  }

  namesOf({ outs }) {
    return listed(outs.map(({ player }) => this.name(player)));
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
    const chips = this.purchases.reduce((sum, { item }) => sum + this.offers[item].chips, this.chipsDealt);
    return Math.round((chips - this.deadChips) / this.left.length);
  }

  hasButton({ seat }) {
    return this.waiting && seat && this.buttons[seat.table - 1] === seat.seat;
  }

  clockAt(now) {
    if (!this.endedAt) return clock.read(this.clock, this.levels, now);
    return { ...clock.read(this.clock, this.levels, this.endedAt), running: false };
  }

  #gone() {
    const [placed, left] = [[], this.left.length];
    for (const exit of [...this.exits].reverse()) {
      const first = left + placed.length + 1;
      const shared = this.sharesPlaces && exit.special === "equal_stacks";
      placed.push(...exit.outs.map((out, at) => ({ ...exit, ...out, place: shared ? first : first + at })));
    }
    return placed;
  }

  #isIn(player) {
    return this.left.some(({ id }) => id === player);
  }

  #play(queue) {
    const undone = new Set(queue.flatMap(({ action }) => action.cancels ?? []));
    if (undone.has(this.jump?.id)) [this.clock, this.jump] = [this.jump.without, null];
    if (undone.has(this.agreement?.ids[0])) this.agreement = null;
    this.payments = this.payments.filter(({ action_id }) => !undone.has(action_id));
    for (const each of [...this.purchases].reverse()) {
      if (undone.has(each.ids[0])) this.#undoPurchase(each);
    }
    const standing = this.exits.filter(({ ids }) => !undone.has(ids[0]));
    if (standing.length < this.exits.length) this.#changePlayers({ exits: standing });
    for (const { id, at, action } of queue) {
      if (!undone.has(id)) this.#apply(action, id, Date.parse(at));
    }
  }

  #apply(action, id, at) {
    switch (action.kind) {
      case "timing":
        return this.#time(action, id, at);
      case "knockout":
        return this.#knockOut(action, id, at);
      case "arrival":
        return this.#arrive(action);
      case "removal":
        return this.#remove(action);
      case "hand":
        return this.#noteHand(action);
      case "count":
        return this.#count(action);
      case "buy":
        return this.#buy(action, id, at);
      case "pay":
        return this.payments.push({ ...action, action_id: id });
      case "tiebreak":
        if (this.hands.some(([player]) => player === action.player)) this.wonDraw = action.player;
        return;
      case "moved":
        this.moves = this.moves.filter((move) => !action.moves.some((made) => JSON.stringify(made) === JSON.stringify(move)));
    }
  }

  #changePlayers(changes) {
    Object.assign(this, changes, { stacks: {}, deadChips: null });
  }

  #time({ press, index }, id, at) {
    const changesLevel = press === "next" || press === "previous";
    if (this.endedAt || (changesLevel && index !== this.clockAt(at).index)) return;
    if (changesLevel) this.jump = { id, at, without: this.clock };
    else if (this.jump) this.jump.without = clock.press(this.jump.without, this.levels, press, at);
    this.clock = clock.press(this.clock, this.levels, press, at);
  }

  #knockOut(knockout, id, at) {
    const going = knockout.outs.map(({ player }) => player);
    const repeated = this.exits.filter(({ outs }) => outs.some(({ player }) => going.includes(player)));
    for (const exit of repeated) exit.ids.push(id);
    const fits = knockout.outs.every(({ player, by }) => this.#isIn(player) && (!by || this.#isIn(by)));
    const justRebought = ({ player, rebuys }) => this.#unheardOf("rebuy", player, rebuys, at).some(({ reverses }) => reverses);
    if (!fits || knockout.outs.some(justRebought) || this.over || going.length === this.left.length) return;
    this.#changePlayers({ exits: [...this.exits, { ...knockout, ids: [id], at, unsent: true }] });
  }

  /** Those made moments before `at`, beyond the number that a tap's sender `had` heard of. */
  #unheardOf(item, player, had, at) {
    return bought(this, item, player).slice(had ?? Infinity).filter((each) => at - each.at <= SAME_EVENT_MS);
  }

  #buy({ item, player, had }, id, at) {
    const [repeated] = this.#unheardOf(item, player, had, at);
    repeated?.ids.push(id);
    if (repeated || !isOpen(this, item, at) || !mayHave(this, item, player)) return;
    const isTheirs = (out) => out.player === player;
    const reverses = this.exits.find(({ outs }) => outs.some(isTheirs));
    const exits = this.exits.map((each) => ({ ...each, outs: each.outs.filter((out) => !isTheirs(out)) }));
    this.exits = exits.filter(({ outs }) => outs.length);
    this.purchases.push({ item, player, at, ids: [id], reverses, unsent: true });
  }

  /** Someone whom it brought back is out again, in the place that they had. */
  #undoPurchase(purchase) {
    const { player, reverses } = purchase;
    this.purchases = this.purchases.filter((each) => each !== purchase);
    if (!reverses || !this.#isIn(player)) return;
    const outs = reverses.outs.filter((out) => out.player === player || !this.#isIn(out.player));
    this.exits = [...this.exits.filter(({ ids }) => ids[0] !== reverses.ids[0]), { ...reverses, outs }].sort(byTime);
  }

  #arrive({ players }) {
    if (this.endedAt || this.agreement || this.players.some(({ id }) => players.includes(id))) return;
    const arrived = players.map((id) => ({ id, name: this.name(id), seat: null }));
    this.#changePlayers({ players: [...this.players, ...arrived] });
  }

  #remove({ player }) {
    const collected = this.exits.some(({ outs }) => outs.some(({ by }) => by === player));
    const spent = this.purchases.some((each) => each.player === player || collectorOf(each) === player);
    const played = collected || spent || this.hands.some(([holder]) => holder === player);
    if (played || this.endedAt || this.agreement || !this.#isIn(player) || this.players.length === 2) return;
    this.#changePlayers({ players: this.players.filter(({ id }) => id !== player) });
  }

  #noteHand({ player, cards, struck_out }) {
    if (!this.has("nights")) return;
    const index = this.hands.findIndex((hand) => hand[0] === player && inOrder(hand[1]) === inOrder(cards));
    if (struck_out && index >= 0) this.hands.splice(index, 1);
    if (!struck_out && this.players.some(({ id }) => id === player)) this.hands.push([player, cards]);
  }

  #count({ stacks, dead_chips }) {
    const whole = Object.keys(stacks).length === this.left.length && this.left.every(({ id }) => stacks[id]);
    if (this.countsChips && this.over && whole) Object.assign(this, { stacks, deadChips: dead_chips });
  }
}
