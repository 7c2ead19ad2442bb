// Asking the server, and knowing its time however wrong this device's clock is.

const PATIENCE_MS = 8000;
const JITTER_MS = 250;

export const CHECK_EVERY_MS = 1000;

export class Server {
  /** "ok", "lost", or "shut" when it answers but will not let us in. */
  signal = "ok";

  constructor(offset) {
    this.offset = offset;
  }

  now() {
    return Date.now() + this.offset;
  }

  /** The reply's body, `{}` if it has none, or null if there was no usable reply. */
  async ask(url, options = {}) {
    const [sent, patience] = [Date.now(), new AbortController()];
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    try {
      const reply = await fetch(url, { ...options, redirect: "manual", signal: patience.signal });
      const time = reply.headers.get("Server-Time");
      if (!time) {
        this.signal = [0, 403, 404].includes(reply.status) ? "shut" : "lost";
        return null;
      }
      this.#setTime(Number(time), sent, Date.now());
      const body = reply.status === 204 ? {} : await reply.json();
      this.signal = "ok";
      return body;
    } catch {
      this.signal = "lost";
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  check(url, screen) {
    return this.ask(`${url}?seen=${screen.tag}`);
  }

  /** A slow reply says little about the time, so it corrects only an error larger than its delay. */
  #setTime(time, sent, received) {
    const measured = time - (sent + received) / 2;
    if (Math.abs(measured - this.offset) > JITTER_MS + (received - sent) / 2) this.offset = measured;
  }
}
