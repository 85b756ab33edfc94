// Finds entrants by what the desk types.

export const fold = (text) => text.normalize("NFKC").toLowerCase().replace(/[\s']/g, "");
const withoutZeros = (text) => text.replace(/^0+(?=\d)/, "");

export function indexed(entrant) {
  const spoken = entrant.spellings.flatMap((words) => [
    words.replaceAll(" ", ""),
    words.split(" ").map((word) => (/^\d/.test(word) ? word : word[0])).join(""),
  ]);
  const keys = {
    handle: fold(entrant.handle),
    name: fold(entrant.handle).replace(/#\d+$/, ""),
    clubNumber: fold(entrant.club_number),
    phone: fold(entrant.phone).replace(/\D/g, ""),
    spoken,
  };
  return { ...entrant, keys };
}

/** The matches, best first. `sure` says that the first fits better than any other. */
export function search(entrants, typed) {
  const text = fold(typed);
  const ranked = entrants
    .map((entrant) => ({ entrant, rank: rank(entrant, text) }))
    .filter(({ rank }) => rank)
    .sort((a, b) => b.rank - a.rank);
  const sure = ranked.length > 0 && ranked[0].rank !== ranked[1]?.rank;
  return { matches: ranked.map(({ entrant }) => entrant), sure };
}

// Part of a number never matches, or a slip of the finger would check in a stranger.
function rank({ number, code, keys }, text) {
  if ([String(number), code, keys.clubNumber, keys.name, keys.handle].includes(text)) return 3;
  if (/^\d+$/.test(text)) {
    const numbers = [String(number), withoutZeros(keys.clubNumber)];
    return numbers.includes(withoutZeros(text)) || (text.length >= 4 && keys.phone.endsWith(text)) ? 2 : 0;
  }
  if (keys.spoken.includes(text)) return 2;
  return keys.handle.includes(text) || keys.spoken.some((key) => key.startsWith(text)) ? 1 : 0;
}
