import { keep, recall, sendSafely } from "./keeping.js";

const form = document.getElementById("entry");
const key = form.dataset.storageKey;
const { text, played_on: playedOn } = form.elements;

const kept = recall(key);
if (kept && !("sent" in form.dataset)) {
  text.value = kept.text;
  playedOn.value = kept.playedOn;
}
form.addEventListener("input", () => keep(key, { text: text.value, playedOn: playedOn.value }));
sendSafely(form, key);
