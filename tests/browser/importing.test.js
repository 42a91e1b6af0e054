// A teacher's file as a table in the console, and the meanings of her words on every screen.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, Server, inspect, launchBrowser, press, sees, type } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

test("she changes rows, columns and headings in the table, and sees the result", async (t) => {
  const server = await Server.start(t);
  const [host, , key] = await server.room();
  const page = await server.console(t, browser, key);
  const results = () => page.locator("#reading .result b").allTextContents();
  await press(page, "Class");
  await page.fill("#classText", "7B\nSuku;Etu;Nro\nQuill;Nadia;A1\nVetch;Imani;A2\nGant;Odo;A3\nTotal;;");
  await press(page, "Read it");
  await sees(page, "#reading", "could both have the names");
  await inspect(page, "import-question");
  await page.getByLabel("Line 2 has the headings").check();
  await sees(page, "#reading tr", /above the headings.*7B/);
  // A slip shows although the question is still open, and can be undone.
  await page.selectOption("#class-column1", "id");
  await page.locator("main:not([aria-busy=true]) #class-column1[data-role=id]").waitFor();
  await page.selectOption("#class-column1", "last");
  await sees(page, "#reading h2", "3 students");
  await page.selectOption("#class-column2", "name");
  await sees(page, "#reading .result", "Nadia Quill");
  await page.selectOption("#class-column3", "id");
  await sees(page, "#reading .result", "id A1");

  await page.getByRole("cell", { name: "Gant", exact: true }).click();
  await sees(page, "#reading tr", /you chose so.*Gant/);
  await page.getByLabel("Use line 6").check();
  await sees(page, "#reading .result b", "Total");
  assert.deepEqual(await results(), ["Nadia Quill", "Imani Vetch", "Total"]);
  await page.getByLabel("Use line 6").uncheck();
  await sees(page, "#reading h2", "2 students");
  await inspect(page, "import-class");
  await press(page, "Seat 2 students");
  await sees(page, ".done", "2 new seats");
  const seats = (await host("SEATS")).map((row) => decodeURIComponent(row.slice(12, 14).join(" ")));
  assert.deepEqual(seats, ["A2 Imani Vetch", "A1 Nadia Quill"]);

  const many = Array.from({ length: 250 }, (_, n) => `${n + 500},Pupil ${n},${n % 30 ? "Day" : "Boarder"}`);
  await page.fill("#classText", ["ID,Name,Type", ...many].join("\n"));
  await press(page, "Read it");
  await sees(page, "#reading", "9 doubtful rows");
  await page.getByLabel("Show only the 9 rows").check();
  assert.equal(await page.locator("#reading tbody tr").count(), 9);
  await page.selectOption("#class-odd_rows", "use");
  await sees(page, "#reading h2", "250 students");
  await press(page, "Next");
  await sees(page, "#reading .result", "Pupil 150");
});

test("a word's meaning is text, and reaches the student and the projector when the race ends", async (t) => {
  const server = await Server.start(t);
  const [host, code, key] = await server.room();
  const page = await server.console(t, browser, key);
  await press(page, "Words");
  await page.fill("#wordsText", "&lt;i&gt;cat&lt;/i&gt;\tel gato");
  await press(page, "Read it");
  await press(page, "Look at the words");
  await page.selectOption("#words-column1", "meanings");
  await page.selectOption("#words-column2", "words");
  await sees(page, "#reading .result", '"el gato" is played as "gato"');
  await inspect(page, "import-words");
  await press(page, "Use these words");
  await sees(page, "h2", "This room has 1 word");

  const [ann, bo] = [await server.client(), await server.client()];
  const [, , , token] = await ann(`JOIN ${code} Ann`, "JOINED");
  await bo(`JOIN ${code} Bo`, "JOINED");
  const phone = await server.open(t, browser, `/?room=${code}#${token}`, PHONE);
  const projector = await server.open(t, browser, `/room/${code}`);
  await host("START DURDLE", "OK");
  await type(phone, "#guess", "gato");
  await sees(phone, "#result", "You got it");
  const board = await (await fetch(`${server.url}/room/${code}/board.json`)).text();
  assert.doesNotMatch(board + (await phone.innerText("body")), /cat</);

  await host("END", "OK");
  await sees(phone, "#meanings", "gato = <i>cat</i>");
  await sees(projector, "#meanings", "gato = <i>cat</i>");
  await inspect(phone, "meaning-phone");
  await inspect(projector, "meaning-projector");
  await host("SHOW Ann", "OK");
  await host("SHOW NEXT", "OK");
  await sees(projector, "#verdict + #meanings", "gato = <i>cat</i>");
});

test("after a race of several games, every meaning can be read in full", async (t) => {
  const server = await Server.start(t);
  const [host, code] = await server.room();
  const words = ["atom", "cell", "gene"];
  const long = "a long definition that goes on ".repeat(6);
  await host(`WORDS ADD ${words.join(" ")}`, "OK");
  for (const word of words) await host(`WORDS DEFINE ${word} ${long}about ${word}`, "OK");
  const [, , , token] = await (await server.client())(`JOIN ${code} Ann`, "JOINED");
  const phone = await server.open(t, browser, `/?room=${code}#${token}`, PHONE);
  const projector = await server.open(t, browser, `/room/${code}`);
  await host("START DURDLE GAMES 3", "OK");
  await type(phone, "#guess", "zzzz");
  await host("END", "OK");
  for (const word of words) await sees(phone, "#meanings", `about ${word}`);
  await inspect(phone, "meanings-phone");
  await sees(projector, "#meanings", `${long}about`);
  await inspect(projector, "meanings-projector");
  await sees(projector, "#meanings", "about gene");
});
