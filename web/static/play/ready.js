// Asking for the next deal. The player's words are chosen only once its commitment has been seen.

import { toast } from "./dialogs.js";

const byId = (id) => document.getElementById(id);

export function createReady(ask) {
  const lucky = document.querySelector("[name=words]");
  let commitment = null;
  let answered = null;

  async function send() {
    // The server has seen the player's own words before, so they never go alone.
    const noise = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
    byId("agreed").textContent = commitment;
    byId("agreed").parentElement.hidden = false;
    toast((await ask("ready", { commitment, words: `${lucky.value} ${noise.join("")}` })).message);
  }

  function show(table) {
    commitment = table.commitment;
    byId("shuffle").hidden = !commitment;
    byId("commitment").textContent = commitment;
    if (!table.ready?.at_once) answered = null;
    else if (answered !== commitment) {
      answered = commitment;
      send();
    }
  }

  lucky.value = localStorage.luckyWords ?? "";
  lucky.oninput = () => (localStorage.luckyWords = lucky.value);
  // Enter would press the menu's first button.
  lucky.onkeydown = (event) => event.key === "Enter" && event.preventDefault();
  return { show, send };
}
