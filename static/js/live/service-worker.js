// Keeps the last copy of what is due, of each live game and of their files. The network comes first.

const CACHE = "pages";
const KEPT = /^\/(due\/|tournaments\/\w+\/|(static|brand)\/.+)$/;
const START = "/due/";
const PATIENCE_MS = 3000;

/** Once the network has failed, a page's files do not each wait for it in turn. */
let doubtedUntil = 0;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (event.request.method !== "GET") return;
  if (KEPT.test(pathname)) event.respondWith(freshOrKept(event, pathname));
  // The home page leads an organiser to what is due.
  else if (pathname === "/") event.respondWith(fetch(event.request).catch(() => Response.redirect(START)));
});

async function freshOrKept(event, path) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(path, { ignoreVary: true });
  const fresh = fetch(event.request).then((reply) => {
    if (reply.ok) event.waitUntil(cache.put(path, reply.clone()));
    if (reply.status === 404) event.waitUntil(cache.delete(path));
    return reply;
  });
  if (!kept) return fresh;
  event.waitUntil(fresh.catch(() => {}));
  if (event.request.mode !== "navigate" && Date.now() < doubtedUntil) return kept;
  const reply = await Promise.race([fresh.catch(() => null), new Promise((late) => setTimeout(late, PATIENCE_MS))]);
  if (reply && reply.status < 500) return reply;
  doubtedUntil = Date.now() + 5 * PATIENCE_MS;
  return kept;
}
