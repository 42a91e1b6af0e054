// The game that the teacher is showing to the class, one guess at a time.

import { h } from "../shared/dom.js";
import { NOTE_LABELS } from "../shared/review.js";
import { recall } from "../shared/storage.js";
import { letters } from "../shared/words.js";
import { meanings } from "./result.js";
import { tiles } from "./tiles.js";

/** Between these numbers of rows the tiles shrink. Beyond them, the earliest guesses go. */
const [MIN_ROWS, MAX_ROWS] = [6, 10];

/** @type {Record<string, string>} The word after `SHOW` for each key. A presenter's remote sends the page keys. */
const STEPS = { ArrowRight: "NEXT", PageDown: "NEXT", ArrowLeft: "BACK", PageUp: "BACK" };

/**
 * Asks the server for a step, so that the console and every projector follow. That takes the room's key, which only
 * a browser that has the room in its console knows.
 * @type {(key: string) => void}
 */
export function stepByKey(key) {
  const code = location.pathname.split("/")[2].toUpperCase();
  const room = recall("localStorage", "rooms", /** @type {Room[]} */ ([])).find((room) => room.code === code);
  if (!room || !(key in STEPS)) return;
  const request = { method: "POST", headers: { Authorization: `Bearer ${room.key}` }, body: `SHOW ${STEPS[key]}` };
  // If the server does not answer, the next poll says so.
  fetch(`/room/${code}/commands`, request).catch(() => {});
}

/** @type {(shown: Shown) => View} */
export function shownGame({ guesses, step, verdict, secret, meaning }) {
  const [latest, next] = [guesses[step - 1], guesses[step]];
  const rows = guesses
    .slice(0, step)
    .map(({ possible, guess, hint }, index) =>
      h(
        "li",
        { key: index, "data-latest": index === step - 1 },
        h("span.number", `${index + 1}.`),
        count(possible),
        /\d/.test(guess) ? [tiles(guess), tiles(hint, hint)] : tiles(guess, hint),
      ),
    );
  if (next)
    rows.push(h("li#next", { key: "next" }, h("span.number"), count(next.possible), h("b", "What would you guess?")));
  const words = latest?.sentences.join(" ") ?? "";
  const length = letters(guesses[0]?.guess ?? "").length;
  const style = { "--length": length, "--rows": Math.min(MAX_ROWS, Math.max(MIN_ROWS, rows.length)) };
  return h(
    "section#shown",
    { "data-wide": length > 6 },
    h("ol", { style }, rows.slice(-MAX_ROWS)),
    h(
      "div#notes",
      { "aria-live": "polite" },
      words &&
        h(
          "div#note",
          { "data-kind": latest.kind, style: { "--letters": words.length } },
          h("h2", NOTE_LABELS[latest.kind]),
          h("p", words),
        ),
      !next && h("p#verdict", verdict, secret && latest?.kind !== "WON" && ` The secret was ${secret}.`),
      !next && meaning && meanings([meaning], 0),
    ),
  );
}

/** @type {(possible: number | null) => View} How many secrets fitted every hint before a guess. */
const count = (possible) => h("p.possible", possible !== null && [h("b", possible.toLocaleString("en")), " possible"]);
