import assert from "node:assert/strict";
import { test } from "node:test";
import { button, classOf, go, newTournament, playRound, setUp, start } from "./support.mjs";

const PHONE = { viewport: { width: 360, height: 640 } };

/** The first board starts in the top 30%, and three can be scored with nothing over their buttons. */
async function assertBoardsComeFirst(page) {
  await page.locator("#boards").waitFor();
  await page.reload();
  const { top, clear } = await page.evaluate(async () => {
    await document.fonts.ready;
    scrollTo(0, 0);
    const boards = [...document.querySelectorAll("#boards .board")];
    const isClear = (control) => {
      const { left, width, top, bottom } = control.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) => control.contains(document.elementFromPoint(left + width / 2, y)));
    };
    const clear = boards.filter((board) => [...board.querySelectorAll("form > button")].every(isClear));
    return { top: boards[0].getBoundingClientRect().top, clear: clear.length };
  });
  assert.ok(top <= 0.3 * PHONE.viewport.height, `the first board starts at ${top} px`);
  assert.ok(clear >= 3, `only ${clear} boards can be scored`);
}

async function begin(t, players, fill = async () => {}) {
  const { server, open } = await start(t);
  const page = await open(PHONE);
  await setUp(page, server);
  await newTournament(page, classOf(players), async () => {
    await page.getByLabel("Name", { exact: true }).fill("Oakfield Primary Autumn Championship");
    await page.getByLabel("Keep these players as a group").fill("Oakfield Chess Club");
    await fill(page);
  });
  return page;
}

test("a phone shows a Swiss round's boards first, with a make-up game owed too", async (t) => {
  const page = await begin(t, 28);
  await button(page, "Pair and publish").click();
  await assertBoardsComeFirst(page);

  await page.getByLabel("More for board 1", { exact: true }).click();
  await page.getByRole("button", { name: /^Owed/ }).first().click();
  await page.getByText("Make-up game owed").waitFor();
  await playRound(page);
  await go(page, "Take register");
  await button(page, "Pair and publish").click();

  await assertBoardsComeFirst(page);
  assert.equal(await button(page, "Finish").count(), 0);
});

test("and drop-in boards first with nine calls unread, each game once", async (t) => {
  const page = await begin(t, 24, async (page) => {
    await page.getByRole("button", { name: "A camp" }).click();
    await page.getByLabel("Number of boards").fill("9");
  });
  await button(page, "Start play").click();

  await assertBoardsComeFirst(page);
  assert.equal(await page.locator("#boards .call").count(), 9);
  assert.match(await page.locator("#calls > p").innerText(), /^Board 1: .* \+8\smore$/);
});
