// What a live table adds to the drawn one: clocks, totals, who is away, and the last trick.

import { fill, h } from "../dom.js";
import { fan, tag } from "../table/cards.js";
import { score } from "../table/table.js";

const HURRY_AT = 8;

/** The frame of a table with no hand on it. */
export const BARE = {
  turn: null, soloist: null, kitty: null, scores: null, calls: [], escaped: [],
  hands: [[], [], [], []], counts: [0, 0, 0, 0], spots: [null, null, null, null], extras: { alarms: [] },
};

export function decorateSeats(felt, table, hand, words) {
  table.seats.forEach((sitter, seat) => {
    const plate = felt.querySelector(`.seat[data-seat="${seat}"] .plate`);
    plate.classList.toggle("vacant", !sitter);
    if (!sitter) return;
    const playing = hand && !hand.result;
    const away = hand ? "offline" : "absent"; // Before the deal they may just be sending the invitation.
    const state = sitter.bot ? "bot" : sitter.stand_in === "absent" ? "absent" : !sitter.online ? away : sitter.stand_in;
    const notes = [
      sitter.total !== null && h("span", { class: "total" }, fill(words.total, { total: score(sitter.total).textContent })),
      state && tag(words[state], sitter.bot ? "plain" : "amber"),
      !playing && sitter.note && tag(sitter.note, "gold"),
    ];
    plate.append(h("span", { class: "notes" }, notes));
    if (hand?.frame.turn === seat && hand.deadline && seat !== table.seat) plate.append(clock(hand, words));
  });
}

export function lastTrick({ extras: { last_trick: trick } }, words) {
  if (!trick) return "";
  const cards = fan(trick.cards, words);
  cards.children[(trick.winner - trick.leader + 4) % 4].classList.add("won");
  return h("div", { id: "last-trick" }, h("span", {}, words.last_trick), cards);
}

export function clock({ deadline }, words) {
  return h("span", { class: "clock", role: "timer", "aria-label": words.seconds_left, "data-until": deadline });
}

/** Every element with `data-until` counts down to it, in the words of its `data-text`. */
export function tick() {
  for (const element of document.querySelectorAll("[data-until]")) {
    const seconds = Math.max(Math.ceil((element.dataset.until - performance.now()) / 1000), 0);
    const text = fill(element.dataset.text ?? "%(seconds)s", { seconds });
    if (element.textContent !== text) element.textContent = text;
    element.classList.toggle("hurry", seconds <= HURRY_AT);
  }
}
