// The Lesson tab: starting and ending rounds, and messages to the class.

import { button, choice, field, flag, form } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { itemsOf } from "../shared/link.js";
import { confirm } from "../shared/page.js";
import { HARD_MODE, durdleChoices, gameWords, offersRealWords, realWords, rwxChoices } from "../shared/options.js";
import { countdown, counted, gameName, listed } from "../shared/words.js";
import { attempt, command, demand, demandAll, showOrHide } from "./actions.js";
import { attendance } from "./attendance.js";
import { debriefCard } from "./debrief.js";
import { setupCard } from "./setup.js";
import { fillIn } from "./state.js";
import { teamsCard } from "./teams.js";
import { checkWordsAreReady } from "./words.js";

const MINUTE = 60_000;

/** @type {{kind: string, name: string, about: string, usual: Record<string, string>}[]} */
const KINDS = [
  {
    kind: "race",
    name: "Race",
    about: "One secret for all. The fewest guesses win.",
    usual: { games: "1", time: "5m" },
  },
  {
    kind: "teams",
    name: "Teams",
    about: "A table shares one board, and takes turns.",
    usual: { games: "1", time: "10m" },
  },
  {
    kind: "skill",
    name: "Skill round",
    about: "RWX, ranked by good thinking. Luck is left out.",
    usual: { games: "5", time: "15m" },
  },
];
const TIMES = [
  ["", "No limit"],
  ...[2, 3, 5, 10, 15, 20, 30, 45].map((minutes) => [`${minutes}m`, `${minutes} minutes`]),
];

/** @type {(state: HostState, status: Status) => View} */
export function lessonTab(state, status) {
  const say = () =>
    attempt(async () => {
      await demand(`SAY ${state.form.message}`);
      fillIn({ message: "" });
    });
  const isAnyoneHere = state.seats.some((seat) => seat.isConnected);
  return h(
    "div#lesson.columns",
    h(
      "div.stack",
      status.running === "YES" ? running(state, status) : starting(state, status),
      h(
        "section.card",
        form(
          ".row",
          say,
          field(state, "message", "A message to the class", { required: true, maxlength: 160, spellcheck: "true" }),
          h("button.plain", "Send"),
        ),
        status.said &&
          h(
            "div.row.middle",
            h("p.muted.grow", "On their screens: ", status.said),
            button("Take it down", () => command("UNSAY"), "link"),
          ),
      ),
    ),
    h(
      "div.stack",
      debriefCard(state, status),
      teamsCard(state, status),
      attendance(state, status),
      state.setup && !isAnyoneHere && setupCard(state.setup),
    ),
  );
}

/** @type {(state: HostState, status: Status) => View} */
function running({ deadline, now, seats, secrets }, status) {
  const isPaused = status.paused === "YES";
  const left = isPaused ? 1000 * Number(status.seconds_left) : (deadline ?? now) - now;
  const unfinished = seats.filter(
    (seat) => seat.round === status.round && seat.isConnected && seat.gamesLeft > 0,
  ).length;
  const end = async () => {
    const text = unfinished
      ? `${counted(unfinished, "student has", "students have")} not finished. Unfinished games pay nothing.`
      : "Everyone who is here has finished.";
    if (await confirm(`End round ${status.round}?`, text, "End it")) await command("END");
  };
  const flip = () => showOrHide("secrets", async () => (await demand("SECRETS")).rows.flat());
  const about = [
    `${gameName(status.game)}, ${counted(status.games, "game")} each`,
    status.in_teams === "YES" && "in teams",
    status.ranking === "SKILL" && "ranked by skill",
    status.graded === "YES" ? "counts for grades" : "not graded",
  ];
  const shorter = `DUE ${status.round} ${Math.round((left - MINUTE) / 1000)}s`;
  return h(
    "section#running.card",
    h("h2", { tabindex: -1, focus: true }, `Round ${status.round} is ${isPaused ? "paused" : "running"}`),
    h("p", `${about.filter(Boolean).join(", ")}.`),
    h(
      "p#finished",
      `${status.finished} of ${counted(status.players, status.in_teams === "YES" ? "team" : "player")} finished`,
    ),
    deadline ? h("p#clock", { role: "timer" }, countdown(left)) : h("p.muted", "It has no time limit."),
    deadline !== null &&
      h(
        "div.row",
        button("− 1 minute", () => command(shorter), "plain", { disabled: left < MINUTE + 5000 }),
        button("+ 1 minute", () => command("EXTEND 1m")),
        button("+ 5 minutes", () => command("EXTEND 5m")),
      ),
    h(
      "div.row",
      button(isPaused ? "Go on" : "Pause", () => command(isPaused ? "UNPAUSE" : "PAUSE")),
      button("End the round", end, "primary"),
    ),
    status.secrets === "SHARED" &&
      button("Show the secret on this screen", flip, "toggle", { "aria-expanded": Boolean(secrets) }),
    secrets && h("code#secrets", secrets.join(", ")),
  );
}

/** @type {(form: Record<string, string>) => {isDurdle: boolean, canChooseSecret: boolean}} */
const traits = ({ kind, game, games }) => ({
  isDurdle: kind !== "skill" && game === "DURDLE",
  canChooseSecret: kind !== "skill" && games === "1",
});

/** @type {(form: Record<string, string>, language: string) => string} */
function startLine(form, language) {
  const { isDurdle } = traits(form);
  const secret = form.secret?.replace(/\s/g, "");
  const words = [
    gameWords(isDurdle ? "DURDLE" : "RWX", secret ? { ...form, length: "" } : form, language),
    form.kind === "skill" && "SKILL",
    form.kind === "teams" ? "TEAMS" : form.isGraded && "GRADED",
    secret ? `SECRET ${secret}` : `GAMES ${form.games}`,
    form.time && `TIME ${form.time}`,
  ];
  return `START ${words.filter(Boolean).join(" ")}`;
}

/** @type {(state: HostState, status: Status) => View} */
function starting(state, status) {
  const { kind, games } = state.form;
  const isGraded = kind !== "teams" && state.form.isGraded;
  const secret = state.form.secret?.trim() ?? "";
  const { isDurdle, canChooseSecret } = traits(state.form);
  const start = () =>
    attempt(async () => {
      const badSecret = isDurdle ? "A secret word has only letters, up to 32." : "A secret is 3 different digits.";
      if (secret && !canChooseSecret)
        throw new Error("Your own secret makes a race of one game. Choose that, or take the secret out.");
      if (kind === "teams" && status.here === "0" && state.teams.length === 0)
        throw new Error("Nobody is here yet to make teams of.");
      if (isDurdle && !secret) await checkWordsAreReady(isGraded ? games : "1");
      const isForeign = isDurdle && /[^ -~]/.test(secret);
      const letters = isForeign && status.letters !== "ANY" ? ["LETTERS ANY"] : [];
      await demandAll([...letters, startLine(state.form, isForeign ? "und" : status.language)], {
        BAD_ARGS: secret ? badSecret : "The word list needs a word of that length.",
      });
      fillIn({ secret: "", showsSecret: "", isGraded: "" });
    });
  const kinds = KINDS.map((each) =>
    button([h("b", each.name), h("span", each.about)], () => fillIn({ kind: each.kind, ...each.usual }), "kind", {
      "aria-pressed": each.kind === kind,
    }),
  );
  return form(
    "#starting.card",
    start,
    status.gathering === "NO" &&
      h(
        "p.note",
        `Round ${status.round} is over. `,
        status.winners && `${listed(itemsOf(status.winners))} came first.`,
      ),
    h("h2", "Start a round"),
    h("div.kinds", { role: "group", "aria-label": "Kind of round" }, kinds),
    h(
      "div.row",
      kind !== "skill" &&
        choice(state, "game", "Game", [
          ["RWX", "RWX: digits"],
          ["DURDLE", "Durdle: words"],
        ]),
      field(state, "games", "Games each", { type: "number", min: 1, max: 1000, required: true }),
      choice(state, "time", "Time", TIMES),
    ),
    gameOptions(state, status, isDurdle),
    (canChooseSecret || secret) &&
      h(
        "div.row",
        field(state, "secret", "Your own secret, if you like", {
          type: state.form.showsSecret ? "text" : "password",
          autocomplete: "new-password",
        }),
        flag(state, "showsSecret", "Show"),
      ),
    kind === "teams"
      ? h("p.muted", "A team round does not count for grades.")
      : flag(state, "isGraded", "This round counts for grades"),
    h("button.primary", `Start round ${Number(status.rounds) + 1}`),
  );
}

/** @type {(state: HostState, status: Status, isDurdle: boolean) => View} */
export function gameOptions(state, status, isDurdle) {
  if (!isDurdle) return h("div.row", rwxChoices(state));
  return h(
    "div.stack",
    durdleChoices(state, Number(status.words) ? "Any in my list" : "Usual"),
    offersRealWords(status.language) && realWords(state),
    flag(state, "hard", HARD_MODE),
    state.form.real &&
      offersRealWords(status.language) &&
      Number(status.words) > 0 &&
      h("p.note", "The dictionary is English. If your words are in another language, or very long, allow any guess."),
  );
}
