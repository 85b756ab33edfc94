// The review, comments and practice of a stored hand, beside its replay.

import { fill, h } from "./dom.js";
import { onShow, redraw, replay, rows } from "./replay.js";

const ASK_EVERY = 1000;

const byId = (id) => document.getElementById(id);
const { user, words, zone, ...given } = JSON.parse(byId("study-data").textContent);
const [reviewPanel, commentPanel] = ["review", "move-comments"].map(byId);
const commentForm = commentPanel?.querySelector("form");
const when = new Intl.DateTimeFormat(document.documentElement.lang.replace(/^en$/, "en-GB"), { dateStyle: "medium", timeStyle: "short", timeZone: zone });

let mistakes = [];
let comments = [];
let place = null;

/** Gives the answer, or else says in the panel what went wrong. */
async function call(panel, method, path, body) {
  const answer = await fetch(`/api/hands/${replay.id}/${path}`, { method, body: JSON.stringify(body) })
    .then(async (response) => ({ ok: response.ok, value: await response.json() }))
    .catch(() => ({ ok: false, value: { message: words.no_connection } }));
  const alert = panel.querySelector("[role=alert]");
  Object.assign(alert, { hidden: answer.ok, textContent: answer.value.message ?? "" });
  if (!answer.ok) alert.scrollIntoView({ block: "nearest" });
  return answer.ok && answer.value;
}

const button = (label, attributes, onclick) => Object.assign(h("button", attributes, label), { onclick });
const stepTo = (move, ...children) => h("a", { href: `?move=${move}`, "data-move": move }, ...children);
const query = ({ decisive }) => h("span", { class: decisive ? "query decisive" : "query", "aria-hidden": true }, decisive ? "??" : "?");

function pip(card) {
  const face = words[card] ?? card[1].replace("T", "10");
  return h("span", { class: "pips", role: "img", "aria-label": replay.words.cards[card] }, h("span", { class: "pip", "data-card": card }, face));
}

function showReview(review, began = performance.now()) {
  for (const id of ["not-asked", "waiting", "done"]) byId(id).hidden = id !== review.status.replace("_", "-");
  if (review.status === "waiting") wait(review, review.ahead ? performance.now() : began);
  if (review.status !== "done") return;
  mistakes = review.mistakes;
  const [scope, verdict, list] = byId("done").children;
  scope.textContent = review.scope;
  verdict.replaceChildren(...review.verdict.map((line) => h("p", {}, line)));
  list.replaceChildren(...mistakes.map((one) => h("li", {}, stepTo(one.action, query(one), h("span", { class: "grow" }, one.text)))));
  for (const one of mistakes) {
    rows[one.action].classList.add("mistake");
    rows[one.action].querySelector(".move").append(h("span", { class: "better" }, words.better, pip(one.better)));
  }
  redraw();
}

function wait({ ahead, seconds }, began) {
  const [status, bar] = byId("waiting").children;
  status.textContent = ahead ? fill(words.queued, { ahead }) : words.solving;
  // A busy server takes longer than the budget, so the bar slows and never fills.
  bar.value = 1 - Math.exp((began - performance.now()) / (seconds * 700));
  setTimeout(async () => showReview((await call(reviewPanel, "GET", "review")) || { status: "not_asked" }, began), ASK_EVERY);
}

async function practise(move, seat) {
  const started = await call(reviewPanel, "POST", "practice", { move, seat });
  if (started) location.assign(`/play/${started.table}`);
}

function showComments(all) {
  comments = all;
  commentPanel?.querySelector("ol").replaceChildren(...all.map(commentItem));
  rows.forEach((row, move) => {
    row.querySelector(".commented")?.remove();
    const count = all.filter((one) => one.move === move).length;
    if (count) row.querySelector(".move").append(h("span", { class: "commented", title: words.comments }, count));
  });
  redraw();
}

function commentItem({ number, move, author, handle, text, at }) {
  async function withdraw() {
    const left = confirm(words.withdraw_it) && (await call(commentPanel, "DELETE", `comments/${number}`));
    if (left) showComments(left);
  }
  return h(
    "li",
    {},
    stepTo(move, move ? fill(words.at_move, { number: move }) : words.at_deal),
    h("p", { class: "said", dir: "auto" }, text),
    h(
      "p",
      { class: "row small muted" },
      h("a", { class: "player", href: `/players/${author}` }, h("bdi", {}, handle)),
      when.format(at),
      user && (user.directs || user.id === author) && button(words.withdraw, { class: "quiet small" }, withdraw),
    ),
  );
}

function showNotes(move, seat) {
  place = { move, seat };
  const mistake = mistakes.find((one) => one.action === move);
  const again = mistake && user && button(words.try_it, { id: "try-it", class: "small" }, () => practise(move - 1, mistake.seat));
  byId("notes").replaceChildren(
    ...(mistake ? [h("div", { class: "mistake" }, h("p", {}, mistake.text), again)] : []),
    ...comments.filter((one) => one.move === move).map((one) => h("p", { class: "said" }, h("b", {}, h("bdi", {}, one.handle)), " ", h("bdi", {}, one.text))),
  );
  if (mistake) {
    byId("table").querySelector(`.seat[data-seat="${mistake.seat}"] [data-card="${mistake.better}"]`)?.classList.add("better-card");
    byId("table").querySelector(`.spot[data-seat="${mistake.seat}"] .card`)?.classList.add("worse-card");
  }
  if (!user) return;
  Object.assign(byId("practise"), { textContent: fill(words.take_seat, { name: replay.names[seat] }), disabled: move === rows.length - 1 });
  const label = move ? fill(words.comment_on, { number: move }) : words.comment_on_deal;
  Object.assign(commentForm.elements.text, { placeholder: label, ariaLabel: label });
}

byId("practise")?.addEventListener("click", () => practise(place.move, place.seat));
byId("ask-review")?.addEventListener("click", async ({ target }) => {
  target.disabled = true;
  showReview((await call(reviewPanel, "POST", "review")) || { status: "not_asked" });
  target.disabled = false;
});
commentForm?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const all = await call(commentPanel, "POST", "comments", { move: place.move, text: commentForm.elements.text.value });
  if (!all) return;
  commentForm.reset();
  showComments(all);
});

onShow(showNotes);
showComments(given.comments);
if (given.review) showReview(given.review);
// The table, drawn since the page loaded, has pushed the panel down.
if (location.hash === "#review") reviewPanel.scrollIntoView();
