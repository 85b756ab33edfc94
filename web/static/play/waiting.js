// Keeps the waiting room's countdown and standings up to date.

const REFRESH_EVERY = 10_000;

let shownAt = performance.now();

function countDown() {
  const timer = document.querySelector(".countdown");
  if (!timer) return;
  const left = Math.max(Math.ceil((timer.dataset.left - performance.now() + shownAt) / 1000), 0);
  timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

async function refresh() {
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  if (response.redirected) return location.assign(response.url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  document.getElementById("waiting").replaceWith(page.getElementById("waiting"));
  shownAt = performance.now();
  countDown();
}

countDown();
setInterval(countDown, 250);
setInterval(refresh, REFRESH_EVERY);
// The standings follow the last hand of a round by a moment.
setTimeout(refresh, 1500);
