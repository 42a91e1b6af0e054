// A file as a table, like a spreadsheet's import dialog. The server proposes a reading, and the teacher changes it here.

import { button, choice, flag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { itemsOf } from "../shared/link.js";
import { counted } from "../shared/words.js";
import { forget } from "./files.js";
import { fillIn, state } from "./state.js";

const ROWS_ON_A_PAGE = 100;
/** @typedef {Reading["roles"][number][1]} Key A role as the server knows it, and the choice that lists its columns. */
/** @type {Key[]} */
const KEYS = ["name", "id", "words", "meanings"];

export const AUTOMATIC = ["", "Work it out"];
const SEPARATORS = [
  ["comma", "Commas"],
  ["semicolon", "Semicolons"],
  ["tab", "Tabs"],
  ["bar", "Bars"],
  ["dash", "Dashes or colons"],
  ["space", "Spaces"],
  ["none", "Nothing"],
];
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
const DOUBTFUL_ROWS = [AUTOMATIC, ["skip", "Leave them out"], ["use", "Use them"]];
const PEOPLE = [
  ["name", "Name or first name"],
  ["last", "Last name"],
  ["id", "Id"],
];
const WORDS = [
  ["words", "Words"],
  ["meanings", "Meanings"],
];

/**
 * @typedef {object} Importing What a tab gives to the table.
 * @property {Purpose} purpose
 * @property {Reading} reading
 * @property {() => unknown} reread Asks the server again, once the teacher has changed something.
 * @property {Map<number, Outcome>} outcomes By line: what becomes of each row that is used.
 * @typedef {{view: () => Child, needsLook: boolean}} Outcome `view` is called only for the rows on the page.
 */

/** @type {(reading: Reading) => View} Why a file is asked about, if it is, and how it was read. */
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

/** @type {(state: HostState, importing: Importing, ...others: Child[]) => View} The choices that concern the whole file. */
export function fileControls(state, { purpose, reading, reread }, ...others) {
  // Another sheet or separator makes another table, in which her columns and rows would mean something else.
  const startAgain = () => {
    forget(purpose, ["header_line", "name", "parts", "id", "words", "meanings", "used", "skipped", "page"]);
    return reread();
  };
  const found = !state.form[`${purpose}-separator`] && SEPARATORS.find(([value]) => value === reading.separator);
  const separators = [found ? ["", `${found[1]} (found)`] : AUTOMATIC, ...SEPARATORS];
  const sheets = [AUTOMATIC, ...reading.sheets.map((name) => [name, name])];
  return h(
    "div.row",
    reading.sheets.length > 0
      ? choice(state, `${purpose}-sheet`, "Sheet", sheets, startAgain)
      : [
          choice(state, `${purpose}-separator`, "Split at", separators, startAgain),
          choice(state, `${purpose}-encoding`, "Encoding", [AUTOMATIC, ...ENCODINGS], reread),
        ],
    Boolean(reading.doubtful || state.form[`${purpose}-odd_rows`]) &&
      choice(state, `${purpose}-odd_rows`, "Doubtful rows", DOUBTFUL_ROWS, reread),
    ...others,
  );
}

/** @type {(state: HostState, importing: Importing) => View | null} */
export function fileTable(state, importing) {
  const { purpose, reading, outcomes } = importing;
  if (reading.rows.length === 0) return null;
  const odd = reading.rows.filter((row) => row.why_not || row.notes.length > 0 || outcomes.get(row.line)?.needsLook);
  const rows = state.form[`${purpose}-onlyOdd`] && odd.length > 0 ? odd : reading.rows;
  const pages = Math.ceil(rows.length / ROWS_ON_A_PAGE);
  const page = Math.min(Number(state.form[`${purpose}-page`] ?? ""), pages - 1);
  const shown = rows.slice(page * ROWS_ON_A_PAGE, (page + 1) * ROWS_ON_A_PAGE);
  const width = reading.rows.reduce((widest, row) => Math.max(widest, row.cells.length), 0);
  const roles = rolesOf(state, importing, width);
  const turn = (/** @type {string} */ label, /** @type {number} */ to) =>
    button(label, () => fillIn({ [`${purpose}-page`]: String(to) }), "plain", { disabled: to < 0 || to >= pages });
  const noHeadings = () => {
    fillIn({ [`${purpose}-header_line`]: "0" });
    void importing.reread();
  };
  const hasNone = state.form[`${purpose}-header_line`] === "0";
  const head = h(
    "tr",
    h("th", { scope: "col" }, "Use"),
    h(
      "th",
      { scope: "col" },
      "Headings",
      h("label", h("input", { type: "radio", checked: hasNone, onchange: noHeadings }), "None"),
    ),
    h("th", { scope: "col" }, "Result"),
    roles.map((_, column) => h("th", { scope: "col" }, roleMenu(importing, roles, column))),
  );
  return h(
    "div.stack",
    h(
      "div.scroller.file",
      { role: "region", "aria-label": "The file as a table", tabindex: 0, key: page },
      h(
        "table",
        h("thead", head),
        h(
          "tbody",
          shown.map((row) => fileRow(state, importing, row, roles)),
        ),
      ),
    ),
    h(
      "div.row.middle",
      odd.length > 0 &&
        flag(state, `${purpose}-onlyOdd`, `Show only the ${counted(odd.length, "row")} left out or with a note`),
      pages > 1 && [turn("Previous", page - 1), h("span", `Page ${page + 1} of ${pages}`), turn("Next", page + 1)],
    ),
  );
}

/** @type {(state: HostState, importing: Importing, width: number) => string[]} What each column's menu says. */
function rolesOf({ form }, { purpose, reading }, width) {
  const roles = Array(width).fill("");
  // Her own choices come last, so that they show even while the server is asking about something else.
  const isHers = (/** @type {Key} */ key) => Boolean(form[`${purpose}-${key}`]);
  const proposed = reading.roles.filter(([, role]) => !isHers(role));
  const chosen = KEYS.flatMap((key) =>
    itemsOf(form[`${purpose}-${key}`]).map((number) => /** @type {const} */ ([Number(number) - 1, key])),
  );
  const all = [...proposed, ...chosen].filter(([column]) => column < width);
  // The server knows only the order of a name's parts. Unless she has said otherwise, all but the first are last names.
  const parts = itemsOf(form[`${purpose}-parts`]);
  const [firstName] = all.find(([, role]) => role === "name") ?? [];
  for (const [column, role] of all)
    roles[column] = role === "name" ? parts[column] || (column === firstName ? "name" : "last") : role;
  return roles;
}

/** @type {(purpose: Purpose, roles: string[], column: number, role: string) => void} */
function chooseRole(purpose, roles, column, role) {
  const old = roles[column];
  // With one column of words and one of meanings, changing either to the other swaps the two.
  const isSwap = purpose === "words" && role && old && roles.filter(Boolean).length === 2;
  const displaced = isSwap ? old : role === "id" ? "" : role;
  const next = roles.map((other, index) => (index === column ? role : other === role ? displaced : other));
  const having = (/** @type {string} */ wanted) => next.flatMap((it, index) => (it === wanted ? [index + 1] : []));
  // Whatever she has not touched is still for the server to propose.
  for (const touched of [old, role].filter(Boolean)) {
    const key = touched === "last" ? "name" : touched;
    const columns = [...having(key), ...(key === "name" ? having("last") : [])];
    // Ids and meanings are proposed again if their column has only been given another role.
    const isFree = role && (key === "id" || key === "meanings");
    fillIn({ [`${purpose}-${key}`]: columns.join() || (isFree ? "" : "none") });
    if (key === "name")
      fillIn({ [`${purpose}-parts`]: next.map((it) => (it === "name" || it === "last" ? it : "")).join() });
  }
}

/** @type {(importing: Importing, roles: string[], column: number) => View} */
function roleMenu({ purpose, reread }, roles, column) {
  const onchange = (/** @type {any} */ event) => {
    chooseRole(purpose, roles, column, event.target.value);
    void reread();
  };
  const options = [["", "Not used"], ...(purpose === "words" ? WORDS : PEOPLE)];
  return h(
    "select",
    {
      id: `${purpose}-column${column + 1}`,
      "aria-label": `Column ${column + 1}`,
      "data-role": roles[column] || false,
      value: roles[column],
      onchange,
    },
    options.map(([value, text]) => h("option", { key: value, value }, text)),
  );
}

/** @type {(importing: Importing, line: number, choice: "used" | "skipped" | "header_line") => void} */
function chooseRow({ purpose, reread }, line, choice) {
  const { form } = state();
  for (const list of /** @type {const} */ (["used", "skipped"])) {
    const others = itemsOf(form[`${purpose}-${list}`]).filter((other) => other !== String(line));
    fillIn({ [`${purpose}-${list}`]: [...others, ...(list === choice ? [line] : [])].join() });
  }
  if (choice === "header_line") fillIn({ [`${purpose}-header_line`]: String(line) });
  void reread();
}

/** @type {(state: HostState, importing: Importing, row: FileRow, roles: string[]) => View} */
function fileRow({ form }, importing, { line, cells, why_not: whyNot, is_unusable: isUnusable, notes }, roles) {
  const { purpose, reading, outcomes } = importing;
  const isHeader = line === reading.header_line;
  // Her choice shows at once, before the server has answered.
  const isIn = (/** @type {"used" | "skipped"} */ list) => itemsOf(form[`${purpose}-${list}`]).includes(String(line));
  const isUsed = !isIn("skipped") && !isHeader && (!whyNot || (isIn("used") && !isUnusable));
  const flip = () => isHeader || chooseRow(importing, line, isUsed ? "skipped" : "used");
  const outcome = outcomes.get(line);
  const result = isHeader ? "The headings" : whyNot ? `Left out: ${whyNot}` : outcome?.view();
  const isChosenHeader = String(line) === (form[`${purpose}-header_line`] || String(reading.header_line));
  return h(
    "tr",
    {
      key: line,
      "data-state": isHeader ? "header" : whyNot ? "out" : "used",
      "data-attention": outcome?.needsLook ?? false,
    },
    h(
      "td",
      h(
        "label",
        h("input", {
          type: "checkbox",
          "aria-label": `Use line ${line}`,
          checked: isUsed,
          disabled: isHeader,
          onchange: flip,
        }),
        line,
      ),
    ),
    h(
      "td",
      h("input", {
        type: "radio",
        "aria-label": `Line ${line} has the headings`,
        checked: isChosenHeader,
        onchange: () => chooseRow(importing, line, "header_line"),
      }),
    ),
    h(
      "td.result",
      result,
      notes.map((note) => h("small", note)),
    ),
    roles.map((role, column) =>
      h("td.cell", { "data-role": role || false, onclick: flip }, h("bdi", cells[column] ?? "")),
    ),
  );
}
