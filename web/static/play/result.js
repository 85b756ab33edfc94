// The settlement of a hand: the scores, the cards left over, and the arithmetic.

import { h } from "../dom.js";
import { fan, tag } from "../table/cards.js";
import { score } from "../table/table.js";

export function resultOf({ result, frame, seat }, words) {
  const row = (name, at) =>
    h(
      "li",
      { class: at === seat && "own" },
      h("bdi", {}, name),
      frame.soloist === at && tag(words.soloist, "gold"),
      frame.escaped.includes(at) && tag(words.escaped, "red"),
      score(result.scores[at]),
      frame.hands[at].length > 0 && fan(frame.hands[at], words),
    );
  // In a new tab, so that the player stays at the table.
  const link = (href, text) => href && h("a", { href, target: "_blank" }, text);
  return h(
    "div",
    { class: "settlement" },
    h("h2", {}, result.title, seat !== null && score(result.scores[seat])),
    h("ul", { class: "scores" }, result.names.map(row)),
    h("details", {}, h("summary", {}, words.arithmetic), result.lines.map((line) => h("p", {}, line))),
    h("p", { class: "links" }, link(result.replay, words.replay) ?? words.replay_later, link(result.dispute, words.dispute)),
  );
}
