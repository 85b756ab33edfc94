// node load.js ADDRESS TABLES
// Seats four sockets at each table and prints 0. Then for each line of input it plays for that many
// seconds, and prints the moves made. A table moves again once all four have heard the last move.

const { createInterface } = require("node:readline");
const { io } = require("socket.io-client");

const [address, tableCount] = process.argv.slice(2);
const SEATS = ["0", "1", "2", "3"];

async function openTable(match) {
  const sockets = [];
  let state, waitingFor, allHeard;
  for (const seat of SEATS) {
    const socket = io(`${address}/counting`, { transports: ["websocket"], forceNew: true, reconnection: false });
    socket.on("disconnect", (why) => {
      throw new Error(`the server hung up: ${why}`);
    });
    socket.on("update", (_, next) => {
      state = next;
      if (--waitingFor === 0) allHeard();
    });
    socket.emit("sync", match, seat, undefined, SEATS.length);
    state = await new Promise((synced) => socket.once("sync", (_, { state }) => synced(state)));
    sockets.push(socket);
  }
  return function move() {
    const playerID = state.ctx.currentPlayer;
    const action = { type: "MAKE_MOVE", payload: { type: "add", args: [], playerID } };
    waitingFor = SEATS.length;
    sockets[playerID].emit("update", action, state._stateID, match, playerID);
    return new Promise((resolve) => (allHeard = resolve));
  };
}

async function main() {
  const tables = [];
  while (tables.length < tableCount) tables.push(await openTable(`table-${tables.length}`));
  console.log(0);
  for await (const seconds of createInterface({ input: process.stdin })) {
    const until = performance.now() + seconds * 1000;
    let moves = 0;
    await Promise.all(
      tables.map(async (move) => {
        for (; performance.now() < until; moves++) await move();
      }),
    );
    console.log(moves);
  }
}

main();
