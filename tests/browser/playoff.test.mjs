import assert from "node:assert/strict";
import { test } from "node:test";
import { button, classOf, link, playRound, sees, setUp, share, start, texts } from "./support.mjs";

test("a plan becomes a Swiss with a public timetable, and then a playoff with a winner", async (t) => {
  const { server, open } = await start(t);
  const page = await open();
  await setUp(page, server);
  await link(page, "Plan a tournament").click();
  await page.getByLabel("Players", { exact: true }).fill("8");
  await page.getByLabel("Boards, if limited").fill("2");
  await page.getByLabel("Minutes a round").fill("20");
  await page.getByLabel("Minutes between").fill("5");
  await page.getByLabel("Start at").fill("10:00");
  await page.locator("a[href*='format=swiss&rounds=3&boards=2&start=10:00&round-minutes=20&break-minutes=5']").click();
  await page.getByLabel("Players", { exact: true }).fill(classOf(8).join("\n"));
  await button(page, "Create tournament").click();

  for (let round = 1; round <= 3; round += 1) {
    if (round > 1) await link(page, "Take register").click();
    await button(page, "Pair and publish").click();
    await sees(page, `Round ${round} of 3 · 4 of 4`);
    if (round === 2) {
      const places = (await texts(page, ".board-number")).map((text) => text.split(/\s+/).slice(1).join(" at "));
      assert.deepEqual(places, ["1 at 10:50", "2 at 10:50", "1 at 11:15", "2 at 11:15"]);
    }
    await playRound(page);
  }
  await button(page, "Finish").click();
  const leader = await page.locator(".place-1 bdi").innerText();
  const [home, parent] = [page.url(), await open()];
  await parent.goto(await share(page));
  await link(parent, "Timetable").click();
  await sees(parent, "12:25 Finish");

  await page.goto(home);
  await link(page, "Play a playoff").click();
  await sees(page, "A playoff for the best");
  const placesLeft = 4 - (await page.locator("#through-already li").count());
  for (let n = 0; n < placesLeft; n += 1) await page.getByRole("checkbox").nth(n).check();
  await button(page, "Start the playoff").click();
  for (const round of [1, 1, 2]) {
    const game = page.locator(`#to-play-${round} .board`).first();
    // A tap on the final just as it appears would be questioned.
    if (round === 2) await page.reload();
    const id = await game.getAttribute("id");
    const leaders = game.locator("button.side", { hasText: leader });
    await page.mouse.click(1, 1);
    await ((await leaders.count()) ? leaders : game.locator("button.white")).click();
    await page.locator(`#${id}`).waitFor({ state: "detached" });
  }
  await button(page, "Finish").click();

  assert.equal(await page.locator(".place-1 bdi").innerText(), leader);
});
