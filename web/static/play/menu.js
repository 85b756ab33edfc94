// The table's menu: 托管, the last result, vibration, and leaving.

import { fill, h } from "../dom.js";
import { question, toast } from "./dialogs.js";
import { resultOf } from "./result.js";

const byId = (id) => document.getElementById(id);
const wantsVibration = document.querySelector("[name=vibrate]");

export function vibrate() {
  // Browsers allow it only once the page has been touched.
  if (wantsVibration.checked && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(120);
}

export function setUpMenu(state, words, ask) {
  const seated = () => state.table?.seats[state.table.seat]?.bot === false;

  async function leave() {
    const { table, hand } = state;
    if (seated() && !state.leaving) {
      const fine = hand?.fine;
      const warning = fine ? fill(words.escape_warning, { fine }) : table.dealAt && fill(words.absence_warning, { seconds: table.grace_seconds });
      const choices = [["", words.stay, "primary"], ["leave", fine ? fill(words.leave_and_pay, { fine }) : words.leave, "danger"]];
      if (warning && !(await question(h("p", {}, warning), choices))) return;
      const answer = await ask("leave", { hand: hand?.hand, fine });
      // The fine changed while the player was deciding.
      if (answer.code === "fine_not_accepted") return leave();
      if (answer.type === "refused") return toast(answer.message);
    }
    location.assign(table?.home ?? "/");
  }

  wantsVibration.checked = localStorage.vibrate !== "false";
  wantsVibration.onchange = () => (localStorage.vibrate = wantsVibration.checked);
  wantsVibration.closest("label").hidden = !navigator.vibrate;
  byId("open-menu").onclick = () => {
    byId("auto").hidden = !seated() || Boolean(state.table.seats[state.table.seat].stand_in);
    byId("last-result").hidden = !state.settled;
    byId("menu").showModal();
  };
  byId("menu").addEventListener("click", ({ target }) => target === byId("menu") && target.close());
  byId("auto").onclick = async () => toast((await ask("auto", { on: true })).message);
  byId("last-result").onclick = () => question(resultOf(state.settled, words), [["", words.close, "primary"]]);
  byId("leave").onclick = leave;
}
