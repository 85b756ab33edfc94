// Shows the table's page afresh as soon as someone else has entered or confirmed a hand.

const ASK_EVERY = 3_000;
const offline = document.getElementById("offline");
const shown = JSON.stringify(JSON.parse(offline.dataset.shown));
let leaving = false;

async function look() {
  if (document.hidden || leaving) return;
  try {
    const response = await fetch(offline.dataset.source, { signal: AbortSignal.timeout(10_000) });
    if (response.status === 401 || response.status === 403) return location.replace("/play");
    const slip = await response.json();
    offline.hidden = true;
    const now = JSON.stringify([slip.after, slip.waiting?.number ?? 0, slip.done]);
    if (leaving) return;
    if (now !== shown) return location.replace(location.pathname);
    document.getElementById("time-called")?.toggleAttribute("hidden", !slip.time_called);
  } catch {
    offline.hidden = false;
  }
}

document.addEventListener("submit", () => (leaving = true));
addEventListener("pageshow", () => (leaving = false));
document.addEventListener("visibilitychange", look);
if (document.getElementById("next-hand")) setInterval(look, ASK_EVERY);
