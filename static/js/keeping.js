// Keeps an entry on the phone until the server has it, so a reload or a lost signal costs nothing.

const PATIENCE_MS = 15_000;

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null; // Storage is blocked. Entry still works; it only will not outlast a reload.
  }
}

export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // As above.
  }
}

/** What is typed or chosen in a form's visible fields, by name. */
export function fieldsOf(form) {
  const typed = [...form.elements].filter(({ name, type }) => name && type !== "hidden");
  return Object.fromEntries(
    typed.map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value]),
  );
}

export function restoreFields(form, fields) {
  for (const [name, value] of Object.entries(fields)) {
    const field = form.elements[name];
    if (!field) continue;
    field[field.type === "checkbox" ? "checked" : "value"] = value;
    if (value) field.closest("details")?.setAttribute("open", "");
  }
}

/** Send the form without leaving the page until the server has answered. */
export function sendSafely(form, key) {
  const warning = document.getElementById("no-signal");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    warning.hidden = true;
    let reply;
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      // Multipart would count as an upload, which is limited more tightly.
      const body = new URLSearchParams(new FormData(form));
      reply = await fetch(form.action, { method: "POST", body, signal });
    } catch {
      warning.hidden = false;
      return;
    }
    const draft = new URL(reply.url).pathname.match(/\/drafts\/(\w+)\/$/)?.[1];
    if (!draft) {
      form.submit(); // Let the server draw its errors, or its sign-in page.
      return;
    }
    keep(key, null);
    // From here the draft is the copy that counts, and the Back button reopens it.
    const here = new URL(form.action);
    here.searchParams.set("draft", draft);
    history.replaceState(null, "", here);
    location.assign(reply.url);
  });
}
