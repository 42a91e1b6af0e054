// Numbers, times and refusals, in words.

/** @type {(count: number | string, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${Number(count) === 1 ? one : many}`;

/** @type {(rank: number | string) => string} */
export function ordinal(rank) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd" };
  return `${rank}${endings[new Intl.PluralRules("en", { type: "ordinal" }).select(Number(rank))] ?? "th"}`;
}

/** @type {(points: number | string) => string} */
export const points = (points) => Number(points).toFixed(2);

/** @type {(millis: number) => string} As in `2:05`, `3h 20m` or `6d 23h`. */
export function countdown(millis) {
  const seconds = Math.max(0, Math.ceil(millis / 1000));
  const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.floor(seconds / unit));
  if (days) return `${days}d ${hours % 24}h`;
  if (hours) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @type {(at: number) => string} To the nearest minute, and with its year unless that is this one. */
export function dateAndTime(at) {
  const minute = new Date(Math.round(at / 60_000) * 60_000);
  return minute.toLocaleString([], {
    year: minute.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** @type {(par: string) => string} */
export const parRule = (par) =>
  `Par is ${par}: a win in up to ${counted(par, "guess", "guesses")} earns full marks. Each further guess takes off a quarter, down to a quarter for any win.`;

/** @type {(game: string) => string} */
export const gameName = (game) => (game === "DURDLE" ? "Durdle" : "RWX");

/** @type {(round: {number: string, title: string, game: string}) => string} */
export const roundName = ({ number, title, game }) => title || `Round ${number}: ${gameName(game)}`;

/** @type {(names: string[]) => string} As in `Ann, Bo and Cy`. Each name keeps its own direction of writing. */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names.map((name) => `\u2068${name}\u2069`));

/** @type {(text: string) => string[]} A letter with its combining marks is one letter. */
export const letters = (text) => text.match(/\P{M}\p{M}*/gu) ?? [];

/** @type {(typed: string) => string} `Ann Lee` becomes `Ann_Lee`, since a name is one word. */
export const mendName = (typed) =>
  typed
    .replace(/['’.,]/g, "")
    .trim()
    .replace(/\s+/g, "_");

/** @type {Record<string, string>} By the code after `ERR`. */
const REFUSALS = {
  NO_ROOM: "No room has that code. Check it, and try again.",
  BAD_NAME: "A name begins with a letter, and has up to 20 letters or digits. It cannot be “host”.",
  NAME_TAKEN: "Someone in this room has that name already.",
  LOCKED: "This room is locked. Use the link on your slip, or ask your teacher.",
  ROOM_FULL: "This room has no seat left.",
  BAD_TOKEN: "This server does not know that key. It may have been replaced.",
  BAD_PASSWORD: "This server needs its host password.",
  NO_ROUND: "That round is over.",
  GAME_OVER: "That game is over.",
  IN_ROUND: "A round is still open. End it first.",
  NOT_YET: "This game has no review yet, because its secret may still be played.",
  PAUSED: "The round is paused.",
  LIMIT: "One of the server’s limits has been reached. Try again later.",
  STORAGE: "The server could not save that, so it did not count. Try again.",
  TOO_LONG: "That is too long.",
};

/**
 * Why a request failed. The server's own text speaks of commands, so a page has its own.
 * @type {(reply: Reply, own?: Record<string, string>) => string}
 */
export function whyNot(reply, own = {}) {
  if (reply.word === "LOST")
    return own.LOST ?? "The connection dropped. When it is back, check whether that went through.";
  return reply.word === "ERR"
    ? (own[reply.fields[0]] ?? REFUSALS[reply.fields[0]] ?? "The server did not accept that.")
    : "";
}
