// Both pages in a real browser. Screenshots go to target/screenshots/.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { Server, launchBrowser, screenshot } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const SCREENS = [
  { width: 1280, height: 720 },
  { width: 1920, height: 1080 },
];

const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

// Only ever the keyboard, so each use also checks that the focus is where it should be.
async function type(page, focus, text) {
  await page.locator(`${focus}:focus`).waitFor();
  await page.keyboard.type(`${text}\n`);
}

test("a browser player and a TCP player share a round, and the board follows", async (t) => {
  const server = await Server.start(t);
  const [host, code] = await server.room();
  const projector = await server.open(t, browser, `/room/${code}`, { viewport: SCREENS[0] });
  await sees(projector, "#title", "Nobody is here yet");
  const picture = PNG.sync.read(await projector.screenshot());
  const link = jsQR(new Uint8ClampedArray(picture.data), picture.width, picture.height).data;
  assert.equal(link, `${server.url}/?room=${code}`);

  const zoe = await server.open(t, browser, link.slice(server.url.length), PHONE);
  await sees(zoe, "#heading", "RWX");
  await screenshot(zoe, "play-phone-joining");
  await type(zoe, "#name", "Zoë");
  const bob = await server.client();
  await bob(`JOIN ${code} Bob`, "JOINED");
  await sees(projector, "#title", "2 players");

  await host("START RWX SECRET 123 TIME 3m", "OK");
  await sees(projector, "#clock", /^(3:00|2:\d\d)$/);
  await type(zoe, "#guess", "132");
  await sees(zoe, "#tiles li", /^132RXX$/);
  await bob("123", "WIN 1");
  await sees(projector, "#players li", "1Bob✓10000.00");

  // A reload keeps the seat, and so does a crash of the server.
  await zoe.reload();
  await sees(zoe, "#tiles li", /^132RXX$/);
  await host("SAY <img src=x onerror=alert(1)> - hi", "OK");
  await sees(zoe, "#notice", "<img src=x onerror=alert(1)> - hi");
  await server.kill();
  await sees(projector, "#trouble", "Trying again");
  await sees(zoe, "#heading", "Not connected");
  await server.run();
  await sees(zoe, "#place", `${code} · Zoë`);
  await sees(zoe, "#tiles li", /^132RXX$/);
  await type(zoe, "#guess", "123");
  await sees(zoe, "#status", "9000.00 points");
  await sees(projector, "#players li", "2Zoë✓9000.00");
  assert.equal(await zoe.locator("#again").isVisible(), false);
  assert.equal(zoe.url(), `${server.url}/`);
  await screenshot(zoe, "play-phone-room");
  await zoe.reload();
  await sees(zoe, "#tiles li", "123RRR");
  await sees(zoe, "#review", "Review");
});

test("someone alone plays, reads the review and plays again", async (t) => {
  const server = await Server.start(t, "--secret", "123", "--word", "allow");
  const page = await server.open(t, browser, "/", PHONE);
  await type(page, "#guess", "12");
  await sees(page, "#status", "Invalid guess.");
  for (const guess of ["112", "789", "123"]) await type(page, "#guess", guess);
  await sees(page, "#tiles li", "123RRR");
  await page.click("#review");
  await sees(page, "#table", /4\.97 for perfect play.*0\.1847/);
  await screenshot(page, "play-phone-review");
  await page.click("#again");
  await page.locator("#tiles").waitFor({ state: "hidden" });

  await page.check("#yellow");
  await page.click("#durdle");
  await sees(page, "#heading", "Durdle");
  await type(page, "#guess", "lolly");
  await sees(page, "#tiles li", "lYoYlGlByB");
  assert.equal(await page.getAttribute("#guess", "autocapitalize"), "none");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await screenshot(page, "play-phone-durdle");
});

test("a teacher hosts from the raw pane, and a student enters with a token", async (t) => {
  const server = await Server.start(t);
  const teacher = await server.open(t, browser, "/", { viewport: SCREENS[0] });
  await sees(teacher, "#heading", "RWX");
  await teacher.click("#pane summary");
  await teacher.focus("#command");
  await type(teacher, "#command", "HOST");
  await sees(teacher, "#heading", "You are hosting");
  await type(teacher, "#command", "SEAT 1 Ann Lee");
  const token = (await teacher.locator("#log li", { hasText: "S: SEAT Ann" }).textContent()).split(" ")[3];

  const ann = await server.open(t, browser, "/");
  await ann.click("#door summary");
  await ann.focus("#token");
  await type(ann, "#token", token);
  await sees(ann, "#heading", "You are in, Ann");
  await type(teacher, "#command", "START RWX OWN GAMES 2 TIME 9m");
  await ann.click("#giveup");
  await sees(ann, "#status", "Game over");
  await ann.reload();
  await sees(ann, "#status", "You have games left");
  await ann.click("#again");
  await sees(ann, "#clock", /^\d:\d\d$/);
  await ann.click("#giveup");
  await sees(ann, "#status", "Wait for the next round.");
  await sees(teacher, "#log li", "S: EVENT DONE Ann");
  await screenshot(teacher, "play-hosting");
  await type(teacher, "#command", "KICK ann");
  await sees(ann, "#status", "the host removed you");
});

const NAMES = "Ada Bo Chidi Dmitri Eleni Farah Gus Hana Iñigo Jun Kofi Maximiliana-Victoria 李明 محمد Zoë".split(" ");

for (const count of [0, 3, 30, 300]) {
  test(`the projector page fits its screen with ${count} players`, async (t) => {
    const server = await Server.start(t);
    const [host, code] = await server.room();
    const page = await server.open(t, browser, `/room/${code}`);
    const check = async (phase, subtitle) => {
      await sees(page, "#subtitle", subtitle);
      for (const screen of SCREENS) {
        await page.setViewportSize(screen);
        await screenshot(page, `projector-${count}-${phase}-${screen.height}`);
        const misfits = await page.evaluate(() =>
          [...document.querySelectorAll("aside > *, main > *, #players li")]
            .filter((element) => {
              const { right, bottom } = element.getBoundingClientRect();
              return right > innerWidth || bottom > innerHeight || element.scrollWidth > element.clientWidth + 1;
            })
            .map((element) => element.outerHTML),
        );
        assert.deepEqual(misfits, []);
      }
    };

    const players = [];
    for (let n = 0; n < count; n++) {
      players.push(await server.client());
      const name = NAMES[n % NAMES.length];
      await players[n](`JOIN ${code} ${n < NAMES.length ? name : name.slice(0, 16) + n}`, "JOINED");
    }
    await sees(page, "#title", count ? `${count} players` : "Nobody");
    await check("waiting", /./);
    await host("START RWX SECRET 407 TIME 3m", "OK");
    const winners = players.filter((_, n) => n % 7 !== 2);
    for (const [n, player] of winners.entries()) {
      for (let misses = 2 + (n % 3) + (n % 4); misses > 0; misses--) await player("123", "HINT");
      await player("407", "WIN");
    }
    await check("playing", `${winners.length} of ${count} done`);
    await host("END", "OK");
    await sees(page, "#reveal", "407");
    await sees(page, "#perfect-key", "perfect play");
    await page.locator(".bar.perfect").nth(4).waitFor();
    await check("over", /players/);
  });
}
