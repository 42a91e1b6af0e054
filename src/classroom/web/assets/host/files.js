// Files in and out. The server reads every file: the console only carries it there, and shows the outcome.

import { bound, button, choice, field } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change } from "../shared/page.js";
import { fillIn, state } from "./state.js";

const MAX_BYTES = 1 << 20;
const TIMEOUT_MILLIS = 60_000;

/** @type {FileChoice[]} What the teacher can say about a file. Each is in the form as `<purpose>-<name>`. */
const CHOICES = [
  "encoding",
  "sheet",
  "first",
  "last",
  "id",
  "header_line",
  "lines",
  "odd_rows",
  "word_column",
  "language",
];
export const AUTOMATIC = ["", "Work it out"];
const ENCODINGS = [
  ["utf-8", "Unicode (UTF-8)"],
  ["windows-1252", "Western European, Windows"],
  ["macintosh", "Western European, Mac"],
  ["windows-1250", "Central European"],
  ["windows-1257", "Baltic"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["windows-1258", "Vietnamese"],
  ["windows-874", "Thai"],
  ["gbk", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
  ["shift_jis", "Japanese"],
  ["euc-kr", "Korean"],
];

/**
 * A request to one of the room's routes. It throws a sentence for the teacher.
 * @type {(route: string, query?: Record<string, string | undefined>, body?: Blob, patience?: number) => Promise<Response>}
 */
export async function request(route, query = {}, body = undefined, patience = TIMEOUT_MILLIS) {
  if (body && body.size > MAX_BYTES)
    throw new Error("That file is larger than 1 MB, which is the most that the console takes.");
  const { room } = state();
  const abort = new AbortController();
  const given = /** @type {string[][]} */ (Object.entries(query).filter(([, value]) => value));
  setTimeout(() => abort.abort(), patience);
  const response = await fetch(`/room/${room?.code}/${route}?${new URLSearchParams(given)}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${room?.key}` },
    cache: "no-store",
    signal: abort.signal,
    body,
  }).catch(() => {
    throw new Error("The server did not answer. Check whether that went through, and try again if not.");
  });
  if (!response.ok) throw new Error(`That did not work: ${(await response.text()).trim()}`);
  return response;
}

/** @type {(name: string, contents: Blob) => void} */
export function download(name, contents) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), TIMEOUT_MILLIS);
}

/** @type {(purpose: Purpose, file: File) => void} What she said about another file does not hold for this one. */
function hold(purpose, file) {
  change({ files: { ...state().files, [purpose]: file } });
  fillIn(Object.fromEntries(CHOICES.map((name) => [`${purpose}-${name}`, ""])));
}

/** @type {(purpose: Purpose, label: string, then: () => unknown) => View} */
export function filePicker(purpose, label, then) {
  const onchange = async (/** @type {any} */ { target }) => {
    /** @type {File | undefined} */
    const picked = target.files[0];
    if (!picked) return;
    // A picked file cannot be read any more once it has been saved again, so this keeps its bytes.
    const bytes = await picked
      .slice(0, MAX_BYTES + 1)
      .arrayBuffer()
      .catch(() => null);
    // Otherwise choosing the same file again, once it has been corrected, would do nothing.
    target.value = "";
    if (!bytes) return change({ problem: "That file could not be opened. Choose it again." });
    hold(purpose, new File([bytes], picked.name));
    void then();
  };
  return h("label.field", h("span", label), h("input", { type: "file", id: `${purpose}File`, onchange }));
}

/** @type {(purpose: Purpose) => Record<string, string>} What the teacher has said about a file, for the server. */
export function choices(purpose) {
  const chosen = Object.fromEntries(CHOICES.map((name) => [name, state().form[`${purpose}-${name}`] ?? ""]));
  const { first, last, lines, ...others } = chosen;
  if (lines) return { ...others, id: "", lines: "true" };
  return { ...others, names: [first, first && last].filter(Boolean).join() };
}

/** @type {(state: HostState, purpose: Purpose, reading: Reading, reread: () => unknown) => View} */
export function openingControls(state, purpose, { sheets }, reread) {
  if (sheets.length === 0) return choice(state, `${purpose}-encoding`, "Encoding", [AUTOMATIC, ...ENCODINGS], reread);
  return choice(state, `${purpose}-sheet`, "Sheet", [AUTOMATIC, ...sheets.map((name) => [name, name])], reread);
}

/** @type {(columns: string[]) => string[][]} */
export const columnOptions = (columns) =>
  columns.map((label, index) => [String(index + 1), label ? `${index + 1}: ${label}` : `Column ${index + 1}`]);

/** @type {(state: HostState, purpose: Purpose, reading: Reading, reread: () => unknown) => View} Where a table has its students. */
export function layoutControls(state, purpose, reading, reread) {
  const options = columnOptions(reading.columns);
  return h(
    "div.row",
    choice(state, `${purpose}-first`, "Names", [AUTOMATIC, ...options], reread),
    state.form[`${purpose}-first`] &&
      choice(state, `${purpose}-last`, "and last names", [["", "No second column"], ...options], reread),
    choice(state, `${purpose}-id`, "Ids", [AUTOMATIC, ["none", "There are none"], ...options], reread),
    field(state, `${purpose}-header_line`, "Headings on line", {
      type: "number",
      min: 0,
      placeholder: AUTOMATIC[1],
      onchange: reread,
    }),
    openingControls(state, purpose, reading, reread),
  );
}

/** @type {(state: HostState, purpose: Purpose, example: string, then: () => unknown) => View} */
export function listSource(state, purpose, example, then) {
  const name = /** @type {const} */ (`${purpose}Text`);
  const readPasted = () => {
    hold(purpose, new File([state.form[name] ?? ""], "pasted"));
    void then();
  };
  const readFile = () => {
    fillIn({ [name]: "" });
    return then();
  };
  return h(
    "div.stack",
    h(
      "label.field",
      h("span", "Paste it here"),
      h("textarea", { ...bound(state, name), rows: 4, placeholder: example, spellcheck: "false" }),
    ),
    h("div.row", button("Read it", readPasted, "plain", { disabled: !state.form[name] })),
    filePicker(purpose, "Or choose a file: text, CSV or a workbook, up to 1 MB", readFile),
  );
}

/** @type {(reading: Reading) => View} Why a file was refused, if it was, and how it was read. */
export const remarks = ({ problem, notes }) =>
  h(
    "div.stack",
    problem && h("p.note", { role: "alert" }, problem),
    h(
      "ul.notes",
      { tabindex: 0, "aria-label": "Notes" },
      notes.map((note) => h("li", note)),
    ),
  );
