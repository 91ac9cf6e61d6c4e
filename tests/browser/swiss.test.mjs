import assert from "node:assert/strict";
import { test } from "node:test";
import { button, classOf, go, link, newTournament, playRound, printedPages, sees, setUp, share, standings, start, tap, texts } from "./support.mjs";

test("a class of 27 goes from the set-up link to the final standings, across a restart", async (t) => {
  const { server, open } = await start(t);
  const page = await open();
  const names = classOf(27);
  await setUp(page, server);
  await newTournament(page, names.map((name, n) => (n < 10 ? `${name} ${60 + n * 7}` : name)));

  const points = new Map(names.map((name) => [name, 0]));
  const meetings = new Set();
  for (let round = 1; round <= 5; round += 1) {
    if (round > 1) await link(page, "Take register").click();
    await button(page, "Pair and publish").click();
    await sees(page, `Round ${round} of 5 · 13 of 13 boards still playing`);
    const seated = await texts(page, "#boards .side .name");
    for (let n = 0; n < 26; n += 2) meetings.add([seated[n], seated[n + 1]].sort().join());
    if (round === 3) {
      await server.stop();
      await server.start();
    }
    const won = await playRound(page, (board) => [".white", ".black", ".white", ".draw"][(board + round) % 4]);
    won.set(await page.locator(".byes bdi").first().innerText(), 1);
    assert.equal(won.size, 27);
    for (const [name, score] of won) points.set(name, points.get(name) + score);
  }
  await button(page, "Finish").click();
  await sees(page, "Finished after 5 rounds");

  assert.equal(meetings.size, 5 * 13, "nobody met twice");
  assert.deepEqual(await standings(page), points);
  await sees(page, "Final standings");
});

test("a round can be played with JavaScript off", async (t) => {
  const { server, open } = await start(t);
  const page = await open({ javaScriptEnabled: false });
  await setUp(page, server);
  await newTournament(page, ["Ash", "Birch", "Cedar", "Elm", "Fir"]);
  await link(page, "Players").click();
  await link(page, "Change the order").click();
  await button(page, "Move Birch up").click();
  await link(page, "Round").click();
  await page.getByRole("checkbox", { name: "Elm" }).uncheck();
  await button(page, "Pair and publish").click();

  await page.getByRole("button", { name: /^Birch/ }).click();
  await page.getByLabel("More for board 2").click();
  await page.getByRole("button", { name: /^Ash is not here/ }).click();

  await sees(page, "all results in");
  const expected = { Birch: 1, Fir: 1, Elm: 0.5, Ash: 0, Cedar: 0 };
  assert.deepEqual(Object.fromEntries(await standings(page)), expected);
});

test("the ranking is changed by dragging and by the keyboard", async (t) => {
  const { server, open } = await start(t);
  const page = await open();
  await setUp(page, server);
  await newTournament(page, ["Ash", "Birch", "Cedar", "Elm"]);
  await link(page, "Players").click();
  await link(page, "Change the order").click();

  const [from, to] = await Promise.all([3, 0].map((row) => page.locator(".handle").nth(row).boundingBox()));
  await page.mouse.move(from.x + 10, from.y + 20);
  await page.mouse.down();
  await page.mouse.move(to.x + 10, to.y + 5, { steps: 20 });
  await page.locator("#ranking > li:first-child", { hasText: "Elm" }).waitFor();
  await page.mouse.up();
  await sees(page, "Moved Elm to number 1");
  await button(page, "Move Ash down").focus();
  for (const place of [3, 4]) {
    await page.keyboard.press("Enter");
    await sees(page, `Moved Ash to number ${place}`);
  }

  await page.reload();
  assert.deepEqual(await texts(page, "#ranking bdi"), ["Elm", "Birch", "Cedar", "Ash"]);
});

test("a tap keeps the scroll position and the focus", async (t) => {
  const { server, open } = await start(t);
  const page = await open({ viewport: { width: 360, height: 700 } });
  await setUp(page, server);
  await newTournament(page, classOf(28));
  await button(page, "Pair and publish").click();
  const board = page.locator("#boards .board").nth(9);
  await board.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const before = await board.boundingBox();

  await tap(board, "button.black");

  assert.deepEqual(await board.boundingBox(), before);
  assert.equal(await board.locator("button.black:focus").count(), 1);
});

for (const [size, pageCount] of [[28, 1], [120, 4]]) {
  test(`the Print button opens the dialog, and ${size} players take ${pageCount} of A4`, async (t) => {
    const { server, open } = await start(t);
    const page = await open();
    await page.addInitScript(() => (window.print = () => (document.title = "Printing")));
    const names = classOf(size);
    await setUp(page, server);
    await newTournament(page, names);
    await button(page, "Pair and publish").click();
    await share(page);

    await go(page, "Print");

    await page.waitForFunction(() => document.title === "Printing");
    const pages = await printedPages(t, page);
    assert.equal(pages.length, pageCount);
    for (const name of names) assert.equal(pages.join("").split(name).length, 3, `${name} is on both tables`);
    for (const sheet of pages) assert.match(sheet, /Board.*White|Rank\s+Name/, "headings repeat");
  });
}

test("unticking a name moves no other to another column, and the next step stays in view", async (t) => {
  const { server, open } = await start(t);
  const page = await open({ viewport: { width: 1024, height: 700 } });
  await setUp(page, server);
  await newTournament(page, classOf(29));
  const columns = () => page.locator(".register li").evaluateAll((all) => all.map((tile) => tile.offsetLeft));
  const before = await columns();

  for (const place of [1, 2, 3]) await page.locator(".register input").nth(place).uncheck();

  assert.deepEqual(await columns(), before);
  await button(page, "Pair and publish").click();
  await playRound(page);
  assert.ok((await page.evaluate(() => scrollY)) > 300);
  assert.ok((await link(page, "Take register").boundingBox()).y >= 0);
});

test("on a phone what decided a place is one tap away, and empty columns are left out", async (t) => {
  const { server, open } = await start(t);
  const page = await open();
  await setUp(page, server);
  await newTournament(page, classOf(8));
  for (const round of [1, 2]) {
    if (round > 1) await link(page, "Take register").click();
    await button(page, "Pair and publish").click();
    await playRound(page, (board) => [".white", ".draw", ".black", ".white"][(board + round) % 4]);
  }
  await standings(page);
  const shown = () => page.locator(".standings").ariaSnapshot();
  assert.match(await shown(), /columnheader "Buchholz"/);
  assert.doesNotMatch(await shown(), /decided on Buchholz|grade/i);

  await page.setViewportSize({ width: 360, height: 740 });

  assert.doesNotMatch(await shown(), /decided|columnheader "Buchholz"/);
  const said = [];
  for (let row = 0; row < 8; row += 1) {
    await page.locator(".standings .who a").nth(row).click();
    await page.locator(".turns").waitFor();
    said.push(...(await texts(page, "#decision")));
    await page.goBack();
  }
  assert.match(said.join(), /decided on Buchholz/);
});
