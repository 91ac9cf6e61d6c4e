import assert from "node:assert/strict";
import { test } from "node:test";
import { button, go, link, newTournament, playRound, sees, setUp, standings, start, tap, texts } from "./support.mjs";

const CLUB = ["Ada Reed", "Bo Kim", "Cy Shah", "Di Marsh", "Ed Reed", "Flo Grant", "Gus Price", "Hal Walsh"];

test("three weeks of a club, with siblings, an absentee, a make-up game and a correction", async (t) => {
  const { server, open } = await start(t);
  const page = await open({ viewport: { width: 360, height: 740 } });
  const boardOf = (name, list = "#boards") => page.locator(`${list} .board`, { hasText: name });
  const siblingsAreApart = async () => {
    await page.locator("#boards").waitFor();
    assert.ok(!(await texts(boardOf("Ada Reed"), ".name")).includes("Ed Reed"));
  };
  const points = new Map(CLUB.map((name) => [name, 0]));
  const add = (won) => won.forEach((score, name) => points.set(name, points.get(name) + score));

  await setUp(page, server);
  await newTournament(page, CLUB, () => page.getByLabel("Keep these players as a group").fill("Year 5"));
  const home = page.url();
  await go(page, "Year 5");
  await link(page, "Avoid list").click();
  for (const sibling of ["Ada Reed", "Ed Reed"]) await page.getByLabel(sibling).check();
  // With one draw for colours they become joint leaders, for whom "If possible" gives way.
  await page.getByRole("radio", { name: "Never" }).check();
  await button(page, "Add to the avoid list").click();
  await page.goto(home);

  // Week 1: Bo is away, and owes a game.
  await page.getByRole("checkbox", { name: "Bo Kim" }).uncheck();
  await page.getByLabel("If Bo Kim is away").selectOption("owes");
  await sees(page, "7 here, 1 away.");
  await button(page, "Pair and publish").click();
  await siblingsAreApart();
  const waiting = await page.locator("#without-a-game bdi").innerText();
  const firstWeek = await playRound(page);
  add(firstWeek);

  // Week 2: Bo is back, and plays that game as well as the round.
  await link(page, "Take register").click();
  await page.getByRole("checkbox", { name: "Bo Kim" }).check();
  await sees(page, "are both here, and owe their game from round 1");
  await button(page, "Pair and publish").click();
  await siblingsAreApart();
  add(await playRound(page, () => ".black"));
  await boardOf("Bo Kim", "#make-ups").locator("button.side", { hasText: waiting }).click();
  await page.locator("#make-ups").waitFor({ state: "detached" });
  add(new Map([[waiting, 1]]));

  // Week 3: Hal is away for a half-point bye, and a result from week 1 turns out to be wrong.
  await link(page, "Take register").click();
  await page.getByRole("checkbox", { name: "Hal Walsh" }).uncheck();
  await button(page, "Pair and publish").click();
  await siblingsAreApart();
  const thirdWeek = await texts(page, "#boards .name");
  add(await playRound(page, () => ".draw"));
  add(new Map([["Hal Walsh", 0.5], [await page.locator(".byes bdi").first().innerText(), 1]]));
  await link(page, "1").click();
  await sees(page, "Later pairings stand");
  const [white, black] = await texts(boardOf("Ada Reed"), ".side .name");
  await tap(boardOf("Ada Reed"), "button.black");
  add(new Map([[white, -1], [black, 1]]));

  await link(page, "Round").click();
  await sees(page, "That was the last round");
  assert.deepEqual(await texts(page, "#boards .name"), thirdWeek);
  assert.deepEqual(await standings(page), points);
});
