// The real server, a TCP client for it, and headless Chromium. Screenshots go to target/screenshots/.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import jsQR from "jsqr";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
const lines = (input) => createInterface({ input })[Symbol.asyncIterator]();

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
export const LAPTOP = { viewport: { width: 1366, height: 768 } };

export const findProgram = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`])
    .toString()
    .trim();

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram("chromium"),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}

export const screenshot = (page, name) => page.screenshot({ path: join(target, "screenshots", `${name}.png`) });

export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" }).last();

// Only ever the keyboard, so each use also checks that the focus is where it should be.
export async function type(page, focus, text) {
  await page.locator(`${focus}:focus:not([readonly])`).waitFor();
  await page.keyboard.type(`${text}\n`);
}

// Takes a picture, and checks that the page is accessible and no wider than its screen.
export async function inspect(page, name) {
  await page.evaluate(() => Promise.all(document.getAnimations().map((animation) => animation.finished)));
  await screenshot(page, name);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}`),
    [],
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width, name);
}

export function scanQrCode(png) {
  const picture = PNG.sync.read(png);
  return jsQR(new Uint8ClampedArray(picture.data), picture.width, picture.height).data;
}

// Everything that a page has in its document or has had the browser keep.
export const everythingIn = (page) =>
  page.evaluate(() => document.body.innerHTML + location.href + JSON.stringify([localStorage, sessionStorage]));

// As a school's policy does it.
export function blockStorage() {
  for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    });
  }
}

// Every request is late, as on a school's network. So a test or a page that does not wait for a reply
// fails on every machine, and not only now and then on a slow one.
const LAG_MILLIS = Number(process.env.LAG_MILLIS ?? 40);

function delayRequests(millis) {
  const [send, fetch] = [WebSocket.prototype.send, window.fetch];
  const lag = () => new Promise((resolve) => setTimeout(resolve, millis));
  WebSocket.prototype.send = function (line) {
    void lag().then(() => send.call(this, line));
  };
  window.fetch = (...request) => lag().then(() => fetch(...request));
}

// A network between the browser and the server, whose open connections can die without closing.
export async function unreliableNetwork(test, server) {
  const pairs = [];
  const proxy = createServer((near) => {
    const far = connect(server.webPort, "127.0.0.1");
    [near, far].forEach((socket) => socket.on("error", () => {}));
    near.pipe(far).pipe(near);
    pairs.push([near, far]);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  test.after(() => {
    proxy.close();
    pairs.flat().forEach((socket) => socket.destroy());
  });
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    loseReplies: () => pairs.forEach(([near, far]) => far.unpipe(near)),
    deliverReplies: () => pairs.forEach(([near, far]) => far.unpipe(near).pipe(near)),
    // As when a request is held up on the way, and then arrives after all.
    holdRequests() {
      const held = [...pairs];
      held.forEach(([near, far]) => near.unpipe(far));
      return () => held.forEach(([near, far]) => near.pipe(far));
    },
    loseRequests: () => pairs.forEach(([near, far]) => near.unpipe(far)),
  };
}

function withClockAhead(days) {
  const library = execFileSync("faketime", ["-m", "-f", "+0d", "printenv", "LD_PRELOAD"]).toString().trim();
  return { ...process.env, LD_PRELOAD: library, FAKETIME: `+${days}d`, DONT_FAKE_MONOTONIC: "1" };
}

export const press = (page, name) => button(page, name).click();

// Clicks, and says yes to the question that has to follow.
export async function confirmed(page, name, yes) {
  await press(page, name);
  await sees(page, ".dialog", "Cancel");
  await button(page, yes).click();
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

export class Server {
  port = 0;
  webPort = 0;

  static async start(test, ...flags) {
    const server = Object.assign(new Server(), { flags, folder: mkdtempSync(join(tmpdir(), "rwx-")) });
    test.after(async () => {
      await server.kill();
      rmSync(server.folder, { recursive: true });
    });
    await server.run();
    return server;
  }

  // After the first time, on the same ports.
  async run(file = "class.db", daysAhead = 0) {
    const places = ["--listen", `127.0.0.1:${this.port}`, "--web", `127.0.0.1:${this.webPort}`];
    const args = [...places, "--data", join(this.folder, file), ...this.flags];
    this.process = spawn(process.env.RWX ?? join(target, "debug", "rwx"), args, {
      stdio: ["ignore", "pipe", "ignore"],
      env: daysAhead ? withClockAhead(daysAhead) : process.env,
    });
    this.exited = once(this.process, "exit");
    const output = lines(this.process.stdout);
    this.port = (await output.next()).value.split(":").pop();
    this.webPort = (await output.next()).value.split(":").pop();
    this.url = `http://127.0.0.1:${this.webPort}`;
  }

  async kill() {
    this.process.kill("SIGKILL");
    await this.exited;
  }

  // Returns a function that sends a request, checks how the reply begins, and gives its words, or
  // for a list its rows.
  async client() {
    const socket = connect(this.port, "127.0.0.1").on("error", () => {});
    const replies = lines(socket);
    await replies.next();
    return async (request, start = "") => {
      socket.write(`${request}\n`);
      let reply;
      do reply = (await replies.next()).value;
      while (reply.startsWith("EVENT"));
      assert.ok(reply.startsWith(start), `${request}: ${reply}`);
      const words = reply.split(" ");
      if (words[0] !== "LIST") return words;
      const rows = [];
      while (rows.length < words[2]) rows.push((await replies.next()).value.split(/ +/));
      return rows;
    };
  }

  async room() {
    const host = await this.client();
    return [host, ...(await host("HOST", "ROOM")).slice(1, 3)];
  }

  async join(code, name) {
    const player = await this.client();
    await player(`JOIN ${code} ${name}`, "JOINED");
    return player;
  }

  async console(test, browser, key, options = LAPTOP) {
    const page = await this.open(test, browser, "/host", options);
    await page.getByLabel("Its key").fill(key);
    await press(page, "Open it");
    await sees(page, "nav", "Lesson");
    return page;
  }

  // A tab that fails the test on a script error, a breach of the policy, or an outside request.
  async open(test, browser, path, { url = this.url, prepare, ...options } = {}) {
    const context = await browser.newContext(options);
    // Safari 15 has none of these.
    await context.addInitScript(() => {
      delete AbortSignal.timeout;
      delete Array.prototype.findLast;
      delete window.HTMLDialogElement;
    });
    await context.addInitScript(delayRequests, LAG_MILLIS);
    if (prepare) await context.addInitScript(prepare);
    context.setDefaultTimeout(Number(process.env.PATIENCE_MILLIS ?? 30_000));
    const page = await context.newPage();
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => /Content.Security/i.test(message.text()) && problems.push(message.text()));
    page.on("request", (request) => request.url().includes(url) || problems.push(request.url()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(problems, []);
    });
    await page.goto(url + path);
    return page;
  }
}
