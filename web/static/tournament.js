// Keeps a tournament's page up to date in place, counts down its clocks, and offers lucky words.

const live = document.getElementById("live");
const source = live.dataset.source; // The page drops it once the tournament is over.
const parser = new DOMParser();
let shownAt = performance.now();
// Standings trail the version by a moment, so each version is fetched a second time.
let confirmed = false;

async function poll() {
  if (document.hidden) return;
  const { version } = await (await get(source)).json();
  const changed = version !== Number(live.dataset.version);
  if (!changed && confirmed) return;
  const page = parser.parseFromString(await (await get(location.href)).text(), "text/html");
  // A script that arrives this way would never run.
  if (page.scripts.length > document.scripts.length) {
    return location.replace(location.pathname + location.search);
  }
  const shown = live.dataset.version;
  mend(live, page.getElementById("live"));
  confirmed = live.dataset.version === shown;
  shownAt = performance.now();
  offerWords();
}

async function get(address) {
  const response = await fetch(address, { redirect: "error", signal: AbortSignal.timeout(15_000) });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/** Changes only what differs, which keeps scroll positions, focus and anything typed. */
function mend(node, wanted) {
  if (node.nodeName !== wanted.nodeName) return node.replaceWith(wanted);
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const had = [...node.childNodes];
  const children = [...wanted.childNodes];
  children.forEach((child, index) => (had[index] ? mend(had[index], child) : node.append(child)));
  had.slice(children.length).forEach((child) => child.remove());
}

function countDown() {
  for (const clock of live.querySelectorAll("[data-left]")) {
    const left = Math.max(Math.floor((clock.dataset.left - performance.now() + shownAt) / 1000), 0);
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

function offerWords() {
  for (const input of live.querySelectorAll("input[name=words]")) {
    if (input.offered) continue;
    const bytes = crypto.getRandomValues(new Uint8Array(12));
    input.value ||= Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    input.offered = true;
  }
}

let polling = false;
async function refresh() {
  if (polling || !source || (confirmed && !live.dataset.source)) return;
  polling = true;
  const reached = await poll().then(() => true, () => false);
  document.getElementById("offline").hidden = reached;
  polling = false;
}

offerWords();
live.querySelector("[data-sought]")?.scrollIntoView({ block: "center" });
setInterval(countDown, 500);
// Not all in step, even if a whole hall opened the page at once.
setInterval(refresh, live.dataset.poll * (1 + Math.random() / 4));
document.addEventListener("visibilitychange", refresh);
