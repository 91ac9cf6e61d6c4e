// The real program and a real Chromium, under a made-up host name. Browsers trust localhost as
// they do HTTPS, and a test there would miss what breaks on a classroom's plain HTTP.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { chromium } from "playwright-core";

export const PROGRAM = process.env.NEXTBOARD ?? "target/debug/nextboard";
export const HOST = "chess.school.test";
export const PASSWORD = "correct horse";

const GIVEN = "Amara Finn Priya Leo Tom Isla Noah Zara Owen Mia Jack Sofia Ben Ruby".split(" ");
const FAMILY = "Okafor Doyle Shah Marsh Reed Grant Kim Hussain Price Turner Walsh".split(" ");

/** Up to 154 different names. */
export function classOf(size) {
  return Array.from({ length: size }, (_, n) => `${GIVEN[n % 14]} ${FAMILY[n % 11]}`);
}

export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "nextboard-test-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** With STATIC_FROM_DISK set, a change to a stylesheet or a script can be tried without building again. */
function serveFromDisk(route) {
  const name = new URL(route.request().url()).pathname.slice(1);
  const [folder, contentType] =
    { "static/nextboard.css": ["static/css", "text/css"], "static/live.js": ["static/live", "text/javascript"] }[name] ?? [];
  if (!folder) return route.fulfill({ path: name });
  const parts = readdirSync(folder, { recursive: true }).filter((part) => part.includes(".")).sort();
  return route.fulfill({ contentType, body: parts.map((part) => readFileSync(join(folder, part), "utf8")).join("") });
}

export class Server {
  port = "0";

  constructor(program, ...words) {
    this.program = program;
    this.words = words;
  }

  async start() {
    const words = [...this.words, "--listen", `127.0.0.1:${this.port}`];
    this.process = spawn(this.program, words, { stdio: ["ignore", "pipe", "inherit"] });
    this.banner = "";
    for await (const text of this.process.stdout.iterator({ destroyOnReturn: false })) {
      this.banner += text;
      if (this.banner.includes("Ctrl+C")) break;
    }
    this.port = this.banner.match(/127\.0\.0\.1:(\d+)/)[1];
    this.url = `http://${HOST}:${this.port}`;
  }

  async stop() {
    if (this.process.exitCode !== null) return;
    this.process.kill("SIGTERM");
    const [status] = await once(this.process, "exit");
    assert.equal(status, 0, "the server stops cleanly");
  }
}

/**
 * A server with no data, or with `demo` the demo school, and a way to open windows on it.
 * `within` is a command that runs it, and `options` are its own.
 */
export async function start(t, { demo = false, within = [], options = ["--data", scratchFolder(t)] } = {}) {
  const server = new Server(...within, PROGRAM, ...(demo ? ["demo"] : options));
  await server.start();
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium-headless-shell"]).toString().trim(),
    // The shell would otherwise hint fonts, and set text wider than a phone or a desktop Chromium does.
    args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`, "--no-proxy-server", "--font-render-hinting=none"],
  });
  const complaints = [];
  t.after(async () => {
    await browser.close();
    await server.stop();
    assert.deepEqual(complaints, [], "the console stays clean");
  });

  /** Each is a separate person, with cookies of their own. */
  async function open(settings = {}) {
    const context = await browser.newContext({ baseURL: server.url, ...settings });
    context.setDefaultTimeout(15000);
    if (process.env.STATIC_FROM_DISK) await context.route("**/static/**", serveFromDisk);
    context.on("weberror", (error) => complaints.push(error.error().message));
    context.on("request", (request) => {
      const { hostname } = new URL(request.url());
      if (hostname && hostname !== HOST) complaints.push(`a request to ${hostname}`);
    });
    context.on("console", (message) => {
      // Chromium logs every refusal and lost connection, and some tests cause those on purpose.
      // It also logs when a test types in a page before `autofocus` has had its turn.
      const isHarmless = /^(Failed to load resource|Autofocus processing was blocked)/.test(message.text());
      if (!isHarmless) complaints.push(message.text());
    });
    return context.newPage();
  }
  return { server, open };
}

/** As `start`, with a clock that stands at noon on a day until it is set to another. */
export async function startOn(t, firstDay) {
  const clock = join(mkdtempSync(join(tmpdir(), "nextboard-clock-")), "now");
  const setClock = (day) => {
    writeFileSync(`${clock}.next`, `${day}T12:00:00Z`);
    renameSync(`${clock}.next`, clock);
  };
  setClock(firstDay);
  const { server, open } = await start(t, { within: ["env", "TZ=UTC", `NEXTBOARD_CLOCK_FILE=${clock}`] });
  // After the server has stopped, as it reads the clock until then.
  t.after(() => rmSync(dirname(clock), { recursive: true }));
  return { server, open, setClock };
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const link = (within, name) => within.getByRole("link", { name, exact: true });
export const texts = (within, selector) => within.locator(selector).allInnerTexts();
export const sees = (within, words) => within.getByText(words).first().waitFor();

export async function setUp(page, server) {
  await page.goto(server.banner.match(/\/setup\?\S+/)[0]);
  await page.getByLabel("Username").fill("maria");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Create my account").click();
}

/** Where a walk through the demo starts. Home comes last, as its order varies from one run to the next. */
export function demoPaths(server) {
  return [...new Set(server.banner.match(/\/(tournaments|events|t)\/[\w-]+/g)), "/"];
}

export async function signInToDemo(page, server) {
  await page.goto("/login");
  await page.getByLabel("Username").fill("demo");
  await page.getByLabel("Password").fill(server.banner.match(/password (\S+)/)[1]);
  await button(page, "Sign in").click();
}

export async function newTournament(page, names, fill = async () => {}) {
  await link(page, "New tournament").click();
  await page.getByLabel("Players", { exact: true }).fill(names.join("\n"));
  await fill();
  await button(page, "Create tournament").click();
  await page.locator(".tabs").waitFor();
}

/** Follows a link in a tournament's header, which on a phone may be under ⋯. */
export async function go(page, name) {
  await page.locator(".tabs").waitFor();
  if (!(await link(page, name).first().isVisible())) await page.getByLabel("More for this tournament").click();
  await link(page, name).first().click();
}

export async function allCalled(page) {
  await page.getByLabel("More for the room").click();
  await page.getByRole("button", { name: /^All called/ }).click();
  await page.locator(".call").first().waitFor({ state: "detached" });
}

export async function share(page) {
  await go(page, "Share");
  await button(page, "Make a public link").click();
  return page.locator("#public-link").getAttribute("href");
}

export async function tap(board, selector) {
  // The page drops a second tap on one spot within a moment, and scrolling can put two there.
  await board.page().mouse.click(1, 1);
  await board.locator(selector).click();
  await board.locator(`${selector}[aria-pressed=true]`).waitFor();
}

/** Taps a result on every board still playing, and returns the points that each name won. */
export async function playRound(page, choose = () => ".white") {
  await page.locator("#boards").waitFor();
  const won = new Map();
  const ids = await page.locator("#boards .playing").evaluateAll((all) => all.map((li) => li.id));
  for (const [index, id] of ids.entries()) {
    const [board, choice] = [page.locator(`#${id}`), choose(index)];
    const [white, black] = await texts(board, ".side .name");
    await tap(board, `button${choice}`);
    won.set(white, { ".white": 1, ".draw": 0.5, ".black": 0 }[choice]);
    won.set(black, 1 - won.get(white));
  }
  return won;
}

export async function standings(page) {
  await link(page, "Standings").click();
  await page.locator(".standings").waitFor();
  const [names, points] = [await texts(page, ".standings bdi"), await texts(page, "td.points")];
  return new Map(names.map((name, row) => [name, Number(points[row].replace("½", ".5"))]));
}

/** The text of each page that the browser would print, having checked that they are A4. */
export async function printedPages(t, page) {
  const file = join(scratchFolder(t), "sheet.pdf");
  writeFileSync(file, await page.pdf({ preferCSSPageSize: true }));
  assert.match(execFileSync("pdfinfo", [file]).toString(), /Page size:.*\(A4\)/);
  return execFileSync("pdftotext", ["-layout", file, "-"]).toString().split("\f").slice(0, -1);
}

/** Counts the clicks that the pages receive, so that none can go unnoticed. */
export async function countClicks(page) {
  await page.addInitScript(() =>
    addEventListener("click", () => sessionStorage.setItem("clicks", Number(sessionStorage.clicks ?? 0) + 1), true),
  );
  await page.goto("/");
  return () => page.evaluate(() => Number(sessionStorage.clicks));
}
