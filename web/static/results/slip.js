// Typing a slip by keyboard alone. The server scores each line; this only moves the cursor.

const form = document.getElementById("slip");
const save = document.getElementById("save");
const cells = [...form.querySelectorAll("td input")];
const perLine = cells[0]?.closest("tr").querySelectorAll("input").length;

function afterEnter(index) {
  const column = index % perLine;
  const typed = cells[index].value.normalize("NFKC").trim();
  if (column === 0 && !typed) return save;
  const lineIsDone = column >= perLine - 2 || (column === 0 && typed === "-");
  return cells[lineIsDone ? index - column + perLine : index + 1] ?? save;
}

form.addEventListener("keydown", (event) => {
  const index = cells.indexOf(event.target);
  if (index < 0 || event.isComposing) return;
  const moves = { Enter: afterEnter(index), ArrowDown: cells[index + perLine], ArrowUp: cells[index - perLine] };
  if (!(event.key in moves)) return;
  event.preventDefault();
  moves[event.key]?.focus();
  moves[event.key]?.select?.();
});

let asked = 0;
async function score() {
  const mine = ++asked;
  const body = new URLSearchParams(new FormData(form));
  const response = await fetch(`${location.pathname}/scores`, { method: "POST", body, redirect: "error" }).catch(() => null);
  const text = response?.ok ? await response.text().catch(() => null) : null;
  if (mine !== asked) return;
  document.getElementById("offline").hidden = text !== null;
  const page = new DOMParser().parseFromString(text ?? "", "text/html");
  for (const part of page.querySelectorAll("[data-scored]")) document.getElementById(part.id)?.replaceWith(part);
  const faults = [...form.querySelectorAll("[data-fault]")].map((part) => part.dataset.fault);
  for (const cell of cells) cell.setAttribute("aria-invalid", faults.includes(cell.name));
}

let pause;
form.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(score, 150);
});
form.addEventListener("submit", () => clearTimeout(pause));
form.querySelector("input[autofocus]")?.select();
