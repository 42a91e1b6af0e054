// The form in a round's dialog that corrects its title, dates, par and words.

import { bound, button, field, form } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change, confirm } from "../shared/page.js";
import { counted } from "../shared/words.js";
import { attempt, demand, demandAll } from "./actions.js";
import { followWithPreview, recount } from "./gradebook.js";
import { TOO_MANY_OPEN, moment } from "./homework.js";
import { fillIn } from "./state.js";
import { checkEnoughWords } from "./words.js";

/** @typedef {Partial<Record<Correction, string>>} Changes */

/** A field that she has not touched has no value in the form. It shows what the round has, and is not sent. */
export const UNTOUCHED = {
  newTitle: undefined,
  newOpens: undefined,
  newDue: undefined,
  newPar: undefined,
  newWords: undefined,
};

/** @type {(at: number | null) => string} A time as a date field has it. */
const fieldTime = (at) =>
  at ? new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16) : "";

/** @type {(state: HostState, round: Round) => Record<Correction, string>} */
const savedValues = ({ roundWords }, round) => ({
  newTitle: round.title,
  newOpens: fieldTime(round.opensAt),
  newDue: fieldTime(round.dueAt),
  newPar: round.par,
  newWords: roundWords?.join(", ") ?? "",
});

/** @type {(state: HostState, round: Round) => Changes} What she has typed and not saved. */
export function unsaved(state, round) {
  const saved = savedValues(state, round);
  const names = /** @type {Correction[]} */ (Object.keys(saved));
  const changed = names.filter((name) => (state.form[name] ?? saved[name]) !== saved[name]);
  return Object.fromEntries(changed.map((name) => [name, state.form[name]]));
}

/** @type {(state: HostState, round: Round) => View} */
export function corrections(state, round) {
  const typed = unsaved(state, round);
  const saved = savedValues(state, round);
  const values = { ...saved, ...typed };
  /** @type {(changes: Changes) => Promise<void>} */
  const apply = (changes) =>
    attempt(async () => {
      await save(round, changes);
      const names = /** @type {Correction[]} */ (Object.keys(changes));
      change({ beforeSaving: Object.fromEntries(names.map((name) => [name, saved[name]])) });
      return "The changes are saved.";
    }).then(followWithPreview);
  const { beforeSaving } = state;
  /** @type {(name: Correction, label: string, props: object) => View} */
  const input = (name, label, props) => field(state, name, label, { ...props, value: values[name] });
  const date = { type: "datetime-local", required: true };
  const end = async () => {
    const text = "It then enters the grade of everyone who has a seat now. To reopen it, give it a later due date.";
    if (!(await confirm("Make it due now?", text, "Make it due"))) return;
    fillIn({ newDue: undefined });
    await recount(`DUE ${round.number} NOW`);
  };
  return form(
    "#corrections.stack",
    () => apply(typed),
    h(
      "div.row",
      input("newTitle", "Title", { required: Boolean(round.title), maxlength: 60, pattern: ".*\\S.*" }),
      !round.isBySkill &&
        input("newPar", "Par, in guesses", { type: "number", min: 1, max: 1000, placeholder: "None: any win counts" }),
    ),
    round.opensAt && h("div.row", input("newOpens", "Opens", date), input("newDue", "Due", date)),
    round.opensAt &&
      round.state === "ENDED" &&
      h("p.muted", "A later due date reopens it. Every game stays as it was left."),
    round.opensAt && round.game === "DURDLE" && words(state, round, values.newWords),
    h(
      "div.row",
      h("button.plain", { disabled: Object.keys(typed).length === 0 }, "Save the changes"),
      beforeSaving && button("Undo", () => apply(beforeSaving)),
      round.state === "OPEN" && button("Due now", end),
    ),
  );
}

/** @type {(state: HostState, round: Round, text: string) => View} */
function words(state, round, text) {
  const ask = async (/** @type {string} */ whose) => (await demand(`WORDS ${whose}`)).rows.flat();
  const isShown = Boolean(state.form.showsRoundWords);
  // Hiding the words keeps them in the state, since Undo may have to put them back.
  const flip = async () => {
    fillIn({ showsRoundWords: isShown ? "" : "yes" });
    if (!isShown) await attempt(async () => change({ roundWords: await ask(round.number) }));
  };
  const isEditable = isShown && state.roundWords;
  const takeRooms = () => attempt(async () => fillIn({ newWords: (await ask("")).join(", ") }));
  const count = Number(state.status?.words);
  return h(
    "div.stack",
    button("Show its words on this screen", flip, "toggle", { "aria-expanded": isShown }),
    isEditable &&
      h(
        "label.field",
        h("span", "Its words, for the games that have not begun"),
        h("textarea", {
          ...bound(state, "newWords"),
          value: text,
          rows: 3,
          placeholder: "None, so it uses the server’s words",
          spellcheck: "false",
        }),
      ),
    isEditable && count > 0 && h("div.row", button(`Put in the room’s ${counted(count, "word")}`, takeRooms)),
  );
}

/** @type {(round: Round, changes: Changes) => Promise<void>} */
async function save(round, { newTitle, newOpens, newDue, newPar, newWords }) {
  const words = wordsIn(newWords ?? "");
  checkEnoughWords(words.length, round.games);
  const options = [
    newOpens && `FROM ${moment(newOpens)}`,
    newDue && `UNTIL ${moment(newDue)}`,
    newPar !== undefined && `PAR ${Number(newPar) || "NONE"}`,
    newWords !== undefined && `LIST ${words.join(" ")}`,
  ].filter(Boolean);
  const commands = [
    ...(newTitle ? [`TITLE ${round.number} ${newTitle}`] : []),
    ...(options.length > 0 ? [`CHANGE ${round.number} ${options.join(" ")}`] : []),
  ];
  if (commands.length === 0) throw new Error("A title cannot be taken away, but you can give it another.");
  await demandAll(commands, {
    BAD_ARGS: "The due date has to be after the opening, and at most 365 days away. Nothing was changed.",
    LIMIT: `${TOO_MANY_OPEN} Each can have up to 5,000 words.`,
  });
  fillIn(UNTOUCHED);
  if (newWords !== undefined) change({ roundWords: words });
}

/** @type {(text: string) => string[]} Where commas or lines part the words, a space is part of an entry, which is refused. */
function wordsIn(text) {
  const entries = text.trim().split(/[,;\n]/.test(text.trim()) ? /[,;\n]/ : /\s/);
  const words = entries.map((entry) => entry.trim()).filter(Boolean);
  const bad = words.find((word) => !/^(\p{L}\p{M}*){2,32}$/u.test(word));
  if (bad) throw new Error(`“${bad}” is not a word of 2 to 32 letters. Nothing was changed.`);
  // Capitals are left for the server to read, since it knows the language.
  return [...new Map(words.map((word) => [word.toLowerCase(), word])).values()];
}
