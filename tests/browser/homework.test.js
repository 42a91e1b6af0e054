// Setting homework in the console, marking it, and putting mistakes right.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LAPTOP, PHONE, Server, button, confirmed, inspect, launchBrowser, press, sees, type } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const DAY = 86_400_000;
const onDay = (day) => new Date(Date.now() + day * DAY).toISOString().slice(0, 16);

async function classOf(t, students, timezoneId = "UTC") {
  const server = await Server.start(t);
  const [host, code, key] = await server.room();
  const tokens = [];
  for (const student of students) tokens.push((await host(`SEAT ${student}`, "SEAT"))[2]);
  const page = await server.console(t, browser, key, { ...LAPTOP, timezoneId, locale: "en-US" });
  const student = async (index) => {
    const player = await server.client();
    await player(`RESUME ${tokens[index]}`, "RESUMED");
    return player;
  };
  return { server, host, code, tokens, page, student };
}

const row = (page, name) => page.locator("#grid tbody tr", { hasText: name });

test("nothing that she has typed is dropped when she sets a round", async (t) => {
  const { host, page } = await classOf(t, ["1 Ann Lee"]);
  await host("WORDS ADD last week words were these", "OK");
  await press(page, "Homework");
  await page.fill("#title", "Cells");
  await page.selectOption("#homeworkGame", "DURDLE");
  await page.fill("#due", onDay(7));
  await page.fill("#wordsText", "cell\natom\ngene");
  await press(page, "Set it");
  await sees(page, ".problem", "not in use yet");
  await press(page, "Read it");
  await press(page, "Look at the words");
  await confirmed(page, "Use these words", "Replace them");
  await sees(page, "h2", "This room has 3 words");
  await press(page, "Set it");
  await sees(page, ".problem", "5 games need at least 5 words");
  await inspect(page, "homework-setting");
  assert.deepEqual(await host("ROUNDS"), []);
  await page.fill("#homeworkGames", "3");
  await page.fill("#par", "6");
  await press(page, "Set it");
  await sees(page, "#assignments", "Cells");
  assert.deepEqual((await host("ROUNDS"))[0].slice(-2), ["Cells", "6"]);
  assert.deepEqual((await host("WORDS 1")).flat().sort(), ["atom", "cell", "gene"]);

  await press(page, "Lesson");
  await page.fill("#secret", "407");
  await page.fill("#games", "2");
  await press(page, "Start round 2");
  await sees(page, ".problem", "Your own secret makes a race of one game");
  await page.fill("#games", "1");
  await press(page, "Start round 2");
  await sees(page, "#running", "not graded");
  assert.deepEqual(await host("SECRETS"), [["407"]]);
});

test("an assignment's dialog shows its words, and can undo every mistake", async (t) => {
  const { host, page, student } = await classOf(t, ["1 Ann Lee"]);
  await host("WORDS ADD last week", "OK");
  await host(`ASSIGN DURDLE GAMES 2 FROM ${onDay(3)}:00Z TIME 7d TITLE Cels`, "OK");
  const ann = await student(0);
  const state = async () => (await ann("MYROUNDS"))[0].slice(1, 3);
  await press(page, "Homework");
  await press(page, "Cels");
  await press(page, "Show its words on this screen");
  assert.equal(await page.inputValue("#newWords"), "last, week");

  await page.fill("#newTitle", "Cells");
  await page.fill("#newOpens", onDay(-1));
  await page.fill("#newWords", "cell x-ray");
  await press(page, "Save the changes");
  await sees(page, ".problem", "“x-ray” is not a word");
  assert.deepEqual(await state(), ["LATER", "Cels"]);
  await page.fill("#newWords", "cell membrane\natom");
  await press(page, "Save the changes");
  await sees(page, ".problem", "“cell membrane” is not a word");
  await page.fill("#newWords", "cell Cell");
  await press(page, "Save the changes");
  await sees(page, ".problem", "there is only 1");
  await page.fill("#newWords", "cell atom");
  await press(page, "Close");
  await press(page, "Cancel");
  await press(page, "Save the changes");
  await sees(page, "#state", "Open.");
  await inspect(page, "homework-dialog");
  assert.deepEqual(await state(), ["OPEN", "Cells"]);
  assert.deepEqual((await host("WORDS 1")).flat(), ["cell", "atom"]);

  // Words that she hides before saving can be put back too, and that does not show them.
  await page.fill("#newWords", "gene ion");
  await press(page, "Show its words on this screen");
  await press(page, "Save the changes");
  await page.locator("#corrections button:disabled").waitFor();
  assert.deepEqual((await host("WORDS 1")).flat(), ["gene", "ion"]);
  await Promise.all([page.waitForResponse(/commands/), press(page, "Undo")]);
  await page.locator('main:not([aria-busy="true"])').waitFor();
  assert.deepEqual((await host("WORDS 1")).flat(), ["cell", "atom"]);
  assert.equal(await page.locator("#newWords").count(), 0);

  const before = await ann("MYROUNDS");
  await confirmed(page, "Leave out", "Leave it out");
  await press(page, "Count it again");
  await sees(page, "#state", "Open.");
  assert.deepEqual(await ann("MYROUNDS"), before);
  await confirmed(page, "Due now", "Make it due");
  await sees(page, "#state", "Closed.");
  await page.fill("#newDue", onDay(2));
  await press(page, "Save the changes");
  await sees(page, "#state", "Open.");
  await press(page, "Undo");
  await sees(page, "#state", "Closed.");
});

test("a student sees the mark of her only assignment, and is not told that reopened homework is over", async (t) => {
  const { server, host, code, tokens } = await classOf(t, ["1 Ann Lee"]);
  await host("WORDS ADD cell", "OK");
  await host("ASSIGN DURDLE GAMES 2 TIME 7d TITLE Cells", "OK");
  const ann = await server.open(t, browser, `/?room=${code}#${tokens[0]}`, PHONE);
  await press(ann, "Play Cells");
  await type(ann, "#guess", "cell");
  await sees(ann, "#mark", "Your mark so far: 50%");
  await host("DUE 1 NOW", "OK");
  await sees(ann, "#round", "Cells is over");
  await ann.reload();
  await sees(ann, "#mark", "Your mark: 50%");
  await host("EXCUSE Ann 1", "OK");
  await sees(ann, "#summary", "You are excused");
  await host("DUE 1 1d", "OK");
  await button(ann, "Play Cells").waitFor();
  assert.doesNotMatch(await ann.textContent("body"), /is over|has ended/);
});

test("extra time goes by the calendar, shows before the opening, and follows the class", async (t) => {
  const timeZone = "America/Chicago";
  const { host, page } = await classOf(t, ["1 Ann Lee"], timeZone);
  const hourOn = (day) =>
    new Date(`${onDay(day).slice(0, 10)}T18:00Z`).toLocaleString("en", { timeZone, hour: "numeric" });
  const eve = Array.from({ length: 300 }, (_, n) => n + 5).find((day) => hourOn(day) !== hourOn(day + 1));
  const due = (day) => `${onDay(day).slice(0, 10)}T18:00:00Z`;
  await host(`ASSIGN RWX FROM ${onDay(1)}:00Z UNTIL ${due(eve)}`, "OK");
  await press(page, "Grades");
  await row(page, "Ann").locator("td button").click();
  const times = async () => (await page.textContent("#ownDeadline")).match(/\d+:\d\d\s[AP]M/g);
  await press(page, "Give it");
  await sees(page, "#standing", "Not open yet, due");
  const [own, ofClass] = await times();
  assert.equal(own, ofClass);
  const first = await page.textContent("#ownDeadline");
  await press(page, "Give it");
  await page.locator('main:not([aria-busy="true"])').waitFor();
  assert.equal(await page.textContent("#ownDeadline"), first);

  await host(`DUE 1 ${due(eve + 30)}`, "OK");
  const day = new Date(due(eve + 33)).toLocaleString("en", { timeZone, month: "short", day: "numeric" });
  await sees(page, "#standing", day);

  // The year is shown exactly when it is another than this one.
  await page.selectOption("#extraTime", "date");
  await page.fill("#ownDue", onDay(364));
  await press(page, "Give it");
  await sees(
    page,
    "#standing",
    new Date(`${onDay(364)}Z`).toLocaleString("en", { timeZone: "UTC", month: "short", day: "numeric" }),
  );
  const year = onDay(364).slice(0, 4);
  const thisYear = new Date().toLocaleString("en", { timeZone, year: "numeric" });
  assert.equal((await page.textContent("#standing")).includes(year), year !== thisYear);
  await inspect(page, "homework-extra-time");
});

test("the grid shows giving up, copying and namesakes, and explains a mark", async (t) => {
  const { server, host, code, tokens, page, student } = await classOf(t, ["1042 Ann Lee", "2077 Ann Lee", "3 Zoë Day"]);
  await host("ASSIGN RWX GAMES 5 TIME 7d TITLE Codes", "OK");
  const quitter = await student(0);
  const copier = await student(1);
  const coach = await server.client();
  for (let game = 0; game < 5; game++) {
    await quitter("OPEN 1", "OK");
    await quitter("GIVEUP", "LOSE");
    if (game === 4) break;
    await copier("OPEN 1", "OK");
    let advice = await coach("PLAY REVERSE", "GUESS");
    for (let reply; (reply = await copier(`GUESS ${advice[1]}`))[0] === "HINT";)
      advice = await coach(`HINT ${reply[1]}`);
  }
  await host("WORDS ADD cell", "OK");
  await host("ASSIGN DURDLE PAR 1 TIME 7d TITLE Cells", "OK");

  const zoe = await server.open(t, browser, `/?room=${code}#${tokens[2]}`, PHONE);
  await sees(zoe, "#homework li", /Codes.*full marks within 7 guesses/);
  await press(zoe, "Play Cells");
  await sees(zoe, "#par", "Par is 1");
  await inspect(zoe, "homework-par");
  await type(zoe, "#guess", "bell");
  await sees(zoe, "#offer", "75% of this game’s marks");
  await type(zoe, "#guess", "cell");
  await sees(zoe, "#mark", "Your mark: 75%");
  await inspect(zoe, "homework-mark");

  await host("DUE 1 NOW", "OK");
  await press(page, "Grades");
  await sees(row(page, "Ann Lee (1042)"), "td", "Gave up");
  await sees(row(page, "Ann Lee (2077)"), "td", "80 ⚑ like the coach");
  await inspect(page, "homework-grid");
  await press(page, "Codes");
  await sees(page, "#missing", /Not handed in \(2\).*1042\) \(gave up\)/);
  await press(page, "Close");
  await press(page, /like the coach/);
  await sees(page, ".dialog h2", "Ann Lee (2077): Codes");
  await sees(page, "#likeCoach", "In 4 of 4 wins");
  await sees(page, "#explanation", /4 games won.*80 marks.*1 game not finished.*80 out of 100/);
  await inspect(page, "homework-explanation");
  await press(page, "Excuse them");
  await button(page, "Count it again").waitFor();
  await press(page, "Close");

  const file = "Name,ID,Codes\nAnn Lee,1042,\nAnn Lee,2077,0\n";
  await page.selectOption("#round", "1");
  await page.setInputFiles("#gradebookFile", { name: "school.csv", mimeType: "text/csv", buffer: Buffer.from(file) });
  await page.selectOption("#column", "Codes");
  await sees(page, "#gradebook tr", /Ann Lee \(2077\).*excused. The old 0 is still there/);

  for (const [search, found] of [
    ["lee ann", 2],
    ["Day, Zoe", 1],
    ["2077", 1],
    ["ann day", 0],
  ]) {
    await page.fill("#search", search);
    assert.equal(await page.locator("#grid tbody tr").count(), found, search);
  }
});
