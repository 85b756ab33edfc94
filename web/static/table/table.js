// Draws one frame (web/frames) on a card table. It knows no rules.
//
//   const table = await createTable(element, { game, names, words });
//   table.draw(frame, { bottom: 2 });

import { fill, h } from "../dom.js";
import { backs, fact, fan, tag } from "./cards.js";

// Counter-clockwise, the way the turn passes.
const SIDES = ["bottom", "right", "top", "left"];

export async function createTable(element, { game, names, words }) {
  const look = await import(`./${game}.js`);
  element.classList.add("felt");
  element.dataset.game = game;

  function bar(frame) {
    const { figures, piles } = look.facts(frame, words);
    const contract = frame.soloist !== null && fact("contract", h("b", {}, fill(words.bid, { amount: frame.bid })));
    return h("div", { class: "bar" }, h("div", { class: "bar-figures" }, contract, figures), h("div", { class: "bar-piles" }, piles));
  }

  function plate(frame, seat) {
    const count = frame.counts[seat];
    const alarm = !frame.scores && look.alarmed(frame, seat);
    const isSoloist = frame.soloist === seat;
    const held = { class: alarm ? "count alarm" : "count", role: "img", "aria-label": fill(words.held, { count }) };
    return h(
      "div",
      { class: "plate" },
      h("bdi", { class: "name", title: names[seat] }, names[seat]),
      frame.turn === seat && h("span", { class: "spoken" }, words.to_act),
      frame.soloist !== null && (isSoloist ? tag(words.soloist, "gold") : tag(words.opponent, "plain")),
      frame.scores ? score(frame.scores[seat]) : h("span", held, count),
      h("span", { class: "flags" }, alarm && tag(words.alarm, "red"), frame.escaped.includes(seat) && tag(words.escaped, "red")),
    );
  }

  function hand(frame, seat) {
    return frame.hands[seat] ? fan(frame.hands[seat], words) : backs(frame.counts[seat], words);
  }

  function spot(frame, seat) {
    const played = frame.spots[seat];
    if (played?.cards) {
      const label = look.playLabel(played, words);
      return [fan(played.cards, words), label && tag(label, played.best ? "gold" : "")];
    }
    if (played) return h("span", { class: "call" }, words.pass);
    const call = !frame.spots.some(Boolean) && frame.calls.find((made) => made.seat === seat);
    return call && h("span", { class: call.amount ? "call made" : "call" }, call.amount ? fill(words.bid, call) : words.no_bid);
  }

  function draw(frame, { bottom = 0 } = {}) {
    const seats = SIDES.map((side, later) => [side, (bottom + later) % 4]);
    const places = seats.map(([side, seat]) =>
      h(
        "div",
        { class: `seat ${side}${frame.turn === seat ? " turn" : ""}`, "data-seat": seat },
        plate(frame, seat),
        h("div", { class: "hand" }, hand(frame, seat)),
      ),
    );
    const spots = seats.map(([side, seat]) =>
      h(
        "div",
        { class: `spot ${side}${frame.spots[seat]?.best ? " best" : ""}`, "data-seat": seat, role: "group", "aria-label": names[seat] },
        spot(frame, seat),
      ),
    );
    element.replaceChildren(bar(frame), ...places, h("div", { class: "middle" }, spots));
  }

  return { draw };
}

export function score(points) {
  const [sign, tone] = points > 0 ? ["+", "plus"] : points < 0 ? ["−", "minus"] : ["", ""];
  return h("span", { class: `result ${tone}` }, sign + Math.abs(points));
}
