// The look of an Anshan table: trumps, points, the buried cards, and who won the trick.

import { fill, h } from "../dom.js";
import { backs, fact, fan } from "./cards.js";

const KITTY_SIZE = 6;

export function facts({ extras, kitty, soloist, phase }, words) {
  const { trump, buried, defender_points: points, set_at: needed, trick } = extras;
  const pile = (cards) => (cards ? fan(cards, words) : backs(KITTY_SIZE, words));
  const hasBuried = buried || (soloist !== null && ["naming_trump", "playing"].includes(phase));
  const suit = h("b", { class: "suit", "data-card": trump, role: "img", "aria-label": words.suits[trump] });
  return {
    figures: [
      trump && fact("trump", words.trumps, suit),
      trump && fact("points", words.defender_points, h("span", {}, h("b", {}, points), `/${needed}`)),
      trick > 0 && fact("trick", fill(words.trick, { number: trick })),
    ],
    piles: [fact("kitty", words.kitty, pile(kitty)), hasBuried && fact("buried", words.buried, pile(buried))],
  };
}

export function playLabel({ best, points }, words) {
  return best ? fill(points ? words.won_points : words.won, { points }) : null;
}

export function alarmed() {
  return false;
}
