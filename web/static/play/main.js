// The page of a live table. It draws what the socket says and holds no rules.

import { fill, h } from "../dom.js";
import { createTable } from "../table/table.js";
import { question, toast } from "./dialogs.js";
import { setUpMenu, vibrate } from "./menu.js";
import { createReady } from "./ready.js";
import { resultOf } from "./result.js";
import { BARE, clock, decorateSeats, lastTrick, tick } from "./seats.js";
import { openSocket } from "./socket.js";
import { createTurn } from "./turn.js";

// How long the last settlement stays before the player is taken on.
const LINGER = 8000;

const byId = (id) => document.getElementById(id);
const { id, game, words } = JSON.parse(byId("page-data").textContent);
const names = [];
const felt = await createTable(byId("felt"), { game, names, words });

const state = { table: null, hand: null, settled: null, leaving: null };
let knownPlaces = null;
let hadTurn = false;

const ask = openSocket(id, { table: onTable, hand: onHand, places: onPlaces, closed: onClosed, online });
const turn = createTurn(words, ask, drawControls);
const ready = createReady(ask);
setUpMenu(state, words, ask);

function onTable(table) {
  state.table = { ...table, dealAt: table.next_deal_in !== null && performance.now() + table.next_deal_in };
  byId("outage").hidden = !table.outage;
  ready.show(table);
  // Otherwise the hand comes next, and both are drawn together.
  if (table.hand === null) onHand(null);
}

function onHand(hand) {
  const before = state.hand;
  state.hand = hand && { ...hand, deadline: "time_left" in hand && performance.now() + hand.time_left };
  if (hand?.result && state.settled?.hand !== hand.hand) {
    state.settled = { ...hand, at: performance.now() };
    byId("result").replaceChildren(resultOf(hand, words), h("footer"));
  }
  draw(before?.hand === hand?.hand ? before : null);
}

function onPlaces({ places }) {
  const elsewhere = places.filter(({ table }) => table !== id);
  const fresh = knownPlaces && elsewhere.find(({ table }) => !knownPlaces.includes(table));
  knownPlaces = elsewhere.map(({ table }) => table);
  const seated = elsewhere.length < places.length;
  const midHand = seated && state.hand && state.hand.seat !== null && !state.hand.result;
  if (fresh && !midHand) moveOn(`/play/${fresh.table}`);
  const summons = !state.leaving && elsewhere.find((place) => place.summons);
  byId("summoned").hidden = !summons;
  if (summons) Object.assign(byId("summoned"), { href: `/play/${summons.table}`, textContent: fill(words.summoned, summons) });
}

async function onClosed({ code, message }) {
  if (code === "table_closed" || code === "table_sealed") {
    const home = state.table?.home ?? "/";
    return moveOn(state.table?.seat === null ? home : `/play?${new URLSearchParams({ back: home })}`);
  }
  await question(h("p", {}, message), [["", words.reconnect, "primary"]]);
  location.reload();
}

function moveOn(to) {
  const at = state.hand?.result ? state.settled.at + LINGER : 0;
  state.leaving = { to, at };
  setTimeout(() => location.replace(state.leaving.to), at - performance.now());
  if (state.table) drawControls();
}

function online(yes) {
  byId("offline").hidden = yes;
  document.body.classList.toggle("offline", !yes);
}

function standIn() {
  const { table, hand } = state;
  const own = table.seats[table.seat];
  return own?.bot || own?.stand_in || (hand && !hand.result && hand.frame.escaped.includes(hand.seat));
}

function draw(before) {
  const { table, hand } = state;
  const frame = hand?.frame ?? BARE;
  table.seats.forEach((sitter, seat) => (names[seat] = sitter?.name ?? words.empty_seat));
  byId("title").textContent = table.title;
  document.body.classList.toggle("watching", table.seat === null);
  document.body.classList.toggle("bare", !hand);
  document.body.classList.toggle("paused", table.paused);
  // The settlement shows the cards that were left.
  felt.draw({ ...frame, hands: frame.hands.map(() => null) }, { bottom: table.seat ?? hand?.seat ?? 0 });
  decorateSeats(byId("felt"), table, hand, words);
  byId("felt").append(lastTrick(frame, words));
  byId("own-plate").replaceChildren(byId("felt").querySelector(".seat.bottom"));
  byId("result").hidden = !hand?.result;
  turn.show(hand, !table.paused && !standIn());
  if (before && before.version !== hand.version) showMove(before.frame.turn);
  drawControls();
}

/** Slides the latest move in, and says it aloud. */
function showMove(seat) {
  const spot = byId("felt").querySelector(`.spot[data-seat="${seat}"]`);
  if (!spot || (seat === state.hand.frame.turn && !spot.matches(".best"))) return;
  spot.classList.add("latest");
  const cards = [...spot.querySelectorAll(".card")].map((card) => card.getAttribute("aria-label"));
  byId("commentary").textContent = [names[seat], ...cards, spot.textContent].join(" ");
}

function drawControls() {
  const { table, hand } = state;
  const yourTurn = turn.prompt() !== null;
  if (yourTurn && !hadTurn) vibrate();
  hadTurn = yourTurn;
  document.body.classList.toggle("your-turn", yourTurn);
  document.title = yourTurn ? `${words.your_turn} · ${table.title}` : table.title;

  const focused = document.activeElement.dataset.do;
  const [prompt, buttons] = yourTurn ? [turn.prompt(), turn.buttons()] : whileWaiting();
  const footer = hand?.result && byId("result").querySelector("footer");
  update(byId("prompt"), footer ? [] : [h("span", {}, prompt)]);
  byId("own-plate").querySelector(".clock.own")?.remove();
  if (yourTurn && hand.deadline) byId("own-plate").append(Object.assign(clock(hand, words), { className: "clock own" }));
  update(byId("actions"), footer ? [] : buttons);
  if (footer) update(footer, [h("p", {}, prompt), ...buttons]);
  if (focused) document.querySelector(`[data-do="${focused}"]`)?.focus();
  tick();
}

/** A button that was replaced under a finger would lose the tap. */
function update(parent, children) {
  const same = children.length === parent.children.length && children.every((child, at) => child.isEqualNode(parent.children[at]));
  if (!same) parent.replaceChildren(...children);
}

/** The prompt and the buttons when it is not the player's move. */
function whileWaiting() {
  const { table, hand, leaving } = state;
  const countdown = (until, text) => h("span", { "data-until": until, "data-text": text, "aria-live": "off" });
  if (leaving) return ["", [h("a", { class: "button go", href: leaving.to, "data-do": "continue" }, countdown(leaving.at, words.moving_on))]];

  const command = (name, label, ...asked) =>
    Object.assign(h("button", { class: "go", "data-do": name }, label), { onclick: async () => toast((await ask(...asked)).message) });
  const buttons = table.buttons.map(({ button, label }) => command(button, label, "press", { button }));
  if (table.commitment && table.seat !== null) for (const button of buttons) button.className = "";
  if (table.ready) buttons.unshift(Object.assign(h("button", { class: "go", "data-do": "ready" }, table.ready.label), { onclick: ready.send }));
  if (table.invitation && table.seat !== null) buttons.push(h("a", { class: "button", href: table.invitation, "data-do": "invite" }, words.invite));
  const canTakeOver = Boolean(table.seats[table.seat]?.stand_in);
  if (canTakeOver) buttons.unshift(command("take-over", words.take_over, "auto", { on: false }));

  if (table.paused) return [words.paused, buttons];
  if (!hand || hand.result) return [table.dealAt ? countdown(table.dealAt, words.next_deal) : (table.notice ?? ""), buttons];
  if (standIn()) return [hand.frame.escaped.includes(hand.seat) ? words.bot_finishes : words.bot_plays, buttons];
  return [table.seat === null ? words.watching : fill(words.waiting_for, { name: names[hand.frame.turn] }), buttons];
}

const press = (name) => document.querySelector(`[data-do="${name}"]`)?.click();
const KEYS = {
  ArrowLeft: () => turn.step(-1),
  ArrowRight: () => turn.step(1),
  Enter: () => press("play"),
  h: () => press("hint"),
  p: () => press("pass"),
};

document.addEventListener("keydown", (event) => {
  const act = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  const ownsEnter = event.key === "Enter" && event.target.matches("a, summary, button:not(.card)");
  if (!act || ownsEnter || event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  act();
});
setInterval(tick, 200);
