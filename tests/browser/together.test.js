// Playing together on the pages: teams, a friend's secret, and the debrief.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  PHONE,
  Server,
  button,
  confirmed,
  inspect,
  launchBrowser,
  press,
  sees,
  type,
  unreliableNetwork,
} from "./harness.js";
import { guess, seated, tapUntil } from "./playing.js";

const browser = await launchBrowser();
after(() => browser.close());

const guessers = (page) => page.locator("#guesses .by").allTextContents();

async function askToGiveUp(page) {
  await tapUntil(page, "Give up", ".dialog");
  await press(page, "Give up");
}

test("a table picks its team, shares one board and takes turns", async (t) => {
  const server = await Server.start(t);
  const [host, code] = await server.room();
  const absentee = await server.join(code, "Absentee");
  await absentee("LEAVE", "GAME");
  const ann = await seated(t, browser, server, code, "Ann");
  const bo = await seated(t, browser, server, code, "Bonaventura");
  const cy = await server.join(code, "Cy");
  await cy("TEAM Solo", "OK");
  await sees(ann, "#board", "3 players here");
  await press(ann, "Pick a team");
  await ann.fill("#teamName", "table 3");
  await press(ann, "Join it");
  await sees(ann, "#team", "Your team is Table3");
  await press(bo, "Pick a team");
  await sees(bo, ".pick", "Table3");
  await inspect(bo, "play-phone-pick-team");
  await press(bo, /Table3/);
  await sees(ann, "#team", /you.? and .?Bonaventura/);

  await host("START RWX SECRET 789 TEAMS", "OK");
  await guess(ann, "123");
  await sees(ann, "#wait", /Let a teammate guess \(1\d s\)/);
  await sees(bo, "#guesses .by", "Ann");
  assert.equal(await bo.locator("#wait").count(), 0);
  await type(ann, "#guess", "456");
  await sees(ann, ".problem", "You guessed last");
  assert.equal(await ann.inputValue("#guess"), "456");
  await guess(bo, "780");
  await ann.locator("#wait").waitFor({ state: "detached" });
  assert.equal(await ann.locator(".problem:not(:empty)").count(), 0);
  assert.deepEqual(
    [await guessers(ann), await guessers(bo)],
    [
      ["you", "Bonaventura"],
      ["Ann", "you"],
    ],
  );
  await inspect(bo, "play-phone-team-waiting");

  // One of them cannot give up for both, and the request lapses with the next guess.
  await askToGiveUp(bo);
  await sees(ann, "#notice", /Bonaventura.? wants to give up/);
  await sees(bo, "#notice", "Your team has been asked");
  await server.kill();
  await server.run();
  await ann.reload();
  await sees(ann, "#guesses .by", "Bonaventura");
  await guess(ann, "789");
  await sees(bo, "#result", "Your team got it in 3 guesses");
  await sees(bo, "#rank", "Your team is 1st of 2");
  assert.equal(await bo.locator("#notice").count(), 0);
  await sees(bo, "tr[data-own]", "Table3");
  await inspect(bo, "play-phone-team-won");
});

test("a guess that a teammate's overtakes is not put back into the row", async (t) => {
  const server = await Server.start(t);
  const [host, code] = await server.room();
  const network = await unreliableNetwork(t, server);
  const ann = await seated(t, browser, server, code, "Ann", { ...PHONE, url: network.url });
  const bo = await server.join(code, "Bo");
  await host("START DURDLE YELLOW TRIES 6 SECRET trick TEAMS", "OK");
  await sees(ann, "#teammates", /Otters: .?you.? and .?Bo/);
  const letThrough = network.holdRequests();
  await type(ann, "#guess", "crate");
  await bo("GUESS mound", "HINT");
  letThrough();
  await sees(ann, "#guesses li:nth-child(2) .by", "you");
  await ann.locator("#wait").waitFor();
  assert.equal(await ann.inputValue("#guess"), "");
  await inspect(ann, "play-phone-team-durdle");
});

test("two friends take turns to set the secret, and keep a score", async (t) => {
  const server = await Server.start(t);
  const ann = await server.open(t, browser, "/", PHONE);
  await press(ann, "Race your friends");
  await ann.getByLabel("Your name in the group").fill("Ann");
  await press(ann, "Make a group");
  const bo = await seated(t, browser, server, await ann.locator("code").first().textContent(), "Bo");
  const setSecret = async (page, secret) => {
    await page.fill("#ownSecret", secret);
    await press(page, "Set it");
  };
  await setSecret(bo, "112");
  await sees(bo, ".problem", "3 different digits");
  await inspect(bo, "play-phone-set-secret");
  await setSecret(bo, "Trick");
  await sees(ann, "#round", /Bo.? set the secret/);
  await guess(ann, "crate");
  await sees(bo, "#watching li", /c.r.a.t.e/);
  await bo.reload();
  await sees(bo, "#watching h2", "Ann 1 guess");
  await inspect(bo, "play-phone-watching");
  await guess(ann, "trick");
  await sees(bo, "#watching", /Your secret was found.*Ann 2 guesses/);
  await sees(ann, "#score", "Ann 1Bo 0");
  await inspect(ann, "play-phone-score");

  await setSecret(ann, "407");
  await sees(ann, "#watching h2", "Bo 0 guesses");
  await guess(bo, "123");
  await askToGiveUp(bo);
  await sees(ann, "#watching", "Nobody found your secret");
  await sees(bo, "#score", "Ann 2Bo 0");

  // A setter who has made a typing mistake can take the round back.
  await setSecret(bo, "tirck");
  await sees(bo, ".problem", "not in my dictionary");
  await setSecret(bo, "truck");
  await confirmed(bo, "End the round for everyone", "End it");
  await sees(ann, "#round", "Round 3 is over");
  await sees(ann, "#score", "Ann 2Bo 0");
});

test("a teacher deals teams, moves a student, and looks back at a game with the class", async (t) => {
  const server = await Server.start(t);
  const [host, code, key] = await server.room();
  const page = await server.console(t, browser, key);
  const projector = await server.open(t, browser, `/room/${code}`);
  await press(page, /^Teams/);
  await press(page, "Start round 1");
  await sees(page, ".problem", "Nobody is here yet");
  const players = {};
  for (const name of "Ann Bo Cy Di Eve Flo Gus Hal Ida Jo Kim Lee".split(" "))
    players[name] = await server.join(code, name);
  await sees(page, "#attendance", "12 of 12");
  await press(page, "Deal teams");
  await sees(page, "#teams h2", "3 teams");
  await button(page.locator("#teams"), "Ann").click();
  await page.selectOption("#team", { label: "A new team" });
  await sees(page, ".dialog .done", "Ann is now in Team1");
  await press(page, "Close");
  await sees(projector, "#teams > li", "Team1Ann");
  await inspect(page, "console-teams");

  await page.fill("#secret", "789");
  await press(page, "Start round 1");
  await sees(page, "#running", "in teams");
  const teams = await host("TEAMS");
  /** Its members take turns. */
  async function play(team, guesses) {
    const members = teams.filter(([it]) => it === team).map(([, name]) => players[name]);
    for (const [turn, guess] of guesses.entries()) await members[turn % members.length](guess);
  }
  await play("Team1", ["123", "456", "789"]);
  await play("Otters", ["789"]);
  await play("Pandas", ["123", "124", "125"]);
  await sees(page, "#finished", "2 of 4 teams finished");
  await sees(projector, "#subtitle", "2 of 4 teams finished");
  await confirmed(page, "End the round", "End it");

  await press(page, /Look back at round 1/);
  await sees(page, "#figures", /1 in 1 guess, 1 in 3 guesses. Not won: 1.*123 \(2 games\)/);
  assert.deepEqual(await page.locator("#debrief .kind b").allTextContents(), [
    "Best played: Team1",
    "Luckiest: Otters",
    "Commonest mistake: Pandas",
  ]);
  await press(page, /Commonest mistake/);
  await sees(page, ".dialog #notes", "already ruled out");
  await inspect(page, "console-preview");
  assert.equal((await (await fetch(`${server.url}/room/${code}/board.json`)).json()).shown, null);
  await press(page, "Show it on the projector");
  await sees(projector, "#title", /The game of .?Pandas/);
  await button(page, "Next guess").dblclick();
  await sees(projector, "#subtitle", "guess 3 of 3");
  await press(page, "Back");
  await sees(page, "#remote", "Pandas, guess 2");
  await inspect(page, "console-debrief");

  await page.selectOption("#otherGame", "Otters");
  await press(page, "See it");
  await press(page, "Show it on the projector");
  await sees(projector, "#title", /The game of .?Otters/);
  await press(page, "Take the game down");
  await sees(projector, "#reveal", "789");
});

test("the console calls nobody stuck for a pause, or done when they are absent, and gives out friendly names", async (t) => {
  const server = await Server.start(t);
  const [host, code, key] = await server.room();
  const page = await server.console(t, browser, key);
  const [ann] = [await server.join(code, "Ann"), await server.join(code, "Bo")];
  await host("START RWX SECRET 789", "OK");
  await ann("789", "WIN");
  await ann("LEAVE", "GAME");
  await sees(page, "#students li", /Ann.*Absent/);
  await press(page, "Pause");
  await sees(page, "#running", "is paused");
  await page.clock.setSystemTime(Date.now() + 200_000);
  await press(page, "Type commands yourself");
  await page.locator("#log").waitFor();
  assert.match(await page.textContent("#students"), /Bo.*Playing/);
  await press(page, "Go on");
  await sees(page, "#running", "is running");
  assert.match(await page.textContent("#students"), /Bo.*Playing/);

  await press(page, "Room");
  await page.getByLabel("Friendly names").click();
  await press(page, "Rename them");
  await sees(page, "main", "Friendly names");
  await page.locator("label:has(:checked)", { hasText: "Friendly names" }).waitFor();
  await page.locator("main[aria-busy=false]").waitFor();
  const student = await seated(t, browser, server, code, "Poopface");
  assert.match(await student.textContent("#place"), /^[A-Z][a-z]+[A-Z][a-z]+ · /);
});
