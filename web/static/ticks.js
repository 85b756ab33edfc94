document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  for (const box of target.form.querySelectorAll("[name=players]")) box.checked = true;
});
