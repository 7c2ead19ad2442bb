// Lets the organiser's pages open with no signal. A browser allows that only over HTTPS.

const CACHE = "pages";
const START = "/due/";

/** The worker keeps what passes through it, but the page that installs it came before. */
async function keepThisPage() {
  const parts = performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
  const wanted = [location.pathname, START, ...parts.filter((path) => /^\/(static|brand)\//.test(path))];
  const cache = await caches.open(CACHE);
  await Promise.allSettled(wanted.map(async (path) => (await cache.match(path)) ?? cache.add(path)));
  await navigator.serviceWorker.ready;
  document.documentElement.dataset.kept = ""; // From here, a reload needs no signal.
}

if (isSecureContext) {
  addEventListener("load", async () => {
    await navigator.serviceWorker.register("/service-worker.js");
    if (document.getElementById("opening")) await keepThisPage();
  });
}
