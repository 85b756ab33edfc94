// Draws the standings, and shows them as an img, which a long press can save and a canvas cannot.

const WIDTH = 1080; // The width of most phones, in pixels.
const [MARGIN, HEAD, ROW, FOOT] = [60, 300, 88, 130];
const [GREEN, CREAM, INK, MUTED] = ["#17493a", "#f6efdf", "#28231d", "#6b6254"];
const MEDALS = { 1: "#edc25e", 2: "#d5d7d9", 3: "#e2b48e" };

const { club, title, subtitle, headings, footer, rows } = JSON.parse(document.getElementById("content").textContent);
const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEAD + ROW * (rows.length + 1) + FOOT });
const pen = canvas.getContext("2d");
const family = getComputedStyle(document.body).fontFamily;

function band(y, height, colour) {
  pen.fillStyle = colour;
  pen.fillRect(0, y, WIDTH, height);
}

/** Shrinks the text to its room, and gives the width that it took. */
function write(text, x, y, { size, colour = INK, weight = 400, align = "left", room = WIDTH - 2 * MARGIN }) {
  pen.font = `${weight} ${size}px ${family}`;
  const scale = Math.max(Math.min(room / pen.measureText(text).width, 1), 0.5);
  Object.assign(pen, { font: `${weight} ${size * scale}px ${family}`, fillStyle: colour, textAlign: align, textBaseline: "middle" });
  pen.fillText(text, x, y, room);
  return Math.min(pen.measureText(text).width, room);
}

const [placeX, nameX, scoreX] = [MARGIN + 44, MARGIN + 140, WIDTH - MARGIN];

band(0, canvas.height, "#fffdf8");
band(0, HEAD, GREEN);
band(HEAD - 8, 8, "#e3b04b");
write(club, MARGIN, 66, { size: 34, colour: "#e3b04b" });
write(title, MARGIN, 144, { size: 68, colour: "#fff", weight: 700 });
write(subtitle, MARGIN, 228, { size: 34, colour: CREAM });
[[placeX, "center"], [nameX, "left"], [scoreX, "right"]].forEach(([x, align], n) =>
  write(headings[n], x, HEAD + ROW / 2, { size: 32, colour: MUTED, align }),
);

rows.forEach((row, n) => {
  const top = HEAD + ROW * (n + 1);
  const y = top + ROW / 2;
  if (n % 2 === 0) band(top, ROW, "#f5f0e6");
  const medal = row.score !== "0" && MEDALS[row.place.replace("=", "")];
  if (medal) {
    pen.fillStyle = medal;
    pen.beginPath();
    pen.arc(placeX, y, 34, 0, 2 * Math.PI);
    pen.fill();
  }
  write(row.place, placeX, y + 2, { size: 38, weight: 700, align: "center", colour: medal ? INK : MUTED, room: 130 });
  const taken = write(row.handle, nameX, y, { size: 46, weight: 700, room: row.prize ? 360 : 600 });
  write(row.prize ?? "", nameX + taken + 24, y + 2, { size: 32, colour: "#80560a", room: 590 - taken });
  const colour = { "+": "#17703f", "−": "#b3281e" }[row.score[0]];
  write(row.score, scoreX, y, { size: 46, weight: 700, align: "right", colour, room: 190 });
});
write(footer, WIDTH / 2, canvas.height - FOOT / 2, { size: 30, colour: MUTED, align: "center" });

document.getElementById("picture").src = document.getElementById("save").href = canvas.toDataURL("image/png");
