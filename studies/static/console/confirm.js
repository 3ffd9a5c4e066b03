// Asks before it submits a form that has data-confirm, or whose pressed button has.
// Pages load it as a plain script in their head. A module would run only after its buttons could be pressed.

document.addEventListener("submit", async (event) => {
  const { target: form, submitter: pressed } = event;
  if (!(form instanceof HTMLFormElement)) return;
  const { confirm, consequence = "", yes = "Yes" } = { ...form.dataset, ...pressed?.dataset };
  if (!confirm) return;
  event.preventDefault();
  const [{ confirmed }, { h }] = await Promise.all([import("/static/parlour/dialog.js"), import("/static/parlour/dom.js")]);
  if (document.querySelector("dialog[open]")) return; // It was pressed twice while those loaded.
  if (!(await confirmed(confirm, consequence, yes))) return;
  if (!form.isConnected) document.body.append(form); // A refresh replaced it while the question was open.
  // `submit` would leave out the button.
  if (pressed instanceof HTMLButtonElement && pressed.name) form.append(h("input", { type: "hidden", name: pressed.name, value: pressed.value }));
  form.submit();
});
