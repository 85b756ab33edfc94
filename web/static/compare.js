// Keeps a second table at the replay's move.

import { onShow, replay } from "./replay.js";
import { createTable } from "./table/table.js";

const { names, frames } = replay.beside;
const table = await createTable(document.getElementById("other-table"), { ...replay, names });
const differsAt = Number(document.querySelector("#moves .differs a")?.dataset.move);

onShow((move, bottom) => {
  table.draw(frames[move] ?? frames.at(-1), { bottom });
  document.querySelector(".two-tables").classList.toggle("differs", move === differsAt);
});
