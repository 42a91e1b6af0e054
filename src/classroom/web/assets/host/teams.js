// Dealing teams, and moving a student to another.

import { button, choice } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { confirm } from "../shared/page.js";
import { counted } from "../shared/words.js";
import { command } from "./actions.js";
import { openSeat } from "./attendance.js";

const SIZES = [2, 3, 4, 5, 6].map((size) => [String(size), `${size} students`]);

/** @type {(state: HostState, status: Status) => View | null} The teams and their members. This card is shown during a team round, and while the teacher is preparing one. */
export function teamsCard(state, status) {
  const isRunning = status.running === "YES";
  if (isRunning ? status.in_teams !== "YES" : state.form.kind !== "teams") return null;
  const { teams, seats } = state;
  const here = new Set(seats.filter((seat) => seat.isConnected).map((seat) => seat.name));
  const placed = new Set(teams.flatMap(({ members }) => members));
  const unplaced = [...here].filter((name) => !placed.has(name));
  /** @type {(name: string, members: string[]) => View} */
  const item = (name, members) =>
    h(
      "li",
      { key: name },
      h("b", h("bdi", name)),
      members.map((member) =>
        button(h("bdi", member), () => openSeat(member), "link", { "data-absent": !here.has(member) }),
      ),
    );
  const advice = teams.length
    ? "Click a name to move that student. Whoever has no team joins the smallest."
    : `Deal the teams${status.private === "YES" ? "" : ", or let students pick their table on their own screens"}.`;
  return h(
    "section#teams.card",
    h("h2", teams.length ? counted(teams.length, "team") : "No teams yet"),
    !isRunning && dealing(state, here.size),
    h(
      "ul",
      teams.map(({ name, members }) => item(name, members)),
      teams.length > 0 && unplaced.length > 0 && item("No team yet", unplaced),
    ),
    h("p.muted", advice),
  );
}

/** @type {(state: HostState, here: number) => View} */
function dealing(state, here) {
  const hasTeams = state.teams.length > 0;
  /** @type {(line: string, yes: string) => Promise<void>} */
  const replace = async (line, yes) => {
    if (!hasTeams || (await confirm("Break up these teams?", "They cannot be brought back.", yes))) await command(line);
  };
  return h(
    "div.row",
    choice(state, "teamSize", "Teams of about", SIZES),
    button(
      hasTeams ? "Deal again" : "Deal teams",
      () => replace(`TEAMS ${state.form.teamSize}`, "Deal new teams"),
      "primary",
      {
        disabled: here === 0,
      },
    ),
    hasTeams && button("No teams", () => replace("TEAMS OFF", "Break them up")),
  );
}

/** @type {(state: HostState, seat: Seat) => View | null} For the student's dialog. */
export function teamChoice(state, seat) {
  const { teams } = state;
  if (teams.length === 0 && state.form.kind !== "teams") return null;
  const own = teams.find(({ members }) => members.includes(seat.name))?.name ?? "";
  const taken = new Set(teams.map(({ name }) => name.toLowerCase()));
  let number = 1;
  while (taken.has(`team${number}`)) number += 1;
  const options = [
    ...(own ? [] : [["", "None yet"]]),
    ...teams.map(({ name, members }) => [name, `${name} (${members.length})`]),
    [`Team${number}`, "A new team"],
  ];
  const move = (/** @type {any} */ { target: { value: team } }) =>
    team && command(`TEAM ${team} ${seat.name}`, `${seat.name} is now in ${team}.`);
  const items = options.map(([value, text]) => h("option", { key: value, value }, text));
  return h("label.field", h("span", "Team"), h("select#team", { value: own, oninput: move }, items));
}
