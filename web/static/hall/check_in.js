// The check-in desk. Searching happens here; other desks' work arrives every few seconds.

import { fill, h } from "../dom.js";
import { fold, indexed, search } from "./finding.js";

const MOST_SHOWN = 60;
const REFRESH_EVERY = 3000;

const $ = (id) => document.getElementById(id);
const words = JSON.parse($("words").textContent);
const api = `/api/direct/tournaments/${$("arrivals").dataset.id}`;
const box = $("find");

let desk;
let question = null; // The options for a walk-in whose name the club already has.
let options = [];
let marked; // The marked option's key: undefined until someone chooses, null for none.

async function call(method, path, body) {
  const response = await fetch(path, { method, body }).catch(() => {
    throw new Error(words.offline);
  });
  if (response.ok) return response.status === 204 ? null : response.json();
  throw new Error((await response.json().catch(() => ({}))).message ?? words.offline);
}

function load(fresh) {
  if (fresh.version < desk?.version) return;
  desk = { ...fresh, entrants: fresh.entrants.map(indexed) };
  const count = (presence) => desk.entrants.filter((one) => one.presence === presence).length;
  $("here").textContent = count("here");
  $("expected").textContent = count("expected");
  $("progress").max = count("here") + count("expected") || 1;
  $("progress").value = count("here");
  if (["check_in", "running"].includes(desk.status)) document.querySelector("[data-until-open]")?.remove();
  draw();
}

const reload = async () => load(await call("GET", `${api}/check-in`));

function say(tone, ...parts) {
  $("said").replaceChildren(h("p", { class: `notice row spread ${tone}` }, ...parts));
}

async function attempt(subject, work) {
  try {
    await work();
  } catch (error) {
    say("bad", `${subject} — ${error.message}`);
  }
}

function welcome(handle) {
  const one = desk.entrants.find((entrant) => entrant.handle === handle);
  const text = fill(one.presence === "here" ? words.done : words.entered, { name: handle, number: one.number });
  const seat = one.table ? fill(words.table, { number: one.table }) : words.nextRound;
  const more = desk.status === "running" ? seat : words.statuses[one.status];
  say(one.status === "waiting" ? "warn" : "good", [text, more].filter(Boolean).join(" "), undoButton(one));
}

function undoButton(one) {
  if (desk.status !== "check_in" || one.presence !== "here") return null;
  const button = h("button", { class: "small" }, words.undo);
  button.onclick = () =>
    attempt(one.handle, async () => {
      box.focus();
      await call("DELETE", `${api}/check-in/${one.player}`);
      await reload();
      say("", `${one.handle} — ${words.expected}`);
    });
  return button;
}

async function arrive(one) {
  await call("PUT", `${api}/check-in/${one.player}`);
  await reload();
  if (one.presence === "here") say("warn", fill(words.already, { name: one.handle }), undoButton(one));
  else welcome(one.handle);
}

async function walkIn(typed) {
  const { matches } = await call("POST", `${api}/roster/preview`, `\ufeff${typed}`);
  if (matches.length > 1) throw new Error(words.oneAtATime);
  const [{ listed, candidates, new_handle }] = matches;
  const enter = (handle, isNew) => async () => {
    const people = [{ handle, new: isNew, phone: listed.phone, number: listed.number }];
    await call("POST", `${api}/roster`, JSON.stringify({ people, present: true }));
    await reload();
    welcome(handle);
  };
  if (!candidates.length) return enter(new_handle, true)();
  const option = (handle, label, isNew, details) => ({
    key: handle,
    subject: handle,
    parts: [h("span", { class: "who" }, h("b", {}, `${label} ${handle}`), h("small", {}, details))],
    act: enter(handle, isNew),
  });
  question = [
    ...candidates.map((one) => option(one.handle, words.member, false, `${one.phone} ${one.number}`)),
    option(new_handle, words.someoneNew, true, listed.phone),
  ];
  $("said").replaceChildren();
  draw();
}

function entrantOption(one) {
  const details = [
    one.club_number && `${words.clubNumber} ${one.club_number}`,
    one.phone,
    one.table && fill(words.table, { number: one.table }),
  ];
  const action = desk.status === "running" ? words.late : one.presence === "gone" ? words.again : words.checkIn;
  return {
    key: one.player,
    subject: one.handle,
    act: () => arrive(one),
    parts: [
      h("span", { class: "entry-number" }, one.number),
      h("span", { class: "who" }, h("b", {}, one.handle), h("small", {}, details.filter(Boolean).join(" · "))),
      one.status in words.statuses && h("span", { class: "badge warn" }, words.statuses[one.status]),
      one.presence === "here" ? h("span", { class: "badge good" }, words.arrived) : h("span", { class: "action" }, action),
    ],
  };
}

function draw() {
  const typed = box.value.trim();
  const { matches, sure } = typed
    ? search(desk.entrants, typed)
    : { matches: desk.entrants.filter((one) => one.presence === "expected") };
  options = question ?? matches.slice(0, MOST_SHOWN).map(entrantOption);
  if (!question && /\D/.test(fold(typed))) {
    const parts = [h("span", { class: "entry-number" }, "+"), h("span", { class: "who" }, fill(words.walkIn, { name: typed }))];
    options.push({ key: "", subject: typed, parts, act: () => walkIn(typed) });
  }
  if (marked === undefined) marked = sure && !question ? matches[0].player : null;
  $("caption").textContent = question ? words.who : typed ? words.matches : words.expected;
  const hidden = question ? 0 : matches.length - MOST_SHOWN;
  const none = typed ? fill(words.nobody, { number: typed }) : desk.entrants.length ? words.allHere : "";
  const remark = hidden > 0 ? fill(words.more, { count: hidden }) : options.length ? "" : none;
  $("found").replaceChildren(...options.map(item), h("li", { class: "muted", role: "presentation" }, remark));
  box.setAttribute("aria-activedescendant", "marked");
}

function item(option) {
  const isMarked = option.key === marked;
  const element = h("li", { role: "option", id: isMarked && "marked", "aria-selected": String(isMarked) }, option.parts);
  element.onclick = () => choose(option);
  return element;
}

function start(text = box.value) {
  if (box.value !== text) box.value = text;
  question = null;
  marked = undefined;
  draw();
}

// The box is free at once, since a scanner may already be typing the next card.
function choose(option) {
  start("");
  box.focus({ preventScroll: true });
  attempt(option.subject, option.act);
}

function move(step) {
  const index = options.findIndex((option) => option.key === marked);
  marked = options[Math.min(Math.max(index + step, 0), options.length - 1)]?.key ?? null;
  draw();
  $("marked")?.scrollIntoView({ block: "nearest" });
}

function enter() {
  const option = options.find(({ key }) => key === marked);
  if (option) return choose(option);
  if (!box.value.trim() && !question) return; // A scanner's second Enter must choose nobody.
  if (options.length) return move(1);
  say("bad", fill(words.nobody, { number: box.value.trim() }));
  start("");
}

const KEYS = { Enter: enter, Escape: () => start(""), ArrowDown: () => move(1), ArrowUp: () => move(-1) };

box.addEventListener("input", () => start());
box.addEventListener("keydown", (event) => {
  if (event.isComposing || !(event.key in KEYS)) return;
  event.preventDefault();
  KEYS[event.key]();
});
// Typing reaches the box wherever the focus has strayed.
document.addEventListener("keydown", (event) => {
  if (/^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey) box.focus();
});

async function refresh() {
  try {
    const { version } = await call("GET", `/api/tournaments/${$("arrivals").dataset.id}/version`);
    if (version !== desk.version) await reload();
    $("offline").hidden = true;
  } catch {
    $("offline").hidden = false;
  }
  setTimeout(refresh, REFRESH_EVERY);
}

load(JSON.parse($("desk").textContent));
setTimeout(refresh, REFRESH_EVERY);
