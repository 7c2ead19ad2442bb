// What this phone has done and the server has not yet answered. It is sent once, in order.
// The queue lives in storage, so a reload or a second tab carries on with it.

import { keep, recall } from "../keeping.js";
import { CHECK_EVERY_MS, Server } from "./server.js";

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const iso = (time) => new Date(time).toISOString();

/** Whatever the clock says, a tap comes after all that its phone had seen or done. */
function keepInOrder(queue) {
  let floor = 0;
  for (const each of queue) {
    floor = Math.max(Date.parse(each.at), floor + 1, Date.parse(each.after) + 1 || 0);
    each.at = iso(floor);
  }
}

/** Taps that lie in the future were timed after the clock jumped, and are out by as much. */
function correctTimes(queue, now, error) {
  for (const each of queue) {
    if (error < 0 && Date.parse(each.at) > now) each.at = iso(Date.parse(each.at) + error);
  }
  keepInOrder(queue);
}

export class Outbox {
  #kept;
  #round = null;

  constructor(opening, onChange) {
    Object.assign(this, { opening, onChange });
    this.#kept = { queue: [], refused: [], offset: opening.now - Date.now(), screen: opening.screen };
    // With no signal this page came from the cache, and what was kept is newer.
    this.#change((kept) => {
      kept.sent ??= {};
      kept.dismissed ??= [];
      if (kept.screen.revision <= opening.screen.revision) kept.screen = opening.screen;
    });
    this.server = new Server(this.#kept.offset);
  }

  get kept() {
    return this.#kept;
  }

  start() {
    this.onChange();
    this.sync();
    setInterval(() => this.#begin({ wait: true }), CHECK_EVERY_MS);
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== this.opening.storageKey || !newValue) return;
      this.#kept = JSON.parse(newValue);
      if (this.#kept.queue.length) this.server.stopWaiting(); // The other tab may close before it sends them.
      this.onChange();
    });
  }

  /** `words` say what it was, should it be refused. */
  add(action, words) {
    this.#change(({ queue, screen }) => {
      queue.push({ id: newId(), at: iso(this.server.now()), after: screen.latest, action, words });
      keepInOrder(queue);
    });
    this.onChange();
    this.sync();
  }

  /** What did not count: this phone's own actions, any purchase or deal, and any knockout of someone still in. */
  refusals(game) {
    const { refused, sent, dismissed, screen } = this.#kept;
    const stillIn = ({ player }) => game.left.some(({ id }) => id === player);
    const unfit = screen.refused
      .filter(({ id, outs, words }) => sent[id] || ((words || outs.some(stillIn)) && !game.published))
      .map((each) => ({ ...each, words: sent[each.id] ?? each.words ?? `The knockout of ${game.namesOf(each)}` }));
    return [...refused, ...unfit.filter(({ id }) => !dismissed.includes(id))];
  }

  dismiss(id) {
    this.#change((kept) => {
      kept.refused = kept.refused.filter((each) => each.id !== id);
      kept.dismissed.push(id);
    });
    this.onChange();
  }

  note(values) {
    this.#change((kept) => Object.assign(kept, values));
  }

  /** It ends with the queue empty, or with the signal gone. */
  sync() {
    this.server.stopWaiting();
    return this.#begin({ wait: false });
  }

  /** One round at a time. */
  #begin(options) {
    this.#round ??= this.#exchange(options).finally(() => (this.#round = null));
    return this.#round;
  }

  async #exchange(options) {
    do {
      // The time is checked first, in case this phone's clock has changed since the taps.
      const next = this.server.measured ? this.#kept.queue[0] : null;
      const signal = this.server.signal;
      const reply = await (next ? this.#send(next) : this.server.check(this.opening.stateUrl, this.#kept.screen, options));
      if (reply?.screen || this.server.offset !== this.#kept.offset) this.#take(reply ?? {}, reply && next);
      if (reply?.screen || this.server.signal !== signal) this.onChange();
    } while (this.server.signal === "ok" && this.#kept.queue.length);
  }

  #send({ id, at, action }) {
    const headers = { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value };
    return this.server.ask(this.opening.actionsUrl, { method: "POST", headers, body: JSON.stringify({ id, at, action }) });
  }

  #take({ screen, refusal }, sent) {
    this.#change((kept) => {
      if (this.server.measured) correctTimes(kept.queue, this.server.now(), this.server.offset - kept.offset);
      kept.offset = this.server.offset;
      if (screen?.revision >= kept.screen.revision) kept.screen = screen;
      const answered = kept.queue.filter(({ id }) => id === sent?.id || screen?.received.includes(id));
      kept.queue = kept.queue.filter((each) => !answered.includes(each));
      for (const { id, words } of answered) {
        if (refusal && id === sent.id) kept.refused.push({ id, words, refusal });
        else kept.sent[id] = words;
      }
    });
  }

  #change(edit) {
    this.#kept = recall(this.opening.storageKey) ?? this.#kept;
    edit(this.#kept);
    keep(this.opening.storageKey, this.#kept);
  }
}
