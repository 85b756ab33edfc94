// The event form: presets, parts that show only when they matter, and the coming dates.

const form = document.querySelector("#event");
const presets = [...form.querySelectorAll("[data-preset]")];
const valueOf = (name) => form.elements[name].value;
const termsOf = (preset) => Object.entries(JSON.parse(preset.dataset.preset));

function arrange() {
  // In the page's order, so that a stage after a hidden stage is hidden too.
  for (const part of form.querySelectorAll("[data-when]")) {
    const [name, values] = part.dataset.when.split("=");
    const field = form.querySelector(`[name="${name}"]`);
    part.hidden = !values.split(",").includes(valueOf(name)) || field.closest("[hidden]") !== null;
  }
  for (const preset of presets) {
    const stages = termsOf(preset).filter(([name]) => name.startsWith("stage"));
    preset.setAttribute("aria-pressed", stages.every(([name, value]) => valueOf(name) === value));
  }
}

let asking;
async function previewDates() {
  asking?.abort();
  asking = new AbortController();
  const names = [...form.querySelectorAll("#when [name]")].map((field) => field.name);
  const query = new URLSearchParams([...new FormData(form)].filter(([name]) => names.includes(name)));
  try {
    const response = await fetch(`/direct/dates?${query}`, { signal: asking.signal, redirect: "error" });
    if (response.ok) document.querySelector("#dates").innerHTML = await response.text();
  } catch {
    // Overtaken by more typing, or offline: the server checks the dates again in any case.
  }
}

for (const preset of presets) {
  preset.addEventListener("click", () => {
    for (const [name, value] of termsOf(preset)) form.elements[name].value = value;
    arrange();
  });
}
for (const venue of form.elements.venue) {
  venue.addEventListener("input", () => {
    const terms = JSON.parse(form.dataset.byVenue)[venue.value];
    for (const [name, value] of Object.entries(terms)) form.elements[name].value = value;
  });
}
// A minimum that the director typed stays, unless it is too low for duplicate scoring.
form.elements["stage1-scoring"].addEventListener("input", ({ target }) => {
  const fewest = JSON.parse(form.dataset.fewest);
  const typed = Number(valueOf("min_players").normalize("NFKC"));
  const tooLow = typed < fewest[target.value] && fewest[target.value] > fewest.points;
  if (tooLow || Object.values(fewest).includes(typed)) form.elements.min_players.value = fewest[target.value];
});
form.addEventListener("input", arrange);
form.querySelector("#when").addEventListener("input", previewDates);
arrange();

const atFault = form.querySelector(".at-fault [name]");
if (atFault) {
  atFault.closest("details")?.setAttribute("open", "");
  atFault.setAttribute("aria-invalid", "true");
  atFault.focus({ preventScroll: true });
  atFault.scrollIntoView({ block: "center" });
}
