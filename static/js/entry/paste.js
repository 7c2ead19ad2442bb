import { fieldsOf, keep, recall, restoreFields, sendSafely } from "../keeping.js";

const form = document.getElementById("entry");
const key = form.dataset.storageKey;

if (!("sent" in form.dataset)) restoreFields(form, recall(key) ?? {});
form.addEventListener("input", () => keep(key, fieldsOf(form)));
sendSafely(form, key);
