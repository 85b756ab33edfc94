// The look of a Bendi table: the kitty, how each play was read, and the alarm.

import { backs, fact, fan } from "./cards.js";

const KITTY_SIZE = 8;

export function facts({ kitty }, words) {
  const pile = kitty ? fan(kitty, words) : backs(KITTY_SIZE, words);
  return { figures: [], piles: [fact("kitty", words.kitty, pile)] };
}

export function playLabel({ kind, reading }, words) {
  return reading ? `${words.kinds[kind]} ${reading}` : words.kinds[kind];
}

export function alarmed({ extras }, seat) {
  return extras.alarms.includes(seat);
}
