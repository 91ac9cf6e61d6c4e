import assert from "node:assert/strict";
import { test } from "node:test";
import { button, classOf, countClicks, link, newTournament, playRound, sees, setUp, start } from "./support.mjs";

const asExported = (names) =>
  ["Class list: 5B", "", "Surname\tForename", ...names.map((name) => name.split(" ").reverse().join("\t")), "Total: 29"];

for (const [kind, lines, expected] of [["plain", classOf(29), 3], ["messy", asExported(classOf(29)), 4]]) {
  test(`a ${kind} class list is round 1 in ${expected} clicks and one paste`, async (t) => {
    const { server, open } = await start(t);
    const page = await open();
    await setUp(page, server);
    const clicks = await countClicks(page);

    await link(page, "New tournament").click();
    await page.locator("textarea:focus").waitFor();
    await page.keyboard.insertText(lines.join("\n"));
    await button(page, "Create tournament").click();
    if (kind === "messy") await button(page, "Import").click();
    await button(page, "Pair and publish").click();

    await sees(page, "Round 1 of 5 · 14 of 14 boards still playing");
    assert.equal(await clicks(), expected);
  });
}

test("an ordinary week takes 2 clicks from the home page, and one for each result", async (t) => {
  const { server, open } = await start(t);
  const page = await open({ viewport: { width: 1280, height: 1400 } });
  await setUp(page, server);
  await newTournament(page, classOf(28));
  await button(page, "Pair and publish").click();
  await playRound(page);
  const clicks = await countClicks(page);

  await page.getByRole("link", { name: "Take register" }).click();
  await button(page, "Pair and publish").click();
  await sees(page, "Round 2 of 5 · 14 of 14");
  for (const winner of await page.locator("#boards button.white").all()) await winner.click();

  await sees(page, "Round 2 of 5 · all results in");
  assert.equal(await clicks(), 2 + 14);
});

test("a plain Swiss is set up, played and finished without showing an advanced setting", async (t) => {
  const ADVANCED = /Dutch|Burstein|Baku|Double|accelerat|FIDE|ECF|TRF|Buchholz|Scoring|Patience|sitting|lots/i;
  const { server, open } = await start(t);
  const page = await open();
  const isPlain = async () => assert.doesNotMatch(await page.locator("main").innerText(), ADVANCED);
  await setUp(page, server);
  await newTournament(page, classOf(4), isPlain);

  for (let round = 1; round <= 3; round += 1) {
    if (round > 1) await link(page, "Take register").click();
    await sees(page, `Register for round ${round}`);
    await isPlain();
    await button(page, "Pair and publish").click();
    await playRound(page, () => (round === 2 ? ".black" : ".white"));
    await isPlain();
  }
  await button(page, "Finish").click();
  await link(page, "Certificates").waitFor();
  await isPlain();
});
