// A tournament in each format, for the tests that look at every page.

import { button, link, newTournament, playRound, sees, share, tap } from "./support.mjs";

/** The `cast` names the tournament, its group and its seven players. */
export function create(page, cast, fill) {
  return newTournament(page, cast.players, async () => {
    await page.getByLabel("Name", { exact: true }).fill(cast.tournament);
    await page.getByLabel("Keep these players as a group").fill(cast.group);
    await fill?.();
  });
}

/** Each starts a tournament of its format from the home page, and plays a little of it. */
export const FORMATS = {
  async Swiss(page, cast) {
    await create(page, cast);
    await page.getByRole("checkbox", { name: cast.players[0] }).uncheck();
    await button(page, "Pair and publish").click();
    await page.getByLabel("More for board 1").click();
    await page.getByRole("button", { name: /^Owed/ }).first().click();
    await sees(page, "Make-up game owed");
    await playRound(page);
  },
  async "Double Swiss"(page, cast) {
    await create(page, cast, async () => {
      await page.getByText("Advanced").click();
      await page.getByLabel("Double Swiss").check();
      await page.getByLabel("Number of rounds").fill("1");
    });
    await button(page, "Pair and publish").click();
    await playRound(page);
    await button(page, "Finish").click();
    await sees(page, "Finished after");
  },
  async "drop-in"(page, cast) {
    await create(page, cast, async () => {
      await page.getByLabel("Drop-in").check();
      await page.getByLabel("Number of boards").fill("2");
    });
    await button(page, "Start play").click();
    await page.locator("#boards button.white").first().click();
    await sees(page, "Recent results");
  },
  async knockout(page, cast) {
    await create(page, cast, () => page.getByRole("radio", { name: /^Knockout/ }).check());
    await button(page, "Draw the bracket").click();
    await page.locator("button.draw").first().click();
    await sees(page, "are level");
  },
  async "all-play-all"(page, cast) {
    await create(page, cast, () => page.getByRole("radio", { name: /^All-play-all/ }).check());
    await button(page, "Draw the schedule").click();
    await tap(page.locator("#boards .board").first(), "button.white");
  },
};

/** Plays a format, gives it an avoid list and both links, and returns where a walk of its pages can start. */
export async function stage(page, format, cast) {
  await FORMATS[format](page, cast);
  const home = new URL(page.url()).pathname;
  await link(page, "Players").click();
  await link(page, "Avoid list").click();
  for (const name of cast.players.slice(0, 2)) await page.getByLabel(name).check();
  await button(page, "Add to the avoid list").click();
  await share(page);
  await button(page, "Make a helper link").click();
  const helper = new URL(await page.locator("#helper-link").getAttribute("href")).pathname;
  // The pages outside a tournament are the same in every format, and so are a few of its own.
  const isCommon = (path) => /\/(export|upload|big-screen|poster|print\/(boards|register))\b/.test(path);
  const isOwn = (path) => format === "Swiss" || ((path.startsWith(home) || path.startsWith("/t/")) && !isCommon(path));
  return { paths: [home, helper], isOwn };
}
