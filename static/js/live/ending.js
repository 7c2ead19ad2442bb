// The end of a game: the survivors' chips, the way to the preview, and the night's next game.

import { byId, el, say } from "../dom.js";
import { Counter } from "../nights/counter.js";
import { readChips } from "../nights/tally.js";
import { listed, number } from "../words.js";
import { askPlayer } from "./sheet.js";

const DEAD = "dead";

const form = byId("result");
const inputs = () => [...form.querySelectorAll("[data-stack]")];
const typed = () => Object.fromEntries(inputs().map((input) => [input.dataset.stack, input.value]));
const countOf = ({ stacks, deadChips }) => JSON.stringify([Object.entries(stacks).sort(), deadChips]);

export class Ending {
  #survivors = null;
  /** The game's count when the boxes were last filled from it. */
  #counted = null;

  constructor(outbox) {
    this.outbox = outbox;
    form.addEventListener("input", () => {
      outbox.note({ typed: { survivors: this.#survivors, over: this.#counted, values: typed() } });
      this.#drawTally();
    });
    form.addEventListener("change", () => this.#sendCount());
    byId("hand-draw").querySelector("button").addEventListener("click", () => this.#askDraw());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#preview();
    });
    byId("next-game").addEventListener("click", () => this.#sendCount());
  }

  draw(game) {
    this.game = game;
    const section = byId("ending");
    const appears = section.hidden && game.over;
    section.hidden = !game.over && !game.published;
    form.hidden = game.published;
    byId("standings").hidden = !game.published;
    let heading = game.countsChips ? "Count the survivors' chips" : game.outcome;
    if (game.published) heading = game.result.length ? "The result is in" : "The result was withdrawn";
    say(section.querySelector("h2"), heading);
    const survivors = game.over && game.countsChips ? game.left.map(({ id }) => id).join() : "";
    if (survivors !== this.#survivors) this.#drawStacks((this.#survivors = survivors));
    if (survivors && countOf(game) !== this.#counted) this.#fillStacks();
    this.#drawHandDraw();
    this.#drawReopen();
    if (appears) scrollTo(0, 0);
  }

  /** It depends on the time, so it is drawn with the clock. */
  drawNight(now) {
    const { night, number, next, over, published } = this.game;
    if (!night) return;
    const late = now >= Date.parse(night.midnight);
    const full = number >= night.max_games;
    byId("midnight").hidden = !late || over;
    byId("night-over").hidden = Boolean(next) || !(late || full);
    say(byId("night-over"), full ? `That was game ${number} of ${night.max_games}. The night is over.` : "Midnight has passed. The night is over.");
    const link = byId("next-game");
    link.hidden = !next && (late || full);
    link.classList.toggle("primary", published);
    if (next) link.href = next;
    say(link, next ? "Go to the game in play" : `Draw seats for game ${number + 1}`);
  }

  #drawStacks(survivors) {
    const { game } = this;
    const line = (id, name) => {
      const input = el("input", { id: `stack-${id}`, inputMode: "numeric", maxLength: 12, required: id !== DEAD, pattern: "[0-9, ]*" });
      input.dataset.stack = id;
      const row = el("div", {}, el("div", { className: "stack-line" }, el("label", { htmlFor: input.id }, name), input));
      if (game.night) new Counter(row, game.night.chip_values);
      return row;
    };
    const lines = survivors ? game.left.map(({ id, name }) => line(id, name)) : [];
    if (survivors && game.night) lines.push(line(DEAD, "Dead chips"));
    byId("stacks").replaceChildren(...lines);
    this.#counted = null;
    this.#drawTally();
  }

  /** What was typed here stands until a newer count comes, from this phone or another. */
  #fillStacks() {
    const { game } = this;
    this.#counted = countOf(game);
    const kept = this.outbox.kept.typed;
    const stands = kept?.survivors === this.#survivors && kept.over === this.#counted;
    const values = stands ? kept.values : { ...game.stacks, [DEAD]: game.deadChips || "" };
    for (const input of inputs()) input.value = values[input.dataset.stack] ?? "";
    this.#drawTally();
  }

  #drawHandDraw() {
    const { game } = this;
    const tied = listed(game.tied.map((id) => game.name(id)));
    const drawn = game.tied.includes(game.wonDraw);
    byId("hand-draw").hidden = !game.tied.length;
    say(byId("hand-draw").firstElementChild, drawn ? `${game.name(game.wonDraw)} won the draw for the best hand.` : `The best hands tie (${tied}). Draw for the bonus.`);
    say(byId("hand-draw").lastElementChild, drawn ? "Change it" : "Record the draw");
  }

  async #askDraw() {
    const player = await askPlayer("Who won the draw?", "They get the bonus for the best hand.", this.game.tied.map((id) => this.game.byId.get(id)));
    if (player) this.outbox.add({ kind: "tiebreak", player: player.id }, "The draw for the best hand");
  }

  #drawReopen() {
    const { published, result, over, countsChips, stacks } = this.game;
    const finished = over && (!countsChips || Object.keys(stacks).length > 0);
    byId("reopen").hidden = !published || (finished && result.length > 0);
    say(byId("reopen").querySelector("p"), result?.length ? "It was entered by hand. If it belongs to another game, this one can carry on." : "You can mend this game and publish it again.");
  }

  #drawTally() {
    const dealt = this.game.chipsDealt;
    const gap = Object.values(typed()).reduce((sum, text) => sum + (readChips(text) || 0), 0) - dealt;
    byId("tally").hidden = !inputs().length;
    byId("tally").className = `notice ${gap ? "warning" : "success"}`;
    say(byId("tally"), gap ? `${number(Math.abs(gap))} ${gap > 0 ? "more than" : "short of"} ${number(dealt)}` : `All ${number(dealt)} counted`);
  }

  #sendCount() {
    if (!inputs().length || this.game.published || !form.checkValidity()) return;
    const { [DEAD]: dead = 0, ...stacks } = Object.fromEntries(Object.entries(typed()).map(([id, text]) => [id, readChips(text)]));
    if (countOf({ stacks, deadChips: dead }) === countOf(this.game)) return;
    this.outbox.add({ kind: "count", stacks, dead_chips: dead }, "The count of chips");
  }

  async #preview() {
    const { outbox } = this;
    const refused = outbox.refusals(this.game).length;
    this.#sendCount();
    await outbox.sync();
    byId("result-waits").hidden = outbox.server.signal === "ok";
    if (outbox.server.signal === "ok" && outbox.refusals(this.game).length <= refused) form.submit();
  }
}
