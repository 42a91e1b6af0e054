// Files in and out. The server reads every file: the console only carries it there, and shows the outcome.

import { bound, button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change, fillIn } from "../shared/page.js";
import { state } from "./state.js";

/** @typedef {import("../shared/dom.js").View} View */

const MAX_BYTES = 1 << 20;
const TIMEOUT_MILLIS = 60_000;

/**
 * A request to one of the room's routes. It throws a sentence for the teacher.
 * @type {(route: string, query?: Record<string, string | undefined>, body?: Blob) => Promise<Response>}
 */
export async function request(route, query = {}, body = undefined) {
  if (body && body.size > MAX_BYTES) throw new Error("That file is larger than 1 MB, which is the most that the console takes.");
  const [{ room }, abort] = [state(), new AbortController()];
  const given = /** @type {string[][]} */ (Object.entries(query).filter(([, value]) => value));
  setTimeout(() => abort.abort(), TIMEOUT_MILLIS);
  const response = await fetch(`/room/${room?.code}/${route}?${new URLSearchParams(given)}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${room?.key}` },
    cache: "no-store",
    signal: abort.signal,
    body,
  }).catch(() => {
    throw new Error("The server did not answer. Try again.");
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

/** @type {(purpose: string, file: Blob) => void} */
const hold = (purpose, file) => change({ files: { ...state().files, [purpose]: file } });

/** @type {(purpose: string, label: string, then: () => unknown) => View} */
export function filePicker(purpose, label, then) {
  const onchange = (/** @type {any} */ { target }) => {
    if (!target.files[0]) return;
    hold(purpose, target.files[0]);
    // Otherwise choosing the same file again, once it has been corrected, would do nothing.
    target.value = "";
    void then();
  };
  return h("label.field", h("span", label), h("input", { type: "file", id: `${purpose}File`, onchange }));
}

/** @type {(state: import("./state.js").State, purpose: string, example: string, then: () => unknown) => View} */
export function listSource(state, purpose, example, then) {
  const name = `${purpose}Text`;
  const readPasted = () => {
    hold(purpose, new Blob([state.form[name] ?? ""]));
    void then();
  };
  const readFile = () => {
    fillIn({ [name]: "" });
    return then();
  };
  return h(
    "div.stack",
    h("label.field", h("span", "Paste it here"), h("textarea", { ...bound(state, name), rows: 4, placeholder: example, spellcheck: "false" })),
    h("div.row", button("Read it", readPasted, "plain", { disabled: !state.form[name] })),
    filePicker(purpose, "Or choose a file: text or CSV, up to 1 MB", readFile),
  );
}

/** @type {(lines: string[]) => View} */
export const notes = (lines) => h("ul.notes", lines.map((line) => h("li", line.replace(/^(line|names|the|left|filled|to)\b/, (word) => word[0].toUpperCase() + word.slice(1)))));
