// Files in and out. The server reads every file: the console only carries it there, and shows the outcome.

import { bound, button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change } from "../shared/page.js";
import { fillIn, state } from "./state.js";

const MAX_BYTES = 1 << 20;
const TIMEOUT_MILLIS = 60_000;

/** @type {FileChoice[]} What the teacher can say about a file. Each is in the form as `<purpose>-<name>`. */
const CHOICES = [
  "encoding",
  "sheet",
  "separator",
  "header_line",
  "name",
  "id",
  "words",
  "meanings",
  "used",
  "skipped",
  "odd_rows",
  "language",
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
  forget(purpose, [...CHOICES, "parts", "page", "onlyOdd"]);
}

/** @type {(purpose: Purpose, names: FileChoice[]) => void} */
export const forget = (purpose, names) => fillIn(Object.fromEntries(names.map((name) => [`${purpose}-${name}`, ""])));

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
export const choices = (purpose) =>
  Object.fromEntries(CHOICES.map((name) => [name, state().form[`${purpose}-${name}`] ?? ""]));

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
