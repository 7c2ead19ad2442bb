// Keeps a national's stacks on the phone as they are typed, so that a reload costs nothing.

import { fieldsOf, keep, recall, restoreFields } from "../keeping.js";

const form = document.getElementById("entry");
const key = form.dataset.storageKey;

if (!("sent" in form.dataset)) restoreFields(form, recall(key) ?? {});
form.addEventListener("input", () => {
  const { publish, version, ...typed } = fieldsOf(form); // Those two are buttons.
  keep(key, typed);
});
