// What the raw pane hides until it is asked to show it, since a screen may be mirrored.

const MASK = "••••";
/** Each pattern's first group stays, and the rest of its match is hidden. */
const SECRETS = [
  /^(\s*(?:HOST|RESUME|REJOIN|(?:GROUP|NEWROOM)\s+\S+|WORDS\s+ADD|CHANGE\s.*?\bLIST)\s+)\S.*/i,
  /(\bSECRET\s+)\S+/i,
  /()\b[0-9A-Z]{20}\b/gi,
];
/** The rows of these lists are a student's guesses, or the coming secrets. */
const HIDDEN_LIST = /^\s*(HISTORY\s+\S|WORDS|SECRETS)/i;

/** @type {(request: string, lines: string[]) => LogLine[]} */
export function logLines(request, lines) {
  /** @type {(line: string, patterns: RegExp[]) => string} */
  const mask = (line, patterns) => patterns.reduce((text, pattern) => text.replace(pattern, `$1${MASK}`), line);
  const received = lines.map((line, index) => ({
    text: `S: ${line}`,
    masked: `S: ${index > 0 && HIDDEN_LIST.test(request) ? MASK : mask(line, SECRETS.slice(-1))}`,
  }));
  return request ? [{ text: `C: ${request}`, masked: `C: ${mask(request, SECRETS)}` }, ...received] : received;
}
