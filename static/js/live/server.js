// Asking the server, and knowing its time however wrong this device's clock is.

import { PATIENCE_MS, WAITING, mayWait, whenInterrupted } from "../waiting.js";

const JITTER_MS = 250;

/** At most. A check that the server holds lasts until there is a change. */
export const CHECK_EVERY_MS = 1000;

export class Server {
  /** "ok", "lost", or "shut" when it answers but will not let us in. */
  signal = "ok";
  /** Whether the offset has been checked since the page opened or the signal came back. */
  measured = false;
  #last = { wall: Date.now(), steady: performance.now() };
  #held = null;

  constructor(offset) {
    this.offset = offset;
    whenInterrupted(() => this.#measureAgain());
  }

  /** A clock that is set back is noticed at once. One set forward looks like sleep, until the next reply. */
  now() {
    const [wall, steady] = [Date.now(), performance.now()];
    const lost = steady - this.#last.steady - (wall - this.#last.wall);
    if (lost > JITTER_MS) this.offset += lost;
    if (Math.abs(lost) > JITTER_MS) this.#measureAgain();
    this.#last = { wall, steady };
    return wall + this.offset;
  }

  /** The reply's body, `{}` if it has none, or null if there was no usable reply. */
  async ask(url, { timeout = PATIENCE_MS, patience = new AbortController(), ...options } = {}) {
    const sent = performance.now();
    const timer = setTimeout(() => patience.abort(), timeout);
    try {
      const reply = await fetch(url, { ...options, redirect: "manual", signal: patience.signal });
      const time = reply.headers.get("Server-Time");
      if (!time) {
        this.#setSignal([0, 403, 404].includes(reply.status) ? "shut" : "lost");
        return null;
      }
      const held = reply.headers.get("Server-Timing")?.match(/held;dur=([\d.]+)/)?.[1] ?? 0;
      this.#setTime(Number(time), performance.now() - sent - held);
      const body = reply.status === 204 ? {} : await reply.json();
      this.#setSignal("ok");
      return body;
    } catch {
      if (patience.unwanted) return {};
      this.#setSignal("lost");
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  /** With `wait`, it is held until `screen` is out of date, unless the time needs checking now. */
  check(url, screen, { wait }) {
    this.#held = wait && this.measured && mayWait() ? new AbortController() : null;
    return this.ask(`${url}?seen=${screen?.tag ?? ""}`, this.#held ? { ...WAITING, patience: this.#held } : {});
  }

  /** A check that is being held ends now, as if nothing had changed. */
  stopWaiting() {
    if (!this.#held) return;
    this.#held.unwanted = true;
    this.#held.abort();
  }

  #measureAgain() {
    this.measured = false;
    this.stopWaiting();
  }

  #setSignal(signal) {
    this.signal = signal;
    this.measured = signal === "ok";
  }

  /** A slow reply says little about the time, so it corrects only an error larger than its delay. */
  #setTime(time, delay) {
    const error = time + delay / 2 - this.now();
    if (Math.abs(error) > JITTER_MS + delay / 2) this.offset += error;
  }
}
