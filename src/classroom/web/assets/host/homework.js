// The Homework tab: setting an assignment, and those that are set.

import { button, choice, field, form, table } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { gameWords } from "../shared/options.js";
import { counted, dateAndTime, roundName } from "../shared/words.js";
import { attempt, demand } from "./actions.js";
import { gameOptions } from "./lesson.js";
import { handedIn, openRound } from "./round.js";
import { fillIn } from "./state.js";
import { checkWordsAreReady, wordsTab } from "./words.js";

const GAMES = [
  ["RWX", "RWX: win within par"],
  ["RWX SKILL", "RWX: win, and waste no guess"],
  ["DURDLE", "Durdle: words"],
];

export const TOO_MANY_OPEN = "A room has up to 50 assignments that have not ended.";

/** @type {(round: Round) => string} */
export function stateInWords({ state, opensAt }) {
  /** @type {Record<string, string>} */
  const words = { LATER: `Opens ${dateAndTime(opensAt ?? 0)}`, OPEN: "Open", ENDED: "Closed", VOID: "Left out" };
  return words[state];
}

/** @type {(typed: string) => string} A date and time as a field has it, for a request. */
export const moment = (typed) => new Date(typed).toISOString();

/** @type {(state: HostState, status: Status) => View} */
export const homeworkTab = (state, status) =>
  h(
    "div.stack",
    h("div.columns", setting(state, status), assignments(state)),
    state.form.homeworkGame === "DURDLE" && wordsTab(state, status),
  );

/** @type {(state: HostState, status: Status) => View} */
function setting(state, status) {
  const { title, homeworkGame, homeworkGames, par, opens, due } = state.form;
  const isDurdle = homeworkGame === "DURDLE";
  const hasPar = homeworkGame !== "RWX SKILL";
  const assign = () =>
    attempt(async () => {
      if (isDurdle) await checkWordsAreReady(homeworkGames);
      const options = [!hasPar && "SKILL", hasPar && par && `PAR ${Number(par)}`, opens && `FROM ${moment(opens)}`];
      const line = `ASSIGN ${gameWords(isDurdle ? "DURDLE" : "RWX", state.form, status.language)} GAMES ${homeworkGames} UNTIL ${moment(due)} ${options.filter(Boolean).join(" ")}`;
      await demand(`${line} TITLE ${title}`, {
        BAD_ARGS: `The due date has to be after the opening, and in the next 365 days.${isDurdle ? " The word list needs a word of that length." : ""}`,
        LIMIT: TOO_MANY_OPEN,
      });
      fillIn({ title: "", opens: "", due: "" });
      return `“${title}” is set.`;
    });
  const words = Number(status.words)
    ? `the ${counted(status.words, "word")} that the room has now`
    : "the server’s words";
  return form(
    "#setting.card",
    assign,
    h("h2", "Set homework"),
    field(state, "title", "Title", { required: true, maxlength: 60, pattern: ".*\\S.*", placeholder: "Week 3: cells" }),
    h(
      "div.row",
      choice(state, "homeworkGame", "Game", GAMES),
      field(state, "homeworkGames", "Games each", { type: "number", min: 1, max: 1000, required: true }),
      hasPar && field(state, "par", "Par, in guesses", { type: "number", min: 1, max: 1000, placeholder: "Usual" }),
    ),
    hasPar &&
      h(
        "p.muted",
        "A win within par earns full marks, and each further guess takes off a quarter. ",
        "The usual par is 7 in RWX. In Durdle it is 8, or 11 if misplaced letters are not shown. With fewer tries than that, every win is within par.",
      ),
    gameOptions(state, status, isDurdle),
    isDurdle &&
      h(
        "p.note",
        `It keeps ${words}. To give it others, change them below first. If students know the list, choose a lower par.`,
      ),
    h(
      "div.row",
      field(state, "opens", "Opens, if not now", { type: "datetime-local" }),
      field(state, "due", "Due", { type: "datetime-local", required: true }),
    ),
    h("button.primary", "Set it"),
  );
}

/** @type {(state: HostState) => View} */
function assignments(state) {
  const rounds = state.rounds.filter((round) => round.opensAt).reverse();
  if (rounds.length === 0) {
    const about = "Each student gets their own secrets. Homework stays open beside races, and beside other homework.";
    return h("section.card", h("h2", "No homework yet"), h("p", about));
  }
  const rows = rounds.map((round) => {
    const { done, missing } = handedIn(state, round);
    return h(
      "tr",
      { key: round.number },
      h(
        "td.name",
        button(h("bdi", roundName(round)), () => openRound(round), "link"),
      ),
      h("td", stateInWords(round)),
      h("td", dateAndTime(round.dueAt ?? 0)),
      h("td", round.state !== "LATER" && state.grid && `${done} of ${done + missing.length}`),
    );
  });
  return h(
    "section#assignments.card",
    h("h2", "Homework"),
    h("div.limited", table("Homework", ["Title", "State", "Due", "Handed in"], rows)),
  );
}
