// Steps through a hand's frames. The address always leads back to what is on the screen.

import { createTable } from "./table/table.js";

const PLAY_EVERY = 1100;

const byId = (id) => document.getElementById(id);
export const replay = JSON.parse(byId("replay-data").textContent);
const table = await createTable(byId("table"), replay);
const [slider, seatChoice, faceUp, playButton, list] = ["slider", "seat", "face-up", "play", "moves"].map(byId);
export const rows = [...list.querySelectorAll("a")];
const last = rows.length - 1;
const stops = [0, ...replay.stops, last];
const followers = [];

let { frames, move } = replay;
let timer = null;
let addressTimer = null;

function show(wanted) {
  move = Math.min(Math.max(wanted, 0), last);
  table.draw(frames[move] ?? frames.at(-1), { bottom: Number(seatChoice.value) });
  slider.value = move;
  byId("counter").textContent = `${move} / ${last}`;
  byId("caption").replaceChildren(rows[move].querySelector(".move").cloneNode(true));
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  rows[move].setAttribute("aria-current", "step");
  // Not scrollIntoView, which would scroll the page away from the table too.
  list.scrollTop = rows[move].offsetTop - list.clientHeight / 2;
  byId("cursor")?.setAttribute("x", `${(100 * move) / (last || 1)}%`);
  for (const follow of followers) follow(move, Number(seatChoice.value));
  if (replay.id) keepAddress();
}

/** Calls `follow(move, seat)` now, and whenever the table has been drawn. */
export function onShow(follow) {
  followers.push(follow);
  redraw();
}

export const redraw = () => show(move);

function keepAddress() {
  // Safari refuses more than a few changes of address a second.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address()), 300);
  byId("language").search = address({ lang: new URL(byId("language").href).searchParams.get("lang") });
}

function address(more = {}) {
  return `?${new URLSearchParams({ move, seat: seatChoice.value, open: faceUp.checked, ...more })}`;
}

function pause() {
  clearInterval(timer);
  timer = null;
  playButton.setAttribute("aria-pressed", false);
}

function goTo(wanted) {
  pause();
  show(wanted);
  revealTable();
}

const revealTable = () => byId("table").scrollIntoView({ block: "nearest" });

function advance() {
  show(move === last ? 0 : move + 1);
  if (move === last) pause();
}

function playOrPause() {
  if (timer) return pause();
  playButton.setAttribute("aria-pressed", true);
  timer = setInterval(advance, PLAY_EVERY);
  advance();
  revealTable();
}

async function changeView() {
  if (!replay.source) return redraw();
  const query = () => (faceUp.checked ? "" : `?seat=${seatChoice.value}`);
  const asked = query();
  const response = await fetch(replay.source + asked).catch(() => null);
  // Loading the page itself says what is wrong: signed out, or no connection.
  if (!response?.ok) return location.assign(address());
  const answer = await response.json();
  if (asked !== query()) return;
  frames = answer;
  show(move);
}

const steps = {
  first: () => goTo(0),
  "trick-back": () => goTo(stops.findLast((stop) => stop < move) ?? 0),
  back: () => goTo(move - 1),
  play: playOrPause,
  forward: () => goTo(move + 1),
  "trick-forward": () => goTo(stops.find((stop) => stop > move) ?? last),
  last: () => goTo(last),
};
const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.forward, End: steps.last };
const shiftedKeys = { ArrowLeft: steps["trick-back"], ArrowRight: steps["trick-forward"] };

for (const [id, step] of Object.entries(steps)) byId(id).addEventListener("click", step);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
seatChoice.addEventListener("change", changeView);
faceUp.addEventListener("change", changeView);
byId("running")?.querySelector(".plot").addEventListener("click", ({ clientX, currentTarget }) => {
  const { left, width } = currentTarget.getBoundingClientRect();
  goTo(Math.round(((clientX - left) / width) * last));
});

const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey;

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("select, textarea, input:not([type=checkbox])");
  const step = (event.shiftKey ? shiftedKeys : keys)[event.key];
  if (typing || isModified(event) || !step) return;
  event.preventDefault();
  step();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-move]");
  if (!link || isModified(event) || event.shiftKey) return;
  event.preventDefault();
  goTo(Number(link.dataset.move));
});

show(move);
