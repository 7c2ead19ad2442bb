// Asking the server, and knowing its time however wrong this device's clock is.

const PATIENCE_MS = 8000;
const JITTER_MS = 250;

export const CHECK_EVERY_MS = 1000;

export class Server {
  /** "ok", "lost", or "shut" when it answers but will not let us in. */
  signal = "ok";
  /** Whether the offset has been checked since the page opened or the signal came back. */
  measured = false;
  #last = { wall: Date.now(), steady: performance.now() };

  constructor(offset) {
    this.offset = offset;
  }

  /** A clock that is set back is noticed at once. One set forward looks like sleep, until the next reply. */
  now() {
    const [wall, steady] = [Date.now(), performance.now()];
    const lost = steady - this.#last.steady - (wall - this.#last.wall);
    if (lost > JITTER_MS) this.offset += lost;
    this.#last = { wall, steady };
    return wall + this.offset;
  }

  /** The reply's body, `{}` if it has none, or null if there was no usable reply. */
  async ask(url, options = {}) {
    const [sent, patience] = [performance.now(), new AbortController()];
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    try {
      const reply = await fetch(url, { ...options, redirect: "manual", signal: patience.signal });
      const time = reply.headers.get("Server-Time");
      if (!time) {
        this.signal = [0, 403, 404].includes(reply.status) ? "shut" : "lost";
        return null;
      }
      this.#setTime(Number(time), performance.now() - sent);
      const body = reply.status === 204 ? {} : await reply.json();
      this.signal = "ok";
      return body;
    } catch {
      this.signal = "lost";
      return null;
    } finally {
      clearTimeout(timer);
      this.measured = this.signal === "ok";
    }
  }

  check(url, screen) {
    return this.ask(`${url}?seen=${screen?.tag ?? ""}`);
  }

  /** A slow reply says little about the time, so it corrects only an error larger than its delay. */
  #setTime(time, delay) {
    const error = time + delay / 2 - this.now();
    if (Math.abs(error) > JITTER_MS + delay / 2) this.offset += error;
  }
}
