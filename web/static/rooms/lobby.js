// Keeps the lobby's pages up to date, and copies a private table's link.

const REFRESH_EVERY = 2500;

// A part that was replaced under a finger would lose the tap.
let pressed = false;
addEventListener("pointerdown", () => (pressed = true));
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(() => (pressed = false)));

// After a refused form the address may be one that only takes posts.
const address = location.pathname === "/rooms/practice" ? "/rooms" : location.href;

async function refresh() {
  const response = await fetch(address);
  if (response.redirected) return location.assign(response.url);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-fresh]")) {
    const fresh = page.getElementById(part.id);
    if (pressed || !fresh || fresh.isEqualNode(part)) continue;
    const focused = [...part.querySelectorAll("a, button")].indexOf(document.activeElement);
    part.replaceWith(fresh);
    fresh.querySelectorAll("a, button")[focused]?.focus({ preventScroll: true });
  }
}

async function keepFresh() {
  // The server may be restarting; the next turn tries again.
  if (!document.hidden) await refresh().catch(() => null);
  setTimeout(keepFresh, REFRESH_EVERY);
}
setTimeout(keepFresh, REFRESH_EVERY);

document.getElementById("copy-link")?.addEventListener("click", ({ target }) => {
  document.getElementById("link").select();
  // The newer clipboard interface is missing over plain HTTP, which is what a hall has.
  if (document.execCommand("copy")) target.textContent = target.dataset.done;
});
