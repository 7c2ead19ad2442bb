// An element with `data-waits` asks htmx's requests to be held. Its next follows as each one ends.

import { WAITING, mayWait, whenInterrupted } from "../waiting.js";

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!detail.elt.matches("[data-waits]") || !mayWait()) return;
  Object.assign(detail.headers, WAITING.headers);
  detail.timeout = WAITING.timeout;
});

whenInterrupted(() => {
  for (const each of document.querySelectorAll("[data-waits]")) htmx.trigger(each, "htmx:abort");
});
