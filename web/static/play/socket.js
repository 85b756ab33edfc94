// A socket that comes back by itself. An unanswered command is sent again under the same id,
// so it is carried out once however the connection behaves.

const PING_EVERY = 5000;
const LONGEST_WAIT = 4000;
const WORTH_RETRYING = ["too_slow", "too_fast"];

/** `on` has a function for each type of message, and `online(yes)`. Gives `ask(type, fields)`. */
export function openSocket(table, on) {
  const address = new URL(`/api/live${table ? `?table=${encodeURIComponent(table)}` : ""}`, location.href);
  address.protocol = location.protocol.replace("http", "ws");
  const unanswered = new Map();
  let socket = null;
  let retry = null;
  let failures = 0;
  let silences = 0;
  let ended = false;

  function connect() {
    clearTimeout(retry);
    silences = 0;
    socket = new WebSocket(address);
    socket.onopen = () => {
      on.online?.(true);
      for (const { text } of unanswered.values()) socket.send(text);
    };
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = drop;
  }

  function receive(message) {
    silences = failures = 0;
    if (message.type === "done" || message.type === "refused") {
      unanswered.get(message.id)?.resolve(message);
      unanswered.delete(message.id);
    } else if (message.type !== "closed" || (ended = !WORTH_RETRYING.includes(message.code))) {
      on[message.type]?.(message);
    }
  }

  function drop() {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    if (ended) return;
    on.online?.(false);
    // Spread out, so that a hall of phones does not knock all at once.
    retry = setTimeout(connect, Math.min(250 * 2 ** failures, LONGEST_WAIT) * (0.5 + Math.random() / 2));
    if (++failures % 4 === 0) reloadIfTurnedAway();
  }

  // A browser does not tell a refused socket from a server that is down. The page itself does.
  async function reloadIfTurnedAway() {
    const response = await fetch(location.href, { redirect: "manual" }).catch(() => null);
    if (response?.type === "opaqueredirect") location.reload();
  }

  function send(text) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(text);
  }

  // A phone that has lost its signal keeps a dead socket open for minutes.
  function checkPulse() {
    if (ended) return;
    if (!socket) connect();
    else if (++silences > 2) drop();
    else if (silences > 1) send('{"type":"ping","id":"ping"}');
  }

  function wake() {
    if (document.hidden) return;
    silences = 1;
    checkPulse();
  }

  setInterval(() => socket && checkPulse(), PING_EVERY);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => socket && drop());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  connect();

  return (type, fields = {}) =>
    new Promise((resolve) => {
      const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
      const text = JSON.stringify({ type, id, ...fields });
      unanswered.set(id, { text, resolve });
      send(text);
    });
}
