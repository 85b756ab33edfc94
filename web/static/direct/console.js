// Keeps the parts marked `data-live` fresh, counts time down, and asks before drastic steps.

import "../ticks.js";

const REFRESH_EVERY = 2000;
const SCROLLED = "direct-scrolled";
const shown = new Map(liveParts(document).map((part) => [part.id, part.innerHTML]));
let serverAhead = 0;
let pressing = false;

function liveParts(page) {
  return [...page.querySelectorAll("[data-live]")];
}

function setClock(page) {
  const stamp = page.querySelector("[data-now]");
  if (stamp) serverAhead = stamp.dataset.now - Date.now();
}

function countDown() {
  for (const counter of document.querySelectorAll("[data-until]")) {
    const now = counter.dataset.frozen ?? Date.now() + serverAhead;
    const seconds = Math.max(0, Math.ceil((counter.dataset.until - now) / 1000));
    const clock = new Date(seconds * 1000).toISOString().slice(11, 19).replace(/^00:/, "");
    counter.textContent = seconds < 86_400 ? clock : "";
  }
}

/** A part in use stays as it is. If it has gone stale, the server refuses its form and says why. */
function inUse(part) {
  const fields = [...part.querySelectorAll("input:not([type=hidden])")];
  const typedIn = (field) => field.value !== (field.name === "reason" ? "" : field.defaultValue);
  return fields.some((field) => field === document.activeElement || typedIn(field));
}

function replace(part, fresh) {
  const focused = part.contains(document.activeElement) && document.activeElement.outerHTML;
  const unfolded = part.querySelector("details[open]");
  part.replaceWith(fresh);
  if (unfolded) fresh.querySelector("details")?.setAttribute("open", "");
  const twin = [...fresh.querySelectorAll("a, button, summary")].find((one) => one.outerHTML === focused);
  twin?.focus({ preventScroll: true });
}

async function refresh() {
  const response = await fetch(location.pathname + location.search, { signal: AbortSignal.timeout(10_000) });
  if (response.redirected) return location.reload(); // Signed out meanwhile.
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  setClock(page);
  for (const part of liveParts(document)) {
    if (pressing || inUse(part)) continue;
    const fresh = page.getElementById(part.id);
    if (!fresh) return location.reload(); // The table's round is over.
    if (fresh.innerHTML === shown.get(part.id)) continue;
    shown.set(part.id, fresh.innerHTML);
    replace(part, fresh);
  }
  countDown();
}

async function keepFresh() {
  if (!document.hidden) {
    const failed = await refresh().then(() => false, () => true);
    document.querySelector("#offline")?.toggleAttribute("hidden", !failed);
  }
  setTimeout(keepFresh, REFRESH_EVERY);
}

addEventListener("pointerdown", () => (pressing = true));
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (pressing = false));

addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

addEventListener("click", ({ target }) => {
  if (target.closest("[data-stay]")) sessionStorage.setItem(SCROLLED, scrollY);
});

const scrolled = sessionStorage.getItem(SCROLLED);
sessionStorage.removeItem(SCROLLED);
if (scrolled && !document.querySelector("[role=alert]")) scrollTo(0, scrolled);
const toast = document.querySelector("#toast");
if (toast && location.hash === "#done") {
  toast.hidden = false;
  setTimeout(() => (toast.hidden = true), 2000);
}
// Also keeps a reload from sending a refused form again.
history.replaceState(null, "", location.pathname + location.search);

setClock(document);
countDown();
setInterval(countDown, 500);
setTimeout(keepFresh, REFRESH_EVERY);
