// The play page, as students use it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  LAPTOP,
  PHONE,
  Server,
  blockStorage,
  button,
  everythingIn,
  inspect,
  launchBrowser,
  sees,
  type,
  unreliableNetwork,
} from "./harness.js";
import { giveUp, guess, seated, tapUntil } from "./playing.js";

const browser = await launchBrowser();
after(() => browser.close());

test("a seat outlasts a closed tab, a crash and the wrong file, and Leave leaves nothing", async (t) => {
  const server = await Server.start(t);
  const [host, code] = await server.room();
  const invitation = await server.open(t, browser, `/?room=${code}`, PHONE);
  await invitation.locator("button:enabled", { hasText: "Join" }).waitFor();
  assert.equal(await invitation.locator("#guess").count(), 0);
  await inspect(invitation, "play-phone-invited");

  const first = await seated(t, browser, server, code, "Zoë O'Lee");
  await sees(first, "#summary", "You are in, Zoë_OLee");
  await inspect(first, "play-phone-waiting");
  await host("START RWX SECRET 123", "OK");
  await guess(first, "132");
  await host("RENAME Zoë_OLee Zoë", "OK");
  await sees(first, "#place", "Zoë ·");

  const page = await first.context().newPage();
  await first.close();
  await page.goto(`${server.url}/?room=${code}`);
  await inspect(page, "play-phone-continue");
  await button(page, "Not me").click();
  await page.locator("#name").waitFor();
  await page.reload();
  await button(page, "Continue as Zoë").click();
  await sees(page, "#guesses li", "132RXX");

  await server.kill();
  await sees(page, "#offline", "No connection");
  await type(page, "#guess", "12");
  await server.run("wrong.db");
  await sees(page, "#notice", "does not know that seat");
  await server.kill();
  await server.run();
  await sees(page, "#guesses li", "132RXX");
  assert.equal(await page.inputValue("#guess"), "12");

  const token = (await everythingIn(page)).match(/[0-9A-Z]{20}/)[0];
  await button(page, "Type commands yourself").click();
  await sees(page, "#log", "RESUME ••••");
  await button(page, "Leave").click();
  await sees(page, ".dialog", "Leave this room?");
  await button(page, "Leave").click();
  await sees(page, "h1", "Crack the code");
  await button(page, "Type commands yourself").click();
  await page.getByLabel("Show keys").check();
  assert.doesNotMatch(await everythingIn(page), new RegExp(`${token}|Zoë`));
});

test("on a dead link a guess stays pending, counts once at most, and is not lost", async (t) => {
  const server = await Server.start(t);
  const [host, code] = await server.room();
  const network = await unreliableNetwork(t, server);
  await host("START RWX SECRET 123", "OK");
  const page = await seated(t, browser, server, code, "Ann", { ...PHONE, url: network.url, prepare: blockStorage });
  await page.locator("#guess").waitFor();

  network.loseReplies();
  await type(page, "#guess", "456");
  await sees(page, "#guesses [data-pending]", "456");
  await page.keyboard.type("456\n456\n");
  await inspect(page, "play-phone-pending");
  await sees(page, "#guesses li", "none of these");
  await sees(page, ".problem", "You have tried 456 already.");
  assert.deepEqual(await host("HISTORY Ann"), [["456", "W"]]);
  await page.fill("#guess", "");

  network.loseRequests();
  await type(page, "#guess", "789");
  await sees(page, "#guesses [data-pending]", "789");
  await sees(page, ".problem", "did not get through");
  assert.deepEqual([await host("HISTORY Ann"), await page.inputValue("#guess")], [[["456", "W"]], "789"]);

  // With nothing typed, the page still finds out.
  network.loseReplies();
  await host("END", "OK");
  await sees(page, "#result", "The secret was 123");
});

test("a tap counts while an earlier one is still on its way", async (t) => {
  const server = await Server.start(t, "--secret", "123");
  const network = await unreliableNetwork(t, server);
  const page = await server.open(t, browser, "/", { ...PHONE, url: network.url });
  await button(page, /RWX/).click();
  await guess(page, "123");

  network.loseReplies();
  await button(page, "How did I do?").click();
  await button(page, "Menu").click();
  await button(page, /Durdle/).click();
  network.deliverReplies();
  await sees(page, "#game", "Find the word");
});

test("a game can be played in the raw pane, which keeps the focus", async (t) => {
  const server = await Server.start(t, "--secret", "123");
  const page = await server.open(t, browser, "/", LAPTOP);
  await button(page, /RWX/).click();
  await page.locator("#guess").waitFor();
  await button(page, "Type commands yourself").click();
  await page.focus("#command");
  await type(page, "#command", "GUESS 456");
  await sees(page, "#guesses li", "none of these");
  await type(page, "#command", "GUESS 123");
  await sees(page, "#result", "You got it in 2 guesses!");
  assert.equal(await page.locator("#command:focus").count(), 1);
});

test("homework keeps its count, its date and the teacher's words in sight", async (t) => {
  const server = await Server.start(t);
  const [host, code] = await server.room();
  const token = (await host("SEAT 1 Ann Lee", "SEAT"))[2];
  await host("START RWX OWN GAMES 2 TIME 6d12h", "OK");
  await host("SAY <img src=x onerror=alert(1)> - take your time", "OK");
  const page = await server.open(t, browser, `/?room=${code}#${token}`, PHONE);
  await sees(page, "#round", /game 1 of 2 · due/);
  assert.equal(page.url(), `${server.url}/?room=${code}`);
  assert.equal(await page.evaluate(() => localStorage.length), 0);

  for (let turn = 0; turn < 10; turn++) await guess(page, `${turn}${turn}${turn}`);
  await inspect(page, "play-phone-homework");
  for (const selector of ["#clock", "#round", "#said", "#guess", "#keypad"]) {
    const box = await page.locator(selector).boundingBox();
    assert.ok(box.y >= 0 && box.y + box.height <= PHONE.viewport.height, selector);
  }
  await sees(page, "#said", "<img src=x onerror=alert(1)> - take your time");

  await giveUp(page);
  const { x, y } = await button(page, "Next game").boundingBox();
  await tapUntil(page, "Next game", "#guess");
  await page.touchscreen.tap(x + 5, y + 5);
  await sees(page, "#round", "game 2 of 2");
  assert.equal((await host("SEATS"))[0][4], "PLAYING");
  await giveUp(page);
  await page.reload();
  await sees(page, "#summary", "You won 0 of 2 games");
  await host("KICK Ann", "OK");
  await sees(page, "#notice", "removed");
});

test("standings are the round's own and stay fresh, and each game has its own secret", async (t) => {
  const server = await Server.start(t);
  const [host, code] = await server.room();
  const [page, bob] = [await seated(t, browser, server, code, "Ann", LAPTOP), await server.join(code, "Bob")];
  await host("START RWX SECRET 123", "OK");
  await bob("123", "WIN");
  await host("END", "OK");
  await host("START RWX SECRET 456", "OK");
  await sees(page, "#round", "Round 2");
  // The second is typed while the first is on its way.
  await type(page, "#guess", "123\n456");
  await sees(page, "#summary", "You are 1st of 2 so far");
  await bob("456", "WIN");
  await sees(page, "#board tr[data-own]", "2Ann (you)19000.00");
  await host("END", "OK");
  await sees(page, "#summary", /Bob.? won round 2/);
  await button(page, "All races").click();
  await sees(page, "#board tr", "1Bob220000.00");
  await inspect(page, "play-laptop-standings");

  await host("WORDS ADD cell atom gene", "OK");
  await host("START DURDLE GAMES 3", "OK");
  await sees(page, "#game", "Find the word of 4 letters");
  await giveUp(page);
  await tapUntil(page, "Next game", "#guess");
  await guess(page, "zzzz");
  await page.keyboard.type("zz");
  await host("END", "OK");
  const { secrets } = (await (await fetch(`${server.url}/room/${code}/board.json`)).json()).round;
  await sees(page, "#result", `The secret was ${secrets[1]}.`);
  await host("START RWX SKILL", "OK");
  await sees(page, "#offer", "skill, not points");
  await button(page, "Standings").click();
  await sees(page, "#board", "Ranked by wins");
  assert.equal(await page.inputValue("#guess"), "");
});

test("friends found a group, and race", async (t) => {
  const server = await Server.start(t);
  const page = await server.open(t, browser, "/", PHONE);
  await button(page, "Race your friends").click();
  await page.getByLabel("Your name in the group").fill("Ann");
  await button(page, "Make a group").click();
  const code = await page.locator("code").first().textContent();
  const bob = await server.join(code, "Bob");
  await sees(page, "#board", "Bob");
  await inspect(page, "play-phone-group");
  await button(page, /RWX/).click();
  await giveUp(page);
  await bob("GIVEUP", "LOSE");
  await sees(page, "#result", /The secret was \d{3}/);
  await sees(page, "h2", "Start a round");
});

test("the next student at a computer gets nothing of the last one's", async (t) => {
  const server = await Server.start(t);
  const [host, code] = await server.room();
  const cara = (await host("SEAT 1 Cara", "SEAT"))[2];
  const dan = (await host("SEAT 2 Dan", "SEAT"))[2];
  await host("START RWX SECRET 123", "OK");
  const linkFor = (token) => `${server.url}/?room=${code}#${token}`;
  const page = await server.open(t, browser, `/?room=${code}#${cara}`, LAPTOP);
  await page.locator("#guess").fill("45");
  await button(page, "My seat").click();
  await page.goto(linkFor(dan));
  await sees(page, "#place", "Dan");
  assert.equal(await page.inputValue("#guess"), "");
  assert.doesNotMatch(await page.textContent("main"), new RegExp(dan));

  await page.goto(linkFor(cara.slice(1)));
  await sees(page, "#notice", "mistyped");
  await page.reload();
  await sees(page, "h2", "Join a room");

  await page.goto(linkFor(cara));
  await sees(page, "#place", "Cara");
  await page.goto(`${server.url}/healthz`);
  await page.goBack();
  await sees(page, "h2", "Join a room");
  assert.doesNotMatch(await everythingIn(page), new RegExp(`${cara}|Cara`));
});

test("a shared computer keeps a seat and games through a reload, and forgets them when the page is left", async (t) => {
  const server = await Server.start(t, "--word", "trick");
  const [host, code] = await server.room();
  await host("START RWX SECRET 123", "OK");
  const page = await seated(t, browser, server, code, "Earlier");
  await sees(page, "#place", "Earlier");
  await page.goto(server.url);
  await button(page, "Join a room").click();
  await page.getByLabel("This is a shared computer").click();
  await sees(page, ".dialog", /Forget .?Earlier.? on this device/);
  await button(page, "Forget").click();

  const ways = {
    Backton: () => page.goto(`${server.url}/healthz`).then(() => page.goBack()),
    Typewell: () => page.goto(`${server.url}/host`).then(() => page.goto(server.url)),
  };
  for (const [name, leaveAndReturn] of Object.entries(ways)) {
    await button(page, /Today’s word/).click();
    await guess(page, "trick");
    await page.reload();
    await sees(page, "#streak", "1 day");
    await button(page, "Menu").click();
    await button(page, "Join a room").click();
    await page.fill("#code", code);
    await page.fill("#name", name);
    await button(page, "Join").click();
    await guess(page, "132");
    await page.reload();
    await sees(page, "#guesses li", "132RXX");
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), ["rwx.shared"]);

    await leaveAndReturn();
    await sees(page, "h1", "Crack the code");
    assert.doesNotMatch(await everythingIn(page), new RegExp(`${name}|Earlier|trick|streak`, "i"));
  }
  await inspect(page, "play-phone-shared");
});

test("a way in that is lost or held up costs neither the name nor the seat", async (t) => {
  const server = await Server.start(t);
  const [host, code] = await server.room();
  const network = await unreliableNetwork(t, server);
  const page = await server.open(t, browser, `/?room=${code}`, { ...PHONE, url: network.url });
  await page.locator("button:enabled", { hasText: "Join" }).waitFor();
  const release = network.holdRequests();
  await type(page, "#name", "Ann");
  await sees(page, "#summary", "You are in, Ann");
  release();
  await sees(page, "#offline", "No connection");
  await host("START RWX SECRET 123", "OK");
  await guess(page, "456");
  assert.equal((await host("SEATS")).length, 1);
});

test("a word in other letters has its keys, and classmates are seen to finish", async (t) => {
  // A debug build takes many seconds to review a game over the built-in list.
  const words = fileURLToPath(new URL("../fixtures/lists/words/numbered.txt", import.meta.url));
  const server = await Server.start(t, "--words", words);
  const [host, code, key] = await server.room();
  const teacher = await server.console(t, browser, key);
  await button(teacher, "Words").click();
  await teacher.fill("#wordsText", "Größe - size");
  for (const name of ["Read it", "Look at the words", "Use these words"]) await button(teacher, name).click();
  await sees(teacher, "h2", "This room has 1 word");

  const page = await seated(t, browser, server, code, "Ann");
  const bob = await server.join(code, "Bob");
  await host("START DURDLE YELLOW TIME 3m", "OK");
  await guess(page, "große");
  await bob("GUESS größe", "WIN");
  await sees(page, "#classmates", "Bob");
  for (const letter of ["g", "r", "ö", "ß", "e"]) await button(page, new RegExp(`^${letter}(,|$)`)).click();
  await inspect(page, "play-phone-letters");
  await button(page, "Enter").click();
  await sees(page, "#rank", "You are 2nd of 2");
  await host("END", "OK");
  await sees(page, "#summary", "won round 1");
  await inspect(page, "play-phone-place");
  const result = await page.locator("#result").boundingBox();
  assert.ok(result.y + result.height <= PHONE.viewport.height);
  await button(page, "How did I do?").click();
  await sees(page, "#verdict", "You won in 2 guesses");
  assert.doesNotMatch(await page.textContent("#review"), /possible/);
});

test("a teacher chooses house rules and a language in the console, and a student plays by them", async (t) => {
  const server = await Server.start(t);
  const [host, code, key] = await server.room();
  const teacher = await server.console(t, browser, key);
  await button(teacher, "Words").click();
  await teacher.fill("#wordsText", "IRMAK");
  await button(teacher, "Read it").click();
  await teacher.getByLabel("Their language").selectOption({ label: "Turkish" });
  await button(teacher, "Look at the words").click();
  await sees(teacher, "#reading .result", "ırmak");
  await inspect(teacher, "console-language");
  await button(teacher, "Use these words").click();
  await sees(teacher, "h2", "This room has 1 word");

  const page = await seated(t, browser, server, code, "Ann");
  await button(teacher, "Lesson").click();
  await teacher.selectOption("#game", "DURDLE");
  await teacher.selectOption("#tries", "4");
  await teacher.getByLabel("Hard mode").click();
  assert.equal(await teacher.getByLabel("Real words").count(), 0);
  await inspect(teacher, "console-house-rules");
  await button(teacher, "Start round 1").click();
  await sees(page, "#houseRules", "4 tries left · hard mode");
  await guess(page, "İRMAK");
  await type(page, "#guess", "kitap");
  await sees(page, ".problem", "the 2nd letter must be r");
  await inspect(page, "play-phone-turkish");
  const projector = await server.open(t, browser, `/room/${code}`, LAPTOP);
  await sees(projector, "#subtitle", "4 tries · hard mode");
  await page.fill("#guess", "IRMAK");
  await page.keyboard.press("Enter");
  await sees(page, "#result", "You got it in 2 guesses!");
  assert.deepEqual((await host("HISTORY Ann")).flat(), ["irmak", "BGGGG", "ırmak", "GGGGG"]);
});
