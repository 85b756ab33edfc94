// Cards and the small things that lie beside them. styles/cards.css does the drawing.

import { h } from "../dom.js";

export function card(code, words, tag = "span") {
  return h(tag, {
    class: "card",
    "data-card": code,
    "data-rank": code[1].replace("T", "10"),
    "aria-label": words.cards[code],
    role: tag === "span" && "img",
  });
}

export function fan(codes, words) {
  return h("div", { class: "fan" }, codes.map((code) => card(code, words)));
}

export function backs(count, words) {
  const cards = Array.from({ length: count }, () => h("span", { class: "card back" }));
  return h("div", { class: "fan face-down", role: "img", "aria-label": words.hidden }, cards);
}

/** A labelled figure in the bar above the table. */
export function fact(name, label, ...value) {
  return h("div", { class: "fact", "data-fact": name }, h("span", {}, label), ...value);
}

export function tag(text, tone = "") {
  return h("span", { class: `tag ${tone}` }, text);
}
