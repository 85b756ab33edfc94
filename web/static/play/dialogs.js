// Questions and brief messages over the table.

import { h } from "../dom.js";

const TOAST_FOR = 4500;

const dialog = document.getElementById("question");
const note = document.getElementById("toast");
let hiding = null;

/** `choices` are [value, label, class]. Gives the value chosen, or "" if the question was closed. */
export function question(content, choices) {
  const buttons = choices.map(([value, label, style]) => h("button", { value, class: style }, label));
  dialog.replaceChildren(h("form", { method: "dialog", class: "stack" }, content, buttons));
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => dialog.open || resolve(dialog.returnValue)));
}

export function dropQuestion() {
  dialog.close("");
}

export function toast(text) {
  clearTimeout(hiding);
  note.textContent = text;
  note.hidden = !text;
  hiding = setTimeout(() => (note.hidden = true), TOAST_FOR);
}
