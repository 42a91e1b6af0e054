// The play page, as someone uses it who plays alone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LAPTOP, PHONE, Server, button, confirmed, inspect, launchBrowser, press, sees, type } from "./harness.js";
import { guess, tapUntil } from "./playing.js";

const browser = await launchBrowser();
after(() => browser.close());

test("someone alone learns the rules, plays, and gets a review that fills the screen", async (t) => {
  const server = await Server.start(t, "--secret", "123", "--word", "photosynthesis");
  const page = await server.open(t, browser, "/", PHONE);
  await page.locator("button:enabled", { hasText: "RWX" }).waitFor();
  assert.equal(await page.locator("input:not([type=checkbox]), select").count(), 0);
  await inspect(page, "play-phone-entrance");
  await button(page, /RWX/).click();
  await sees(page, "#offer", "10000.00 points");
  await inspect(page, "play-phone-first");

  await type(page, "#guess", "78");
  await sees(page, ".problem", "It needs 3 digits.");
  await button(page, "9").click();
  await page.keyboard.press("Enter");
  await sees(page, "#guesses li", "none of these");
  await button(page, "Cross digits out").click();
  for (const digit of "789") await button(page, digit).click();
  await button(page, "9, crossed out").waitFor();
  await page.reload();
  await button(page, "9, crossed out").waitFor();
  await page.keyboard.type("7x899\n");
  await sees(page, ".problem", "You have tried 789 already.");
  for (let presses = 0; presses < 3; presses++) await button(page, "Delete").click();
  await guess(page, "112");
  await inspect(page, "play-phone-playing");

  // A second Enter must not skip the win.
  await type(page, "#guess", "123\n");
  await sees(page, "#result:focus", "You got it in 3 guesses!");
  await page.keyboard.press("Enter");
  await inspect(page, "play-phone-won");
  await page.reload();
  await button(page, "How did I do?").click();
  await sees(page, "#verdict", "You won in 3 guesses");
  await sees(page, "#lesson", "It repeats the 1");
  assert.equal(await page.locator("#game").count(), 0);
  await inspect(page, "play-phone-review");
  await page.goBack();
  await button(page, "How did I do?").click();
  await button(page, "Back to the game").click();
  await tapUntil(page, "Play again", "#guess");
  await button(page, "9").waitFor();

  await button(page, "Menu").click();
  await button(page, /Durdle/).click();
  await sees(page, "#game", "Find the word of 14 letters");
  await page.reload();
  await sees(page, ".example", "belongs elsewhere");
  await guess(page, "Transportation");
  const tops = await page.locator("#guesses .tile").evaluateAll((tiles) => tiles.map((tile) => tile.offsetTop));
  assert.deepEqual([tops.length, new Set(tops).size], [14, 1]);
  await inspect(page, "play-phone-durdle");
});

test("a daily game keeps its place and a streak, and a friend's link gives the same secret", async (t) => {
  const server = await Server.start(t);
  const wordOfTheDay = async () => {
    const peek = await server.client();
    await peek("PLAY DURDLE DAILY", "GAME");
    return (await peek("GIVEUP", "LOSE"))[2];
  };
  const page = await server.open(t, browser, "/", { ...PHONE, colorScheme: "dark", timezoneId: "UTC" });
  await button(page, /Today’s word/).click();
  const keyboard = await page.locator("#keypad").boundingBox();
  for (const word of ["fjord", "bumps", "glitz"]) await guess(page, word);
  assert.deepEqual(await page.locator("#keypad").boundingBox(), keyboard);
  assert.equal(await page.locator("#keypad [data-mark]").count(), 15);
  await inspect(page, "play-phone-dark");
  await button(page, "Menu").click();
  await button(page, /Today’s word/).click();
  await page.locator("#guesses li").nth(2).waitFor();
  const word = await wordOfTheDay();
  await guess(page, word);
  await sees(page, "#streak", "1 day");
  await button(page, "Share").click();
  const shared = await page.textContent("#share");
  assert.ok(shared.includes("solved in 4") && shared.includes("🟩🟩🟩🟩🟩") && !shared.includes(word), shared);
  await inspect(page, "play-phone-share");

  await button(page, "Menu").click();
  await sees(page, "#daily", "See your result");

  // For a friend, the link is their own daily game.
  const friend = await server.open(t, browser, shared.slice(shared.indexOf("/?play")), { ...PHONE, timezoneId: "UTC" });
  await guess(friend, word);
  await sees(friend, "#streak", "1 day");
  await button(friend, "Menu").click();
  await button(friend, /Today’s word/).click();
  await sees(friend, "#result", "You got it in 1 guess!");

  // A day later the link still gives that secret, but is no longer the daily game.
  const late = await server.open(t, browser, "/healthz", { ...PHONE, timezoneId: "UTC" });
  await late.clock.setFixedTime(Date.now() + 86_400_000);
  await late.goto(server.url + shared.slice(shared.indexOf("/?play")));
  await guess(late, word);
  await sees(late, "#result", "You got it in 1 guess!");
  assert.equal(await late.locator("#streak").count(), 0);
});

test("Durdle has six rows and real words, hard mode is a switch, and a loss says how close it was", async (t) => {
  const server = await Server.start(t, "--word", "trick");
  const page = await server.open(t, browser, "/", { ...PHONE, viewport: { width: 360, height: 640 } });
  await press(page, /Durdle/);
  await page.getByLabel("Hard mode", { exact: true }).click();
  await page.getByLabel("Hard mode", { exact: true, checked: true }).waitFor();
  await sees(page, ".example", "In hard mode");
  assert.equal(await page.locator("#entry, #empty li").count(), 6);
  const [lastRow, sheet] = await Promise.all(
    ["#empty li:last-child", "#sheet"].map((it) => page.locator(it).boundingBox()),
  );
  assert.ok(lastRow.y + lastRow.height <= sheet.y + sheet.height);
  await inspect(page, "alone-six-rows");

  const refused = async (word, why) => {
    await page.fill("#guess", word);
    await page.keyboard.press("Enter");
    await sees(page, ".problem", why);
    assert.equal(await page.inputValue("#guess"), word);
  };
  await refused("aaaaa", "Not in my dictionary");
  await inspect(page, "alone-not-a-word");
  await page.fill("#guess", "");
  await guess(page, "crane");
  await refused("slate", "the 2nd letter must be r");
  await refused("train", "must use the letter c");
  await page.fill("#guess", "");
  await press(page, "Menu");
  await sees(page, ".dialog", "Leave this game?");
  await press(page, "Cancel");
  await page.locator("button:focus", { hasText: "Menu" }).waitFor();
  await page.focus("#guess");
  for (const word of ["brock", "crock", "frock", "wrick"]) await guess(page, word);
  await sees(page, "#houseRules", "last try!");
  await inspect(page, "alone-last-try");
  await guess(page, "brick");
  await sees(page, "#result", /So close!The secret was trick.*4 of the 5 letters in place/);
  await inspect(page, "alone-lost");

  await page.reload();
  await sees(page, ".statistics", "1 played0% won");
  await tapUntil(page, "Play again", "#guess");
  for (const word of ["crane", "trick"]) await guess(page, word);
  await sees(page, ".statistics", "2 played50% won");
  assert.equal(await page.getAttribute(".bars [data-latest]", "aria-label"), "1 win on guess 2");
  await page.locator(".statistics").scrollIntoViewIfNeeded();
  await inspect(page, "alone-statistics");

  // The choices outlast the page.
  await press(page, "Menu");
  await page.reload();
  await press(page, "More rules");
  assert.ok(await page.getByLabel("Hard mode").isChecked());
  await page.selectOption("#tries", "");
  await page.getByLabel("Real words only").click();
  await inspect(page, "alone-more-rules");
  await press(page, /Durdle/);
  await guess(page, "aaaaa");
  assert.equal(await page.locator("#empty li").count(), 0);
  await confirmed(page, "Menu", "Leave it");
  await sees(page, ".statistics", "3 played33% won");
});

test("a game that was begun from an invitation outlasts a reload", async (t) => {
  const server = await Server.start(t, "--secret", "123");
  const page = await server.open(t, browser, "/?room=HK7MP2", PHONE);
  await press(page, "Play something else");
  await press(page, /RWX/);
  await guess(page, "456");
  await press(page, "Cross digits out");
  await press(page, "4");
  await page.reload();
  await sees(page, "#guesses li", "none of these");
  await button(page, "4, crossed out").waitFor();
});

test("the daily game changes at the player's own midnight, also on a day of 25 hours", async (t) => {
  const server = await Server.start(t, "--word", "trick");
  const page = await server.open(t, browser, "/", { ...PHONE, timezoneId: "America/Los_Angeles" });
  const days = [
    ["2031-11-01T23:59:00-07:00", "2031-11-01", "1 day"],
    ["2031-11-02T00:01:00-07:00", "2031-11-02", "2 days"],
    ["2031-11-03T23:59:00-08:00", "2031-11-03", "3 days"],
    ["2031-11-05T00:01:00-08:00", "2031-11-05", "1 day"],
  ];
  for (const [now, date, streak] of days) {
    await page.clock.setFixedTime(new Date(now));
    await press(page, /Today’s word/);
    await guess(page, "trick");
    await sees(page, "#streak", streak);
    await press(page, "Share");
    await sees(page, "#share", `DURDLE ${date}: solved in 1 of 6`);
    await press(page, "Menu");
  }
  await sees(page, ".statistics", "3 best streak");
});

test("an older tab cannot erase a daily win", async (t) => {
  const server = await Server.start(t, "--word", "trick");
  // As a tab that the browser has frozen, this one hears nothing of what the other saves.
  const prepare = () => addEventListener("storage", (event) => event.stopImmediatePropagation());
  const older = await server.open(t, browser, "/", { ...LAPTOP, prepare });
  await press(older, /Today’s word/);
  await guess(older, "crane");
  const newer = await older.context().newPage();
  await newer.goto(server.url);
  await press(newer, /Today’s word/);
  await sees(newer, "#guesses li", "c");
  await guess(newer, "trick");
  await sees(newer, "#result", "You got it in 2 guesses!");

  await type(older, "#guess", "slate");
  await sees(older, "#result", "You got it in 2 guesses!");
  await inspect(older, "alone-laptop-won");
  await newer.reload();
  await sees(newer, "#result", "You got it in 2 guesses!");
  await sees(newer, ".statistics", "1 played100% won");
});

test("a word in another script has its whole alphabet, and takes capitals from dead keys", async (t) => {
  const server = await Server.start(t, "--letters", "any", "--word", "κόσμος");
  const page = await server.open(t, browser, "/", PHONE);
  await press(page, /Durdle/);
  await page.locator("#guess:focus").waitFor();
  const keys = await page.locator("#keypad .key:not(.wide)").allTextContents();
  assert.equal(keys.join(""), "αάβγδεέζηήθιίϊΐκλμνξοόπρσςτυύϋΰφχψωώ");

  await type(page, "#guess", "kosmos");
  await sees(page, ".problem", "Check your keyboard’s language");
  await page.fill("#guess", "");
  const device = await page.context().newCDPSession(page);
  const typeWithDeadKey = async (letter) => {
    await device.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
    await device.send("Input.insertText", { text: letter });
  };
  await page.keyboard.type("ΑΓΡΟΣ");
  await typeWithDeadKey("Ά");
  await guess(page, "");
  for (const key of "σς") await button(page, `${key}, belongs elsewhere`).waitFor();
  await inspect(page, "alone-greek");
  await page.keyboard.type("Κ");
  await typeWithDeadKey("Ό");
  await page.keyboard.type("ΣΜΟΣ");
  assert.equal(await page.inputValue("#guess"), "κόσμος");
  await guess(page, "");
  await sees(page, "#result", "You got it in 2 guesses!");
});

test("a script without an alphabet is typed with the device's own keyboard", async (t) => {
  const server = await Server.start(t, "--letters", "any", "--word", "图书馆");
  const page = await server.open(t, browser, "/", PHONE);
  await press(page, /Durdle/);
  await page.locator("#guess[inputmode=text]").waitFor();
  assert.deepEqual(await page.locator("#keypad button").allTextContents(), ["Enter", "⌫"]);
  await inspect(page, "alone-chinese");
  await guess(page, "图书馆");
  await sees(page, "#result", "You got it in 1 guess!");
});
