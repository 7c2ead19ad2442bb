// What this phone has done and the server has not yet answered. It is sent once, in order.
// The queue lives in storage, so a reload or a second tab carries on with it.

import { keep, recall } from "../keeping.js";
import { CHECK_EVERY_MS, Server } from "./server.js";

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Outbox {
  #kept;
  #round = null;

  constructor(opening, onChange) {
    Object.assign(this, { opening, onChange });
    this.#kept = { queue: [], refused: [], offset: opening.now - Date.now(), screen: opening.screen };
    // With no signal this page came from the cache, and what was kept is newer.
    this.#change((kept) => {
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
    setInterval(() => this.sync(), CHECK_EVERY_MS);
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== this.opening.storageKey || !newValue) return;
      this.#kept = JSON.parse(newValue);
      this.onChange();
    });
  }

  /** `words` say what it was, should it be refused. */
  add(action, words) {
    this.#change(({ queue }) => {
      const at = Math.max(this.server.now(), ...queue.map((each) => Date.parse(each.at)));
      queue.push({ id: newId(), at: new Date(at).toISOString(), action, words });
    });
    this.onChange();
    this.sync();
  }

  note(values) {
    this.#change((kept) => Object.assign(kept, values));
  }

  /** One round at a time. It ends with the queue empty, or with the signal gone. */
  sync() {
    this.#round ??= this.#exchange().finally(() => (this.#round = null));
    return this.#round;
  }

  async #exchange() {
    do {
      const [next] = this.#kept.queue;
      const signal = this.server.signal;
      const reply = await (next ? this.#send(next) : this.server.check(this.opening.stateUrl, this.#kept.screen));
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
      kept.offset = this.server.offset;
      if (screen?.revision >= kept.screen.revision) kept.screen = screen;
      if (!kept.queue.some(({ id }) => id === sent?.id)) return;
      kept.queue = kept.queue.filter(({ id }) => id !== sent.id);
      if (refusal) kept.refused.push({ id: sent.id, words: sent.words, refusal });
    });
  }

  #change(edit) {
    this.#kept = recall(this.opening.storageKey) ?? this.#kept;
    edit(this.#kept);
    keep(this.opening.storageKey, this.#kept);
  }
}
