// Takes a waiting player to their table as soon as they are given one.

import { openSocket } from "./socket.js";

const known = document.getElementById("usher").dataset.known.split(" ");

openSocket(null, {
  places({ places }) {
    const place = places.find(({ table }) => !known.includes(table));
    if (place) location.assign(`/play/${place.table}`);
  },
});
