import assert from "node:assert/strict";
import { test } from "node:test";

import { Inspector, walk } from "./inspect.mjs";
import { button, classOf, go, link, playRound, printedPages, sees, setUp, share, start, tap, texts } from "./support.mjs";

/** Oakfield has two teams and a reserve, and Riverside is a player short. */
const SCHOOLS = { Oakfield: 9, "St Mary’s": 4, Hillside: 5, Greenway: 4, Riverside: 3 };
const PLAYERS = classOf(25);

function entryList() {
  const schools = Object.entries(SCHOOLS).flatMap(([school, size]) => Array(size).fill(school));
  const rows = PLAYERS.map((name, place) => [name, 1600 - 20 * place, schools[place]].join("\t"));
  return ["Name\tRating\tSchool", ...rows].join("\n");
}

test("six teams from a list play a league with a reserve, a short team and a correction", async (t) => {
  const { server, open } = await start(t);
  const page = await open();
  await page.addInitScript(() => (window.print = () => {}));
  await setUp(page, server);
  await link(page, "New tournament").click();
  await page.getByLabel("Players", { exact: true }).fill(entryList());
  await page.getByText("Team formats").click();
  await page.getByLabel("Team league").check();
  await button(page, "Create tournament").click();
  await button(page, "Import").first().click();

  await link(page, "Teams").click();
  const teams = ["Oakfield A", "Oakfield B", "St Mary’s", "Hillside", "Greenway", "Riverside"];
  assert.deepEqual(await texts(page, "#ranking a"), teams);
  await sees(page, "1 player short");

  await link(page, "Hillside").click();
  await page.locator("#ranking li").nth(1).locator(".handle").dragTo(page.locator("#ranking li").first(), { steps: 8 });
  await page.locator("#ranking li").first().getByText(PLAYERS[14]).waitFor();

  await link(page, "Round").click();
  const home = page.url();
  await page.getByRole("checkbox", { name: PLAYERS[5] }).uncheck();
  await button(page, "Pair and publish").click();
  const card = (team) => page.locator(".match-card", { has: link(page, team) });
  await card("Oakfield B").locator(".board").nth(3).getByText(PLAYERS[8]).first().waitFor();
  assert.match(await card("Riverside").locator(".empty-board").innerText(), /No player/);

  await go(page, "Print");
  await page.locator(".print-tools summary").first().click();
  await link(page, "Match cards").click();
  await page.locator(".match-sheet").first().waitFor();
  const sheets = await printedPages(t, page);
  assert.deepEqual(sheets.map((sheet) => sheet.match(/Table \d/g)), [["Table 1", "Table 2"], ["Table 3"]]);
  assert.match(sheets[0], /Captain, Oakfield A\s+Captain, Riverside/);

  await page.goto(home);
  for (let round = 1; round <= 5; round += 1) {
    if (round > 1) {
      await link(page, "Take register").click();
      await button(page, "Pair and publish").click();
    }
    await sees(page, `Round ${round} of 5 · 11 of 11`);
    await playRound(page, () => ".draw");
  }
  const scores = async () => {
    await link(page, "Standings").click();
    await page.locator("#team-standings").waitFor();
    const [names, points] = [await texts(page, "#team-standings bdi"), await texts(page, "#team-standings .points")];
    return Object.fromEntries(names.map((name, row) => [name, Number(points[row])]));
  };
  // Every match is drawn, but for those that Riverside loses on its empty board.
  const level = { ...Object.fromEntries(teams.map((team) => [team, 6])), Riverside: 0 };
  assert.deepEqual(await scores(), level);

  await page.goto(`${home}/rounds/1`);
  await tap(card("Hillside").locator(".board").first(), `button.side:has-text("${PLAYERS[14]}")`);
  await sees(card("Hillside"), "Hillside wins");
  assert.deepEqual(await scores(), { ...level, Hillside: 7, "St Mary’s": 5 });

  const [inspector, publicLink] = [new Inspector(page), new URL(await share(page)).pathname];
  const base = new URL(home).pathname;
  const isOfTeams = (path) => /\/(teams|matches|standings|crosstable|settings|match-cards)\b/.test(path);
  await walk(page, [base, `${base}/crosstable`, publicLink], () => inspector.checkAll(), isOfTeams);
  assert.deepEqual([...new Set(inspector.faults)], []);
});
