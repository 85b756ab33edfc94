// The player's own cards: as large as the window allows, picked by a tap, a swipe or the keyboard.
// Cards keep their elements from frame to frame, so a selection outlasts other players' moves.

import { card } from "../table/cards.js";

// In card widths.
const HEIGHT = 1.4;
const LIFT = 0.22;
const ROW = 0.98;
const NARROWEST = 0.44;
const WIDEST = 0.96;
// In pixels.
const LARGEST = 92;
const FINGER = 40;

export function createHand(element, words, changed) {
  let buttons = [];
  let single = false;
  let swipe = null;

  const isPicked = (button) => button.getAttribute("aria-pressed") === "true";
  const pick = (button, on) => button.setAttribute("aria-pressed", on);

  /** `playable` lists the cards that stand out; `one` allows a single card to be picked. */
  function show(codes, { playable = null, one = false } = {}) {
    const spare = [...buttons].sort((a, b) => isPicked(a) - isPicked(b));
    const grew = buttons.length > 0 && codes.length > buttons.length;
    buttons = codes.map((code) => {
      const at = spare.findIndex((button) => button.dataset.card === code);
      return at >= 0 ? spare.splice(at, 1)[0] : newCard(code, grew);
    });
    keepTwinsInPlace();
    for (const button of spare) button.remove();
    buttons.forEach((button, at) => {
      if (element.children[at] !== button) element.insertBefore(button, element.children[at]);
      button.classList.toggle("dim", playable !== null && !playable.includes(button.dataset.card));
    });
    single = one;
    if (single && picked().length > 1) select([]);
    rove(buttons.find((button) => button.tabIndex === 0) ?? buttons[0]);
    layOut();
  }

  function keepTwinsInPlace() {
    const order = [...element.children];
    for (let at = 1; at < buttons.length; at++) {
      const [left, right] = [buttons[at - 1], buttons[at]];
      const crossed = left.dataset.card === right.dataset.card && order.indexOf(left) > order.indexOf(right);
      if (crossed) buttons.splice(at - 1, 2, right, left);
    }
  }

  function newCard(code, fromKitty) {
    const button = card(code, words, "button");
    button.classList.toggle("new", fromKitty);
    button.tabIndex = -1;
    pick(button, false);
    return button;
  }

  function layOut() {
    const { clientWidth: width, clientHeight: height } = element;
    const layouts = [1, 2, 3].map((rows) => {
      const perRow = Math.ceil(buttons.length / rows);
      const size = Math.min(LARGEST, height / (LIFT + HEIGHT + ROW * (rows - 1)), width / (1 + NARROWEST * (perRow - 1)));
      const step = Math.min(size * WIDEST, (width - size) / Math.max(perRow - 1, 1));
      return { rows, perRow, size, step, ease: Math.min(step, FINGER) + size };
    });
    const { rows, perRow, size, step } = layouts.reduce((best, next) => (next.ease > best.ease ? next : best));
    const left = (width - size - step * (perRow - 1)) / 2;
    element.style.setProperty("--card", `${size}px`);
    buttons.forEach((button, at) => {
      const inSight = step > size * 0.9 && at + perRow >= buttons.length;
      button.classList.toggle("covered", !inSight && at < buttons.length - 1);
      button.style.left = `${left + step * (at % perRow)}px`;
      button.style.bottom = `${(rows - 1 - Math.floor(at / perRow)) * ROW * size}px`;
    });
  }

  function picked() {
    return buttons.filter(isPicked).map((button) => button.dataset.card);
  }

  function select(codes) {
    const wanted = [...codes];
    for (const button of buttons) {
      const at = wanted.indexOf(button.dataset.card);
      if (at >= 0) wanted.splice(at, 1);
      pick(button, at >= 0);
    }
  }

  /** A swipe picks all that it crosses, unless they were all picked already. */
  function toggle(touched) {
    const on = !touched.every(isPicked);
    if (single) select([]);
    for (const button of touched) pick(button, on);
    changed();
  }

  function swept() {
    const [from, to] = swipe.map((button) => buttons.indexOf(button));
    if (from < 0 || to < 0) return [];
    if (single || from === to) return [buttons[to]];
    return buttons.slice(Math.min(from, to), Math.max(from, to) + 1).filter((button) => !button.matches(".dim"));
  }

  function markSwipe() {
    const touched = swipe ? swept() : [];
    for (const button of buttons) button.classList.toggle("touched", touched.includes(button));
  }

  function endSwipe({ type }) {
    if (swipe && type === "pointerup") toggle(swept());
    swipe = null;
    markSwipe();
  }

  function rove(to) {
    for (const button of buttons) button.tabIndex = button === to ? 0 : -1;
  }

  /** Moves the keyboard's focus along the cards. */
  function step(by) {
    const at = buttons.indexOf(document.activeElement);
    const to = at < 0 ? (buttons.find((button) => !button.matches(".dim")) ?? buttons[0]) : buttons.at((at + by) % buttons.length);
    rove(to);
    to?.focus();
  }

  element.addEventListener("pointerdown", ({ target, button, isPrimary }) => {
    if (button === 0 && isPrimary && buttons.includes(target)) swipe = [target, target];
    markSwipe();
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    const under = swipe && document.elementFromPoint(clientX, clientY);
    // A finger that drifts into the next row has not asked for everything in between.
    if (!buttons.includes(under) || (!single && under.style.bottom !== swipe[0].style.bottom)) return;
    swipe[1] = under;
    markSwipe();
  });
  addEventListener("pointerup", endSwipe);
  addEventListener("pointercancel", endSwipe);
  // Only a key or a screen reader clicks without a pointer.
  element.addEventListener("click", ({ target, detail }) => detail === 0 && buttons.includes(target) && toggle([target]));
  new ResizeObserver(layOut).observe(element);

  return { show, picked, select, step };
}
