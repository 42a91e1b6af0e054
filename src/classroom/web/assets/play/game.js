// The game in hand. It fills the screen: the guesses scroll, and the keyboard or the result stays below them.

import { button, checkbox, problem, toggle } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { itemsOf } from "../shared/link.js";
import { houseRules } from "../shared/options.js";
import { guessRow } from "../shared/results.js";
import { counted, parRule, points } from "../shared/words.js";
import { giveUp, switchHardMode } from "./actions.js";
import { entryRow, hasOwnAlphabet, keyboard } from "./keyboard.js";
import { ending } from "./result.js";
import { classmates } from "./room.js";
import { resultToShare } from "./solo.js";
import { statisticsOf } from "./statistics.js";
import { howToPlay } from "./teaching.js";
import { roster, turnNotice } from "./team.js";

/** A game with more tries than this shows no empty rows. */
const MAX_ROWS = 10;

/** @type {(state: PlayState, status: Status) => View} */
export function game(state, status) {
  const { history, pending, crossed, solo } = state;
  const isPlaying = status.state === "PLAYING";
  const isInTeams = status.in_teams === "YES";
  const guessers = itemsOf(status.guessers).map((name) => (name === status.name ? "you" : name));
  const rows = history.map(([guessed, hint], turn) => guessRow(guessed, hint, crossed, guessers[turn]));
  if (pending && history.length === pending.turn) rows.push(guessRow(pending.guess));
  const allRows = Number(status.tries) <= MAX_ROWS ? Number(status.tries) : 0;

  const task = status.game === "DURDLE" ? `Find the word of ${counted(status.length, "letter")}` : "Find the 3 digits";
  const showsRules = isPlaying && (rows.length === 0 || state.form.showsRules);
  const isNewcomer = () => statisticsOf(status.game).played === 0;
  const board = h(
    "div#sheet",
    { tabindex: 0, role: "region", "aria-label": "The game", style: { "--rows": allRows || 1 } },
    showsRules && status.mark_offer && h("p#par.note", parRule(status.par)),
    h("ol#guesses.guesses", { key: state.game, "aria-label": "Your guesses", "aria-live": "polite" }, rows),
    isPlaying && entryRow(state, status),
    isPlaying && emptyRows(allRows - rows.length - 1, status),
    showsRules && howToPlay(status, Boolean(state.form.showsRules) || (isNewcomer() && !state.form.guess)),
    h("div", { reveal: !isPlaying }),
    solo && state.form.showsShare && h("pre#share", { reveal: true }, resultToShare(solo, status, history)),
  );
  return h(
    "section#game",
    {
      "data-playing": isPlaying,
      "data-in-room": !solo,
      "data-in-teams": isInTeams,
      "data-tall-keyboard": hasOwnAlphabet(status),
    },
    h("div.row.middle", h("h1.grow", task), isPlaying && button("Give up", giveUp, "link")),
    isInTeams && isPlaying ? h("p#teammates", ...roster(status)) : classmates(state, status),
    board,
    problem(state),
    isPlaying ? controls(state, status) : ending(state, status),
  );
}

/** @type {(count: number, status: Status) => View} */
function emptyRows(count, { length, game }) {
  const tiles = Array.from({ length: Number(length) }, () => h("span.tile"));
  const row = h("li", h("span.tiles", { style: { "--length": length } }, tiles), game !== "DURDLE" && h("span.hint"));
  return h(
    "ol#empty.guesses",
    { "aria-hidden": true },
    Array.from({ length: Math.max(0, count) }, () => row),
  );
}

/** @type {(state: PlayState, status: Status) => View} */
function controls(state, status) {
  const marks = status.mark_offer === "100" ? "full marks" : `${status.mark_offer}% of this game’s marks`;
  const offer =
    status.ranking === "SKILL"
      ? "This round goes by skill, not points."
      : ["A win now: ", h("b", status.mark_offer ? marks : `${points(status.offer)} points`)];
  const isHard = status.hard === "YES";
  const canSwitch = state.solo && status.game === "DURDLE" && state.history.length === 0 && !state.pending;
  const left = Number(status.tries) - state.history.length;
  const rules = [
    ...(status.tries ? [left === 1 ? "last try!" : `${left} tries left`] : []),
    ...houseRules({ real: status.real === "YES", hard: isHard && !canSwitch }),
  ];
  return h(
    "div#controls",
    h(
      "div.row.middle",
      h(
        "div.muted.grow",
        turnNotice(state) ?? h("p#offer", offer),
        h("p#houseRules", { "data-urgent": left === 1 }, rules.join(" · ")),
      ),
      canSwitch ? checkbox("Hard mode", isHard, switchHardMode) : toggle(state, "showsRules", "Rules"),
    ),
    status.paused === "YES"
      ? h("p#paused.note", { role: "status" }, "Paused. Look up for a moment.")
      : keyboard(state, status),
  );
}
