import assert from "node:assert/strict";
import { test } from "node:test";
import { allCalled, button, classOf, go, link, newTournament, sees, setUp, share, start, tap, texts } from "./support.mjs";

const PHONE = { viewport: { width: 360, height: 740 } };

async function startSwiss(t, size) {
  const { server, open } = await start(t);
  const teacher = await open();
  await setUp(teacher, server);
  await newTournament(teacher, classOf(size));
  await button(teacher, "Pair and publish").click();
  await teacher.locator("#boards").waitFor();
  return { server, open, teacher, home: teacher.url() };
}

test("a coach, a helper and a player follow one camp in three windows", async (t) => {
  const { server, open } = await start(t);
  const [coach, helper, player] = [await open(PHONE), await open(PHONE), await open(PHONE)];
  await setUp(coach, server);
  await newTournament(coach, classOf(7), async () => {
    await coach.getByLabel("Drop-in").check();
    await coach.getByLabel("Number of boards").fill("2");
  });
  await button(coach, "Start play").click();
  await allCalled(coach);
  await sees(coach, "Tom Reed, Isla Grant and Noah Kim are waiting.");
  const publicLink = await share(coach);
  await button(coach, "Make a helper link").click();
  await helper.goto(await coach.locator("#helper-link").getAttribute("href"));
  await link(coach, "Boards").click();
  await player.goto(publicLink);
  await link(player, "Players").click();
  await link(player, "Noah K.").click();
  await sees(player, "3rd in the queue");

  await helper.locator("#boards .board").first().locator("button.white").click();
  await coach.locator(".call", { hasText: "Tom Reed" }).waitFor();
  await sees(player, "1st in the queue");

  // The first tap calls a new game onto that very spot, which the second must not score.
  const second = coach.locator("#boards .board").nth(1).locator("button.black");
  await second.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await second.dblclick({ delay: 120 });
  await sees(player, "Board 2");
  await helper.locator(".call", { hasText: "Noah K." }).waitFor();
  assert.equal(await coach.locator("#recent details").count(), 2);

  await player.goto("about:blank");
  await player.goto(publicLink);
  await player.locator(".seat", { hasText: "Board 2" }).waitFor();
});

test("a change elsewhere arrives without losing the scroll, the focus or typed text", async (t) => {
  const { teacher, home } = await startSwiss(t, 28);
  const other = await teacher.context().newPage();
  await other.goto(`${home}/players`);
  await other.getByLabel("Names").fill("Half a na");
  await other.getByLabel("A half-point bye").check();
  await other.getByLabel("Names").focus();
  await other.evaluate(() => scrollTo(0, 200));

  await tap(teacher.locator("#boards .board").first(), "button.draw");

  await sees(other, "13 of 14 boards still playing");
  assert.equal(await other.locator("#names:focus").inputValue(), "Half a na");
  assert.ok(await other.getByLabel("A half-point bye").isChecked());
  assert.equal(await other.evaluate(() => scrollY), 200);
});

test("pages say when they are out of date, catch up, and never show a lost tap as saved", async (t) => {
  const { server, open, teacher, home } = await startSwiss(t, 4);
  const parent = await open(PHONE);
  await parent.goto(await share(teacher));
  await teacher.goto(home);
  const board = teacher.locator("#boards .board").first();

  await server.stop();
  await board.locator("button.white").click();
  await sees(teacher, "Your last tap did not get through");
  await sees(parent, "This page may be out of date");
  assert.equal(await teacher.locator("[aria-pressed=true], [aria-busy]").count(), 0);

  await server.start();
  await tap(board, "button.white");
  await sees(parent, "1–0");
  for (const page of [teacher, parent]) await page.locator("#connection").waitFor({ state: "hidden" });
});

test("eight windows of one browser all keep up", async (t) => {
  const { teacher, home } = await startSwiss(t, 4);
  const windows = [];
  for (let n = 0; n < 8; n += 1) {
    windows.push(await teacher.context().newPage());
    await windows[n].goto(`${home}/standings`);
  }
  await tap(teacher.locator("#boards .board").first(), "button.white");
  for (const window of windows) await sees(window, "1 of 2 boards still playing");
});

/** The names on the projector's page, having checked that none is cut off or out of sight. */
async function projected(page) {
  const size = page.viewportSize();
  const rows = await page.locator(".slide[data-shown] li").evaluateAll((all) =>
    all.map((row) => {
      const name = row.querySelector("bdi");
      const { right, bottom } = row.getBoundingClientRect();
      return { text: name.innerText, right, bottom, isWhole: name.scrollWidth <= name.clientWidth };
    }),
  );
  for (const row of rows) assert.ok(row.isWhole && row.right <= size.width && row.bottom <= size.height, row.text);
  return rows.map((row) => row.text);
}

test("32 names fit the projector at 1024 × 768, in order, with a countdown and no controls", async (t) => {
  const { teacher, home } = await startSwiss(t, 32);
  await share(teacher);
  await go(teacher, "Big screen");
  await teacher.getByLabel("Countdown, in minutes").fill("20");
  await button(teacher, "Start").click();
  await sees(teacher, "Started the countdown");
  await teacher.setViewportSize({ width: 1024, height: 768 });
  await teacher.goto(`${home}/projector`);

  const names = await projected(teacher);

  assert.equal(names.length, 32);
  assert.deepEqual(names, names.toSorted());
  assert.match(await teacher.locator("#countdown").innerText(), /^(20:00|19:\d\d)$/);
  assert.equal(await teacher.locator("main :is(a, button, input)").count(), 0);
  assert.ok(await teacher.locator("header .qr svg").isVisible());
});

test("36 players' pairings and then standings can all be read without scrolling", async (t) => {
  const { teacher, home } = await startSwiss(t, 36);
  await tap(teacher.locator("#boards .board").first(), "button.white");
  await teacher.setViewportSize({ width: 1280, height: 720 });
  await teacher.clock.install();
  await teacher.goto(`${home}/projector`);

  const seen = new Map();
  for (let turn = 0; turn < 4; turn += 1) {
    const [heading] = await texts(teacher, ".slide[data-shown] h2");
    const kind = heading.includes("pairings") ? "pairings" : "standings";
    assert.equal((await projected(teacher)).length, 18, "the pages are of one length");
    seen.set(kind, [...(seen.get(kind) ?? []), ...(await projected(teacher))]);
    await teacher.clock.runFor(12300);
  }

  assert.deepEqual([...seen].map(([kind, names]) => [kind, new Set(names).size]), [["pairings", 36], ["standings", 36]]);
});

test("a helper's page stays where it is when a result moves a game to the foot of it", async (t) => {
  const { server, open } = await start(t);
  const [coach, helper] = [await open(), await open({ ...PHONE, isMobile: true, hasTouch: true })];
  await setUp(coach, server);
  await newTournament(coach, classOf(40), async () => {
    await coach.getByLabel("Drop-in").check();
    await coach.getByLabel("Number of boards").fill("14");
  });
  await button(coach, "Start play").click();
  await go(coach, "Share");
  await button(coach, "Make a helper link").click();
  await helper.goto(await coach.locator("#helper-link").getAttribute("href"));
  const board = (number) => helper.locator("#boards .board").nth(number - 1);
  await board(2).evaluate((element) => element.scrollIntoView({ block: "center" }));
  const before = await board(3).boundingBox();

  await board(2).locator("button.white").click();

  await helper.locator("#recent").waitFor();
  assert.deepEqual(await board(3).boundingBox(), before);
});

test("a parent finds a name once, and it then stands out on every page", async (t) => {
  const { open, teacher } = await startSwiss(t, 28);
  const parent = await open(PHONE);
  await parent.goto(await share(teacher));
  await link(parent, "Find your name").click();
  await link(parent, "Mia T.").click();
  await parent.locator(".seat", { hasText: "Board 10" }).waitFor();

  for (const tab of ["Standings", "Pairings"]) {
    await link(parent, tab).click();
    await parent.locator("[aria-current]", { hasText: tab }).waitFor();
    assert.match(await parent.locator(".mine").innerText(), /Mia T\./);
  }
  assert.ok(await parent.locator("#find-me").isHidden());
});
