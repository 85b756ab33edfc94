import "./ticks.js";

for (const box of document.querySelectorAll("[data-show-password]")) {
  const fields = box.form.querySelectorAll("[type=password]");
  box.addEventListener("change", () => {
    for (const field of fields) field.type = box.checked ? "text" : "password";
  });
}

for (const form of document.querySelectorAll("[data-confirm]")) {
  form.addEventListener("submit", (event) => {
    if (!confirm(form.dataset.confirm)) event.preventDefault();
  });
}

document.querySelector("[data-print]")?.addEventListener("click", () => print());
