// Buttons that copy the field they name. They stay hidden where the clipboard is out of reach.

for (const button of document.querySelectorAll("[data-copy]")) {
  const field = document.getElementById(button.dataset.copy);
  field.addEventListener("focus", () => field.select());
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  });
}

// Buttons that open the phone's own share sheet.
for (const button of document.querySelectorAll("[data-share]")) {
  const field = document.getElementById(button.dataset.share);
  button.hidden = !navigator.share;
  // Closing the sheet rejects the promise, which is no fault.
  button.addEventListener("click", () => navigator.share({ text: field.value }).catch(() => {}));
}
