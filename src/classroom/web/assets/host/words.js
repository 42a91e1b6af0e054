// The Words tab: the room's own list for Durdle.

import { button, choice } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change, confirm } from "../shared/page.js";
import { counted, letters } from "../shared/words.js";
import { attempt, demand, demandAll, showOrHide } from "./actions.js";
import { choices, listSource, request } from "./files.js";
import { AUTOMATIC, fileControls, fileTable, remarks } from "./reading.js";
import { fillIn, state } from "./state.js";

/** This many of the longest meanings fit in one request of 1 MB, beside the words themselves. */
const MEANINGS_IN_A_REQUEST = 1000;

const REFUSALS = {
  IN_ROUND: "A Durdle race is running. The words cannot change until it ends.",
  LIMIT: "A room holds up to 5,000 words.",
};

/** @type {(state: HostState, status: Status) => View} */
export function wordsTab(state, status) {
  const source = h(
    "section.card",
    h("h2", "This week’s words"),
    h(
      "p.muted",
      "Up to 5,000 words of 2 to 32 letters, in any script. Students see a definition or translation beside a word once its game is over.",
    ),
    listSource(state, "words", "cell\nenzyme\nphotosynthesis", read),
  );
  const count = Number(status.words);
  return h(
    "div.stack",
    state.wordReading && reading(state, state.wordReading, count),
    h("div.columns", source, current(state, count)),
  );
}

/**
 * Throws if a Durdle round that is set now would not get the words that she expects.
 * @type {(gradedGames?: string) => Promise<void>}
 */
export async function checkWordsAreReady(gradedGames = "1") {
  const { form, wordReading } = state();
  if (wordReading || form.wordsText?.trim()) {
    const where = form.tab === "Homework" ? "below" : "under Words";
    throw new Error(`The words that you gave ${where} are not in use yet. Read them and use them, or take them out.`);
  }
  const words = (await demand("WORDS")).rows.flat();
  const drawn = words.filter((word) => !form.length || letters(word).length === Number(form.length));
  checkEnoughWords(drawn.length, gradedGames);
}

/** @type {(count: number, games: string) => void} With no words of its own, a round has the server's. */
export function checkEnoughWords(count, games) {
  if (count === 0 || count >= Number(games)) return;
  throw new Error(
    `${games} games need at least ${games} words to draw from, and there ${count === 1 ? "is" : "are"} only ${count}. ` +
      "A student who gives up is told the word, and would then get it again. Add words, or set fewer games.",
  );
}

/** @returns {void} */
function putAside() {
  change({ wordReading: null });
  fillIn({ wordsText: "", showsWords: "" });
}

/** @returns {Promise<void>} */
const read = () =>
  attempt(async () => {
    change({ wordReading: await (await request("word-list", choices("words"), state().files.words)).json() });
    // Once the words are on the screen, another column's follow them there.
    fillIn({ hasSeenWords: state().form.showsWords });
  });

/** @type {(words: ListedWord[], replaces: boolean) => Promise<void>} */
async function apply(words, replaces) {
  if (
    replaces &&
    !(await confirm(
      "Replace the room’s words?",
      "Homework that is set keeps its own, and so do earlier rounds.",
      "Replace them",
    ))
  )
    return;
  await attempt(async () => {
    const language = state().form["words-language"] ?? "";
    const commands = [
      ...(replaces ? ["WORDS CLEAR"] : []),
      ...(language || state().wordReading?.has_other_letters ? [`LETTERS ANY ${language}`] : []),
      `WORDS ADD ${words.map(({ word }) => word).join(" ")}`,
    ];
    const definitions = words.flatMap(({ word, meaning }) => (meaning ? [`WORDS DEFINE ${word} ${meaning}`] : []));
    await demandAll([...commands, ...definitions.splice(0, MEANINGS_IN_A_REQUEST)], REFUSALS);
    while (definitions.length > 0) await demandAll(definitions.splice(0, MEANINGS_IN_A_REQUEST));
    change({ words: null });
    putAside();
    return "Durdle rounds in this room now draw from your words.";
  });
}

/** @type {(state: HostState, reading: WordReading, count: number) => View} */
function reading(state, reading, count) {
  const { words = [], problem } = reading;
  const { showsWords, hasSeenWords } = state.form;
  const flip = () => fillIn({ showsWords: showsWords ? "" : "yes", hasSeenWords: "yes" });
  /** @type {Importing} */
  const importing = { purpose: "words", reading, reread: read, outcomes: outcomes(words) };
  const meanings = words.filter(({ meaning }) => meaning).length;
  const found = counted(words.length, "word") + (meanings ? `, ${meanings} with a meaning,` : "");
  const leftOut = reading.rows.filter((row) => row.why_not).length;
  return h(
    "section#reading.card",
    { reveal: true },
    h("h2", problem ? "This list needs your help" : `${found} in this list`),
    !problem && leftOut > 0 && h("p", `${counted(leftOut, "row")} of it ${leftOut === 1 ? "is" : "are"} left out.`),
    remarks(reading),
    fileControls(state, importing, languageChoice(state, reading)),
    !problem &&
      !hasSeenWords &&
      h("p", "Look at the words once before you use them, while no student can see this screen."),
    reading.rows.length > 0 &&
      button(
        hasSeenWords ? "Show them on this screen" : "Look at the words",
        flip,
        hasSeenWords ? "toggle" : "primary",
        { "aria-expanded": Boolean(showsWords) },
      ),
    showsWords && fileTable(state, importing),
    h(
      "div.row",
      !problem && hasSeenWords && button("Use these words", () => apply(words, count > 0), "primary"),
      !problem && hasSeenWords && count > 0 && button("Add them to the others", () => apply(words, false)),
      button("Cancel", putAside),
    ),
  );
}

/** @type {(words: ListedWord[]) => Map<number, Outcome>} A line may have several words. */
function outcomes(words) {
  /** @type {Map<number, ListedWord[]>} */
  const byLine = new Map(words.map(({ line }) => [line, []]));
  words.forEach((entry) => byLine.get(entry.line)?.push(entry));
  const view = (/** @type {ListedWord[]} */ entries) => () =>
    h(
      "div",
      h("b", h("bdi", entries.map(({ word }) => word).join(", "))),
      entries[0].meaning && h("small", h("bdi", entries[0].meaning)),
    );
  return new Map([...byLine].map(([line, entries]) => [line, { view: view(entries), needsLook: false }]));
}

/** @type {(state: HostState, reading: WordReading) => View | null} It decides the students' keyboard, and how capitals are read. */
function languageChoice(state, { language, languages = [] }) {
  if (languages.length < 2) return null;
  const names = new Intl.DisplayNames("en", { type: "language" });
  const options = languages.map((tag) => [tag, names.of(tag) ?? tag]).sort((a, b) => a[1].localeCompare(b[1]));
  const found = !state.form["words-language"] && options.find(([tag]) => tag === language);
  const automatic = found ? ["", `Looks like ${found[1]}`] : AUTOMATIC;
  return choice(state, "words-language", "Their language", [automatic, ...options], read);
}

/** @type {(state: HostState, count: number) => View} */
function current({ words }, count) {
  if (count === 0)
    return h(
      "section.card",
      h("h2", "This room uses the server’s words"),
      h("p", "With a list of your own, no student meets a word twice until they have met them all."),
    );
  const flip = () => showOrHide("words", async () => (await demand("WORDS")).rows.flat());
  const clear = async () => {
    if (!(await confirm("Clear the room’s words?", "New rounds will use the server’s list.", "Clear them"))) return;
    await attempt(() => demand("WORDS CLEAR", REFUSALS).then(() => change({ words: null })));
  };
  return h(
    "section.card",
    h("h2", `This room has ${counted(count, "word")}`),
    button("Show the room’s words on this screen", flip, "toggle", { "aria-expanded": Boolean(words) }),
    words && h("p", words.join(", ")),
    h("div.row", button("Clear the list", clear)),
  );
}
