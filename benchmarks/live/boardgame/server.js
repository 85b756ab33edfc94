// boardgame.io at its cheapest: four players count in turn, with no secrets, undo, sign-in or end.
// It keeps matches in memory, and prints its address.

const { Server } = require("boardgame.io/server");

const counting = {
  name: "counting",
  disableUndo: true,
  setup: () => ({ count: 0 }),
  moves: { add: ({ G }) => void G.count++ },
  turn: { maxMoves: 1 },
};

const server = Server({ games: [counting], origins: [] });
// `server.run` would listen on every address. It adds only the lobby, which is not used here.
const listener = server.app.listen(0, "127.0.0.1", () => console.log(`ws://127.0.0.1:${listener.address().port}`));
