// The end of a game: the survivors' chips, the way to the preview, and the night's next game.

import { Counter } from "../night/counter.js";
import { readChips } from "../night/tally.js";
import { byId, el, say } from "./dom.js";
import { number } from "./words.js";

const DEAD = "dead";

const form = byId("result");
const inputs = () => [...form.querySelectorAll("[data-stack]")];
const typed = () => Object.fromEntries(inputs().map((input) => [input.dataset.stack, input.value]));

export class Ending {
  #survivors = null;

  constructor(outbox) {
    this.outbox = outbox;
    form.addEventListener("input", () => {
      outbox.note({ typed: { survivors: this.#survivors, values: typed() } });
      this.#drawTally();
    });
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
    let heading = game.countsChips ? "Count the survivors' chips" : `${game.left[0].name} wins`;
    if (game.published) heading = "The result is in";
    say(section.querySelector("h2"), heading);
    const survivors = game.over && game.countsChips ? game.left.map(({ id }) => id).join() : "";
    if (survivors !== this.#survivors) this.#drawStacks((this.#survivors = survivors));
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
    const kept = this.outbox.kept.typed;
    const values = kept?.survivors === survivors ? kept.values : { ...game.stacks, [DEAD]: game.deadChips || "" };
    const line = (id, name) => {
      const input = el("input", { id: `stack-${id}`, inputMode: "numeric", maxLength: 12, required: id !== DEAD, pattern: "[0-9, ]*", value: values[id] ?? "" });
      input.dataset.stack = id;
      const row = el("div", {}, el("div", { className: "stack-line" }, el("label", { htmlFor: input.id }, name), input));
      if (game.night) new Counter(row, game.night.chip_values);
      return row;
    };
    const lines = survivors ? game.left.map(({ id, name }) => line(id, name)) : [];
    if (survivors && game.night) lines.push(line(DEAD, "Dead chips"));
    byId("stacks").replaceChildren(...lines);
    this.#drawTally();
  }

  #drawTally() {
    const dealt = this.game.players.length * this.game.startingChips;
    const gap = Object.values(typed()).reduce((sum, text) => sum + (readChips(text) || 0), 0) - dealt;
    byId("tally").hidden = !inputs().length;
    byId("tally").className = `notice ${gap ? "warning" : "success"}`;
    say(byId("tally"), gap ? `${number(Math.abs(gap))} ${gap > 0 ? "more than" : "short of"} ${number(dealt)}` : `All ${number(dealt)} counted`);
  }

  #sendCount() {
    if (!inputs().length || this.game.published || !form.checkValidity()) return;
    const { [DEAD]: dead = 0, ...stacks } = Object.fromEntries(Object.entries(typed()).map(([id, text]) => [id, readChips(text)]));
    this.outbox.add({ kind: "count", stacks, dead_chips: dead }, "The count of chips");
  }

  async #preview() {
    const { outbox } = this;
    const refused = outbox.kept.refused.length;
    this.#sendCount();
    await outbox.sync();
    byId("result-waits").hidden = outbox.server.signal === "ok";
    if (outbox.server.signal === "ok" && outbox.kept.refused.length <= refused) form.submit();
  }
}
