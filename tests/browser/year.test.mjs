import assert from "node:assert/strict";
import { test } from "node:test";
import { Inspector } from "./inspect.mjs";
import { button, classOf, link, newTournament, PASSWORD, playRound, printedPages, sees, setUp, start, startOn, tap, texts } from "./support.mjs";

const CLASS = classOf(6);
const YEARS = [4, 4, 5, 5, 6, 6];
const TERMS = [
  { name: "Autumn", first: "2026-09-01", last: "2026-12-18", weeks: ["2026-09-21", "2026-09-28"] },
  { name: "Spring", first: "2027-01-04", last: "2027-03-26", weeks: ["2027-01-11", "2027-01-18"] },
  { name: "Summer", first: "2027-04-12", last: "2027-07-21", weeks: ["2027-04-19", "2027-04-26"] },
];
const LONGEST_COMMENT = "Works hard, and always shakes hands. ".repeat(17).slice(0, 599) + "!";

test("three terms, a late correction, reports for the class and a new school year", async (t) => {
  const { server, open, setClock } = await startOn(t, "2026-09-01");
  const page = await open();
  const arriveOn = async (day, address) => {
    setClock(day);
    await page.context().clearCookies();
    await page.goto(address);
    await page.getByLabel("Username").fill("maria");
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Sign in").click();
    await page.locator(".tabs").first().waitFor();
  };
  const read = async (address, selector) => {
    await page.goto(address);
    return texts(page, selector);
  };

  await setUp(page, server);
  await page.goto("/groups/new");
  await page.locator("[name=name]").fill("Oakfield");
  await page.locator("[name=names]").fill(CLASS.join("\n"));
  await button(page, "Create group").click();
  await page.locator(".tabs").waitFor();
  const group = page.url().match(/\/groups\/[^/?]+/)[0];
  for (const [index, name] of CLASS.entries()) {
    await page.goto(`${group}/roster`);
    await link(page, name).click();
    await page.getByText("School, year and labels").click();
    await page.locator("[name=year]").fill(String(YEARS[index]));
    await button(page, "Save").click();
    await page.waitForURL("**/roster");
  }

  for (const term of TERMS) {
    await arriveOn(term.first, `${group}/seasons`);
    await page.getByLabel("Name of the season").fill(term.name);
    await page.getByLabel("First day").fill(term.first);
    await page.getByLabel("Last day").fill(term.last);
    await button(page, "Save the season").click();
    await page.waitForURL("**/season?*");
    term.table = page.url();
    await link(page, "New tournament").click();
    await page.locator("[name=name]").fill(`${term.name} Swiss`);
    await page.getByLabel("Number of rounds").fill("2");
    await button(page, "Create tournament").click();
    await page.waitForURL(/tournaments\/[0-9a-f-]{36}/);
    term.tournament = page.url().match(/\/tournaments\/[^/?]+/)[0];
    for (const week of term.weeks) {
      await arriveOn(week, `${term.tournament}/register`);
      await button(page, "Pair and publish").click();
      await playRound(page);
    }
    await page.getByRole("button", { name: /^Finish/ }).click();
    await page.locator(".podium").waitFor();
  }

  // In July, a result from September turns out to be wrong.
  await arriveOn("2027-07-12", `${group}/ratings`);
  const ratingOf = async (name) =>
    Number(await page.locator("#ratings tr", { hasText: name }).locator(".points").innerText());
  await page.goto(`${TERMS[0].tournament}/rounds/1`);
  const board = page.locator("#boards .board").first();
  const [white, black] = await texts(board, ".side .name");
  const both = async () => {
    await page.goto(`${group}/ratings`);
    return [await ratingOf(white), await ratingOf(black)];
  };
  const before = await both();
  await page.goto(`${TERMS[0].tournament}/rounds/1`);
  await tap(board, "button.black");
  const after = await both();
  assert.ok(after[0] < before[0] && after[1] > before[1], `${before} became ${after}`);
  await link(page, black).click();
  const firstGame = page.locator(".own-game").last();
  assert.match(await firstGame.innerText(), /Won against[^]*21 Sep 2026[^]*\+135/);
  await firstGame.locator("summary").click();
  await firstGame.getByText("was expected to score 50%").waitFor();

  await page.goto(`${group}/reports`);
  await page.getByLabel(black).fill(LONGEST_COMMENT);
  await button(page, "Print 6 reports").click();
  await page.locator(".report").first().waitFor();
  const overflows = await page.locator(".report").evaluateAll((all) => all.filter((it) => it.scrollHeight > it.clientHeight + 1).length);
  assert.equal(overflows, 0);
  const reports = await printedPages(t, page);
  assert.deepEqual(reports.map((text) => CLASS.filter((name) => text.includes(name))), CLASS.toSorted().map((name) => [name]));
  assert.ok(reports.every((text) => text.includes("Summer") && text.includes("To be proud of")));
  assert.match(reports.find((text) => text.includes(black)), /always shakes hands/);

  await arriveOn("2027-09-02", `${group}/season`);
  const lastYear = async () => {
    const seen = [];
    for (const { table, tournament } of TERMS) {
      seen.push(await read(table, ".season tbody tr"), await read(`${table}&year=Year+6`, ".season tbody tr"));
      for (const award of ["places", "labels"]) seen.push(await read(`${tournament}/print/certificates?for=${award}`, ".certificate"));
    }
    return seen;
  };
  const kept = await lastYear();
  assert.deepEqual(kept.slice(0, 2).map((rows) => rows.length), [6, 2]);
  await page.goto(`${group}/season`);
  await link(page, "Start a new school year").click();
  await page.getByLabel("This year’s list").fill([...CLASS.slice(0, 4), "Nia Campbell"].join("\n"));
  await button(page, "Preview").click();
  await sees(page, "Leaving: 2");
  await button(page, "Start the new year").click();
  await sees(page, "5 members");

  await link(page, CLASS[2]).click();
  assert.equal(await page.getByLabel("Year", { exact: true }).inputValue(), "Year 6");
  assert.deepEqual(await lastYear(), kept);
  await page.goto(group);
  await button(page, "Undo").click();
  await sees(page, "6 members");
});

test("the year's pages pass axe and fit a phone, with 100-character names", async (t) => {
  const long = (start) => start.padEnd(100, "W");
  const names = [..."ABCD"].map(long);
  const { server, open } = await start(t);
  const page = await open();
  const inspector = new Inspector(page);
  const check = async (words) => {
    await sees(page, words);
    await inspector.checkAll();
  };
  await setUp(page, server);
  await newTournament(page, names, async () => {
    await page.locator("[name=name]").fill(long("T"));
    await page.getByLabel("Keep these players as a group").fill(long("G"));
    await page.getByLabel("Number of rounds").fill("1");
  });
  await button(page, "Pair and publish").click();
  await playRound(page);
  await page.getByRole("button", { name: /^Finish/ }).click();
  await page.locator(".podium").waitFor();
  const group = (await page.locator("a[href^='/groups/']").first().getAttribute("href")).match(/\/groups\/[^/?]+/)[0];

  await page.goto(`${group}/seasons`);
  await page.getByLabel("Name of the season").fill(long("S"));
  await button(page, "Save the season").click();
  await check("Change this season");
  await page.goto(`${group}/friendlies`);
  await button(page, names[0]).click();
  await check("Who played");
  await button(page, names[1]).click();
  await check("Who won?");
  await button(page, "Draw").click();
  await page.locator("#latest a").click();
  await check("Correct a friendly game");
  await page.goto(`${group}/ratings`);
  await check("Most improved");
  await link(page, names[0]).click();
  await check("Record against each opponent");
  await page.goto(`${group}/attendance`);
  await check("It comes from the registers");
  await page.goto(`${group}/reports`);
  await check("It saves your comments first");
  await page.goto(`${group}/new-year`);
  await button(page, "Preview").click();
  await check("What will happen");
  await page.goto(`${group}/link`);
  await button(page, "Make the group’s link").click();
  await check("Print a QR poster");
  await page.goto((await page.locator("#public-link").getAttribute("href")).match(/\/g\/.*/)[0]);
  await check("Past winners");

  assert.deepEqual([...new Set(inspector.faults)], []);
});
