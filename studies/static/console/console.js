// What a console template asks for by attribute: data-copy, data-most-bytes, data-refresh and data-print.

import { keepFresh } from "/static/console/refresh.js";
import { showError } from "/static/parlour/forms.js";
import { copyButton } from "/static/parlour/copy-button.js";

/**
 * The server refuses a very large request unread, and so cannot name its file.
 * @param {HTMLInputElement} input
 * @param {number} most
 */
function refuseLargeFile(input, most) {
  const file = input.files?.[0];
  const isTooLarge = file && file.size > most;
  showError(input, isTooLarge ? `${file.name} is over ${most / 1e6} MB. Make it smaller.` : "");
  if (isTooLarge) input.value = "";
}

for (const link of document.querySelectorAll("input")) {
  if ("copy" in link.dataset) link.after(copyButton(link));
}
for (const input of document.querySelectorAll("input")) {
  if (input.dataset.mostBytes) input.addEventListener("change", () => refuseLargeFile(input, Number(input.dataset.mostBytes)));
}
for (const part of document.querySelectorAll("div")) {
  if (part.dataset.refresh) keepFresh(part, part.dataset.refresh, Number(part.dataset.seconds ?? 3));
}
document.querySelector("[data-print]")?.addEventListener("click", () => print());
