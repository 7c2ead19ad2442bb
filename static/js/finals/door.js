// A check-in that did not get through must never look as if it had.

const DOUBLE_TAP_MS = 400;

const warning = document.getElementById("no-signal");
let last = { id: null, at: 0 };

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) warning.hidden = true;
});
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => (warning.hidden = false));
}

// An answer from another address is the sign-in page, which has no place inside the list.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (new URL(event.detail.xhr.responseURL).pathname.startsWith(location.pathname)) return;
  event.preventDefault();
  location.reload();
});

// Undo takes the place of Check in, so on a fast line a double tap would press both.
document.addEventListener("click", (event) => {
  if (!event.target.matches(".door button") || !event.detail) return;
  const { id } = event.target;
  if (id === last.id && event.timeStamp - last.at < DOUBLE_TAP_MS) event.preventDefault();
  else last = { id, at: event.timeStamp };
});
