// A term, from the console and from students' phones. The server's clock moves on between the weeks.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, Server, button, downloaded, inspect, launchBrowser, press, sees, type } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const DAY = 86_400_000;
const onDay = (day) => new Date(Date.now() + day * DAY).toISOString().slice(0, 16);

test("three weeks give the grades that were worked out by hand", async (t) => {
  const server = await Server.start(t);
  const [firstHost, code, key] = await server.room();
  let host = firstHost;
  const tokens = {};
  const seat = async (name) => (tokens[name] = (await host(`SEAT ${name} ${name} Lee`, "SEAT"))[2]);
  for (const name of ["Ann", "Bo", "Cy"]) await seat(name);
  const page = await server.console(t, browser, key, { viewport: { width: 1366, height: 768 }, timezoneId: "UTC" });

  const moveOnTo = async (day) => {
    await server.kill();
    await sees(page, "#offline", "No connection");
    await server.run("class.db", day);
    await page.locator("#offline:empty").waitFor({ state: "attached" });
    host = await server.client();
    await host(`RESUME ${key}`, "RESUMED");
  };
  // A list of one word makes each game one to win or give up at will. Only a typed command allows that.
  const set = async (title, word, opens, due) => {
    await host("WORDS CLEAR", "OK");
    await host(`WORDS ADD ${word}`, "OK");
    await host(`ASSIGN DURDLE YELLOW GAMES 2 FROM ${onDay(opens)}:00Z UNTIL ${onDay(due)}:00Z TITLE ${title}`, "OK");
    await sees(page, "#assignments", title);
  };
  const play = async (name, round, moves) => {
    const player = await server.client();
    await player(`RESUME ${tokens[name]}`, "RESUMED");
    for (const move of moves) {
      await player(`OPEN ${round}`, "OK");
      await player(move);
    }
    await player("QUIT", "BYE");
  };
  const row = (name) => page.locator("#grid tbody tr", { hasText: name });
  const openCell = (name, round) =>
    row(name)
      .locator("td button")
      .nth(round - 1)
      .click();
  const hasGrade = (name, grade) => row(name).locator(".term", { hasText: grade }).waitFor();

  await press(page, "Homework");
  await set("Cells", "cell", 0, 7);
  await set("Atoms", "atom", 7, 14);
  await inspect(page, "term-homework");

  // Ann is in her homework when a race for fun starts, and finds it as she left it.
  const ann = await server.open(t, browser, `/?room=${code}#${tokens.Ann}`, PHONE);
  await sees(ann, "#homework li", /Atoms.*Opens/);
  await inspect(ann, "term-student");
  await press(ann, "Play Cells");
  await type(ann, "#guess", "bell");
  await sees(ann, "#guesses li:not([data-pending])", "b");
  await press(page, "Lesson");
  await sees(page, "#students li", /Ann.*Homework Cells/);
  await press(page, "Start round 3");
  await sees(ann, "#game", "3 digits");
  await host("END", "OK");
  await press(ann, "Play Cells");
  await sees(ann, "#guesses li", "b");
  await ann.close();
  await play("Ann", 1, ["GUESS cell", "GUESS cell"]);
  await play("Bo", 1, ["GUESS cell", "GIVEUP"]);

  await moveOnTo(8);
  await sees(page, "#attendance", "0 of 3 students here now");
  await press(page, "Grades");
  await hasGrade("Cy", "0.00");
  await openCell("Cy", 1);
  await press(page, "Give it");
  await sees(page, "#standing", /0 of 2, until/);
  await press(page, "Close");
  const gradebook = { name: "school.csv", mimeType: "text/csv", buffer: Buffer.from("Name,Cells\nBo Lee,\nCy Lee,") };
  await page.setInputFiles("#gradebookFile", gradebook);
  await page.selectOption("#column", "Cells");
  await sees(page, "#gradebook", "Round 2 is still running, and does not count yet");
  await page.selectOption("#round", "1");
  await sees(page, "#gradebook tr", /Cy Lee.*Left alone.*still have time/);
  await page.selectOption("#round", "");
  await play("Cy", 1, ["GUESS cell"]);
  await play("Ann", 2, ["GUESS atom"]);
  await play("Cy", 2, ["GUESS atom", "GUESS atom"]);

  // Di comes a day before the second deadline, and gets a make-up by mistake.
  await moveOnTo(13);
  await seat("Di");
  await play("Di", 2, ["GUESS atom"]);
  await sees(row("Di"), "td", "came late");
  await openCell("Di", 1);
  await press(page, "Give it");
  await sees(page, "#standing", "until");
  await press(page, "Close");

  await moveOnTo(21);
  await hasGrade("Di", "25.00");
  await inspect(page, "term-grid");
  await openCell("Di", 1);
  await press(page, "Take the extra time back");
  await sees(page, "#standing", "Not here yet");
  await press(page, "Close");
  await openCell("Bo", 2);
  await sees(page, "#standing", "Missing");
  await press(page, "Excuse them");
  await button(page, "Count it again").waitFor();
  await press(page, "Close");
  await openCell("Bo", 1);
  await sees(page, "#games", /Game 1: won.*Game 2: given up/);
  await inspect(page, "term-cell");
  await press(page, "Close");

  // Ann has 100 and 50, Bo 50 and an excuse, Cy 50 and 100, and Di only 50. The race is in nobody's grade.
  const byHand = { Ann: "75.00", Bo: "50.00", Cy: "75.00", Di: "50.00" };
  const file = await downloaded(page, "Download grades");
  for (const [name, grade] of Object.entries(byHand)) {
    await hasGrade(name, grade);
    assert.ok(file.includes(`,${name},${grade}`), file);
  }
  await host("UNEXCUSE Bo 2", "OK");
  await hasGrade("Bo", "25.00");
  await page.getByLabel("Only those who have not handed").check();
  assert.deepEqual(await page.locator("#grid tbody th").allTextContents(), ["Bo Lee"]);
  await page.getByLabel("Only those who have not handed").uncheck();
  await page.fill("#search", "cy");
  assert.equal(await page.locator("#grid tbody tr").count(), 1);
});

test("a grid of 300 students and 40 assignments is not drawn again while she types", async (t) => {
  const server = await Server.start(t);
  const [host, , key] = await server.room();
  for (let n = 0; n < 300; n++) await host(`SEAT ${n} Student${n} Lee`, "SEAT");
  for (let n = 0; n < 40; n++) await host("ASSIGN RWX TIME 7d", "OK");
  const page = await server.console(t, browser, key);
  await press(page, "Grades");
  await sees(page, "#grid tbody tr", "Student299");
  await page.locator("#grid tbody").evaluate((rows) => {
    window.changes = 0;
    new MutationObserver(() => (window.changes += 1)).observe(rows, {
      subtree: true,
      childList: true,
      attributes: true,
    });
  });
  await page.locator("#outOf").pressSequentially("12345");
  assert.equal(await page.evaluate(() => window.changes), 0);
});
