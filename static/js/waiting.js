// Asking the server to hold a request until something changes. If it answers at once, this is polling.

const WAIT_SECONDS = 20;

export const PATIENCE_MS = 8000;
export const WAITING = { headers: { Prefer: `wait=${WAIT_SECONDS}` }, timeout: 1000 * WAIT_SECONDS + PATIENCE_MS };

/** A browser has six connections to a site, so tabs that are out of sight must not keep one each. */
export const mayWait = () => !document.hidden;

/** After any of these, a request that is being held may never be answered, or is not wanted. */
export function whenInterrupted(stop) {
  document.addEventListener("visibilitychange", stop);
  addEventListener("offline", stop);
  addEventListener("online", stop);
}
