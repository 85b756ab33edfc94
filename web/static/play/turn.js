// The player's cards and the buttons of their turn. The server's offer says what is possible.

import { fill, h } from "../dom.js";
import { fan } from "../table/cards.js";
import { dropQuestion, question, toast } from "./dialogs.js";
import { createHand } from "./hand.js";

const DOUBLE_TAP = 450;

export function createTurn(words, ask, redraw) {
  const cards = createHand(document.getElementById("hand"), words, redraw);
  const actions = document.getElementById("actions");
  let hand = null;
  let offer = null;
  let hints = null;
  let sending = false;
  let asking = false;

  /** `mine` is false while the player cannot move: in a pause, or with a bot standing in. */
  function show(next, mine) {
    const fresh = next?.hand !== hand?.hand;
    const moved = fresh || next?.version !== hand?.version;
    if (fresh) cards.show([]);
    hand = next;
    offer = (mine && hand?.offer) || null;
    if (moved) hints = null;
    if (moved && asking) dropQuestion();
    const playable = offer?.verb ? offer.cards : offer && hand.frame.phase === "playing" ? [] : null;
    cards.show(hand?.frame.hands[hand.seat] ?? [], { playable, one: offer?.count === 1 });
    if (moved && offer?.count === 1 && offer.cards.length === 1) cards.select(offer.cards);
  }

  async function move(text) {
    if (sending) return;
    sending = true;
    // The second half of a double tap must not land on the next turn's buttons.
    actions.classList.add("settling");
    setTimeout(() => actions.classList.remove("settling"), DOUBLE_TAP);
    redraw();
    const answer = await ask("move", { hand: hand.hand, version: hand.version, move: text, ask_kind: true });
    sending = false;
    if (answer.type === "done") cards.select([]);
    redraw();
    if (answer.code === "kind_needed") return askKind(text, answer.parameters.kinds.split(" "));
    toast(answer.message);
  }

  async function askKind(text, kinds) {
    const choices = kinds.map((kind) => [kind, words.kinds[kind], "primary"]);
    asking = true;
    const kind = await question([h("h2", {}, words.which_kind), fan(cards.picked(), words)], [...choices, ["", words.cancel]]);
    asking = false;
    if (kind) move(`${text} as ${kind}`);
  }

  function play() {
    const picked = cards.picked();
    if (picked.length === 0) toast(words.choose_cards);
    else move(`${offer.verb} ${picked.join(" ")}`);
  }

  async function hint() {
    const { version } = hand;
    if (!hints) {
      const answer = await ask("hint");
      if (!answer.hints || version !== hand?.version) return;
      hints = answer.hints.filter((text) => text.startsWith(offer?.verb));
    }
    hints.push(hints.shift());
    cards.select(hints.at(-1).split(" "));
    redraw();
  }

  function prompt() {
    if (!offer) return null;
    if (offer.verb === "bury") return fill(words.choose_burial, offer);
    if (offer.moves?.[0].startsWith("trump")) return words.choose_trumps;
    if (offer.moves?.length === 1 && offer.moves[0].startsWith("bid")) return words.forced_bid;
    return hand.frame.phase === "playing" && !offer.verb ? words.cannot_beat : words.your_turn;
  }

  function button(name, label, act, style, disabled = false) {
    const element = h("button", { "data-do": name, class: style }, label);
    return Object.assign(element, { onclick: act, disabled: disabled || sending });
  }

  function plainMove(text) {
    const [verb, argument] = text.split(" ");
    const act = () => move(text);
    if (verb === "bid") return button(text, offer.moves.length > 4 ? argument : fill(words.bid, { amount: argument }), act, "go bid");
    if (verb === "trump") return button(text, [h("b", { class: "suit", "data-card": argument }), words.suits[argument]], act, "trump");
    return button(text, hand.frame.phase === "bidding" ? words.no_bid : words.pass, act, !offer.verb && offer.moves.length === 1 && "go");
  }

  function buttons() {
    if (!offer) return [];
    const plain = (offer.moves ?? []).map(plainMove);
    if (!offer.verb) return plain;
    const chosen = cards.picked().length;
    const incomplete = offer.count ? chosen !== offer.count : chosen === 0;
    const label = fill(words[offer.verb], { chosen, count: offer.count });
    return [...plain, button("hint", words.hint, hint), button("play", label, play, incomplete ? "go idle" : "go")];
  }

  return { show, prompt, buttons, step: cards.step };
}
