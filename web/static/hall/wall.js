// The wall display: turns its own pages, counts down, and keeps asking for news.

import { fill, h } from "../dom.js";

const TURN_EVERY = 10_000;
const REFRESH_EVERY = 3000;
const GIVE_UP_AFTER = 10_000;
const SMALLEST_NAME = 0.45;

const $ = (id) => document.getElementById(id);
const words = JSON.parse($("words").textContent);
const asked = new URLSearchParams(location.search).getAll("show").filter((view) => Object.hasOwn(words.views, view));

let wall = JSON.parse($("wall").textContent);
let heardAt = performance.now();
let page = 0;
let held = false;
let turning;

const name = (one) => h("span", { class: "name" }, h("bdi", {}, one.handle));
const number = (one) => h("small", {}, one.number);
const seat = (one) => h("b", {}, one.table ? [one.table, h("small", {}, `–${one.seat}`)] : h("small", {}, words.bye));
const seated = (one) => h("li", {}, number(one), name(one), seat(one));

// Each grid is columns and rows. The first that holds everything is used, or else the last.
const VIEWS = {
  join: { items: () => [], grids: [[1, 1]] },
  expected: {
    items: () => wall.expected,
    grids: [[3, 8], [5, 14]],
    cell: (one) => h("li", {}, number(one), name(one)),
    range: (one) => one.initial,
  },
  names: { items: () => wall.seats, grids: [[3, 8], [4, 11], [5, 14]], cell: seated, range: (one) => one.initial },
  numbers: {
    items: () => [...wall.seats].sort((a, b) => a.number - b.number),
    grids: [[3, 8], [4, 11], [5, 14]],
    cell: seated,
    range: (one) => one.number,
  },
  tables: {
    items: () => wall.unfinished,
    grids: [[4, 3], [8, 5], [13, 8]],
    cell: (table) =>
      h(
        "li",
        { class: table.last_hand && "last" },
        h("b", {}, table.number),
        h("small", {}, table.last_hand ? words.lastHand : `${table.boards_done}/${wall.hands}`),
        table.extra_minutes > 0 && h("small", {}, fill(words.extra, { minutes: table.extra_minutes })),
      ),
  },
  standings: {
    items: () => wall.standings,
    grids: [[2, 8], [3, 14]],
    cell: (row) =>
      h("li", { "data-place": row.score !== "0" && row.place.replace("=", "") }, h("i", {}, row.place), name(row), h("b", {}, row.score)),
  },
};

function pagesOf(view) {
  const { items, grids } = VIEWS[view];
  const all = items();
  const [columns, rows] = grids.find(([c, r]) => c * r >= all.length) ?? grids.at(-1);
  const size = columns * rows;
  const length = Math.max(Math.ceil(all.length / size), 1);
  return Array.from({ length }, (_, n) => ({ view, columns, rows, items: all.slice(n * size, (n + 1) * size) }));
}

// The unfinished tables come round again after every second page of anything else.
function programme() {
  const pages = (asked.length ? asked : wall.views).flatMap(pagesOf);
  const tables = pages.filter(({ view }) => view === "tables");
  const others = pages.filter(({ view }) => view !== "tables");
  return others.length ? others.flatMap((one, n) => (n % 2 ? [one] : [...tables, one])) : tables;
}

function draw() {
  const pages = programme();
  page = (page + pages.length) % pages.length;
  const { view, columns, rows, items } = pages[page];
  const { cell, range } = VIEWS[view];
  const live = wall.revision !== null;
  const between = wall.status === "running" && wall.round > 0;
  $("name").textContent = wall.name;
  $("round").textContent = between ? fill(live ? words.round : words.afterRound, { number: wall.round }) : words.status[wall.status];
  $("view").textContent = words.views[view];
  $("range").textContent = range && items.length ? `${range(items[0])} – ${range(items.at(-1))}` : "";
  $("page").textContent = pages.length > 1 ? `${held ? "❚❚ " : ""}${page + 1} / ${pages.length}` : "";
  $("note").textContent = note(view, live);
  document.body.dataset.view = view;
  const list = h("ol", {}, items.map((item) => cell(item)));
  list.style.setProperty("--columns", columns);
  list.style.setProperty("--rows", rows);
  const nothing = h("p", {}, view === "tables" && live ? words.allDone : words.nothing);
  $("board").replaceChildren(view === "join" ? welcome() : items.length ? list : nothing);
  shrinkLongNames();
}

function note(view, live) {
  if (!live) return wall.round ? "" : fill(words.entered, { count: wall.entered });
  if (view === "names" || view === "numbers") return `${words.legend}　|　${fill(words.revision, { number: wall.revision })}`;
  return fill(words.playing, { playing: wall.unfinished.length, tables: wall.tables });
}

function welcome() {
  const content = $("join").content.cloneNode(true);
  content.querySelector("h2").textContent = wall.name;
  return content;
}

function shrinkLongNames() {
  const names = [...document.querySelectorAll(".name")];
  const fits = names.map((one) => one.clientWidth / (one.firstChild.offsetWidth + 2));
  names.forEach((one, n) => {
    one.style.fontSize = `${Math.max(Math.min(fits[n], 1), SMALLEST_NAME)}em`;
    one.classList.toggle("long", fits[n] < SMALLEST_NAME);
  });
}

function turn(step) {
  page += step;
  draw();
  clearTimeout(turning);
  if (!held) turning = setTimeout(() => turn(1), TURN_EVERY);
}

function tick() {
  const left = Math.max(Math.ceil((wall.time_left - (wall.paused ? 0 : performance.now() - heardAt)) / 1000), 0);
  const time = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : words.timeUp;
  $("clock").replaceChildren(h("small", {}, wall.paused && words.paused), wall.time_left === null ? "" : time);
  $("clock").classList.toggle("soon", left <= 300);
}

// While the server is away the last news stays up, and the clock runs on.
async function refresh() {
  try {
    const response = await fetch(document.body.dataset.source, { signal: AbortSignal.timeout(GIVE_UP_AFTER) });
    if (!response.ok) throw new Error(response.statusText);
    const before = wall;
    wall = await response.json();
    heardAt = performance.now();
    $("offline").hidden = true;
    const begins = before.round !== wall.round || String(before.views) !== String(wall.views);
    if (begins) turn(-page);
    else draw();
  } catch {
    $("offline").hidden = false;
  }
  setTimeout(refresh, REFRESH_EVERY);
}

const KEYS = {
  ArrowRight: () => turn(1),
  ArrowLeft: () => turn(-1),
  " ": () => {
    held = !held;
    turn(0);
  },
};
document.addEventListener("keydown", (event) => KEYS[event.key]?.());
$("full-screen").onclick = (event) => {
  event.target.blur();
  document.documentElement.requestFullscreen();
};

let resting;
document.addEventListener("pointermove", () => {
  document.body.classList.add("awake");
  clearTimeout(resting);
  resting = setTimeout(() => document.body.classList.remove("awake"), 3000);
});

turn(0);
tick();
setInterval(tick, 250);
setTimeout(refresh, REFRESH_EVERY);
