import assert from "node:assert/strict";
import { test } from "node:test";
import { button, classOf, link, newTournament, printedPages, sees, setUp, share, start, tap, texts } from "./support.mjs";

const SIZES = [7, 30, 120];
/** The pages that each sheet takes, for each size of field. */
const PAGES = {
  "Main sheet": [1, 1, 4],
  "Pairings by name": [1, 1, 4],
  "Result slips": [1, 2, 6],
  "Wall chart": [1, 1, 4],
  "Blank register": [1, 1, 4],
  "Make-up games": [1, 1, 2],
  "Board numbers": [1, 4, 15],
  "QR poster": [1, 1, 1],
  Certificates: [2, 1, 1],
  "Taking part": SIZES,
};

const homeOf = (page) => page.url().match(/\/tournaments\/[^/]+/)[0];

for (const [column, size] of SIZES.entries()) {
  test(`every sheet for ${size} players is A4 and names everyone it should`, async (t) => {
    const { server, open } = await start(t);
    const page = await open();
    await page.addInitScript(() => (window.print = () => {}));
    const names = classOf(size);
    await setUp(page, server);
    await newTournament(page, names);
    await button(page, "Pair and publish").click();
    await page.locator("#boards").waitFor();
    const seated = await texts(page, "#boards .side .name");
    await tap(page.locator("#boards .board").first(), "button.white");
    const home = homeOf(page);
    await page.goto(`${home}/register`);
    await button(page, "Mark the unfinished games as owed").click();
    await page.getByRole("link", { name: "Make-up games" }).first().waitFor();
    await page.goto(home);
    await share(page);
    await link(page, "Print").click();
    const expected = {
      "Result slips": seated,
      "Make-up games": seated.slice(2),
      "Board numbers": [String(Math.floor(size / 2))],
      "QR poster": ["/t/"],
      Certificates: [seated[0], "1st place"],
    };

    for (const [sheet, counts] of Object.entries(PAGES)) {
      await link(page, sheet).click();
      await page.locator("a[aria-current]", { hasText: sheet }).waitFor();
      const pages = await printedPages(t, page);
      const text = pages.join(" ").replace(/\s+/g, " ");
      assert.equal(pages.length, counts[column], sheet);
      for (const words of expected[sheet] ?? names) assert.ok(text.includes(words), `${sheet} has ${words}`);
      assert.ok(!text.includes("Save as PDF"), "the toolbar is not printed");
    }
  });
}

test("a class list is uploaded, and the standings are copied over plain HTTP", async (t) => {
  const { server, open } = await start(t);
  const page = await open();
  await setUp(page, server);
  await newTournament(page, classOf(2));
  const home = homeOf(page);
  await page.goto(`${home}/upload`);
  await page.getByLabel("Choose a file").setInputFiles("tests/fixtures/class_lists/club.xlsx");
  await button(page, "Preview").click();
  await button(page, "Import").click();
  await sees(page, "Zoë Lefèvre");

  await page.goto(`${home}/export`);
  await button(page, "Copy for a newsletter").click();

  await sees(page, "Copied.");
  await page.goto(`${home}/upload`);
  await page.getByLabel("Or paste it").press("ControlOrMeta+V");
  assert.match(await page.getByLabel("Or paste it").inputValue(), /Zoë L\., 0 points/);
});

test("a Double Swiss prints each match once, and fits a phone", async (t) => {
  const { server, open } = await start(t);
  const page = await open({ viewport: { width: 360, height: 800 } });
  await page.addInitScript(() => (window.print = () => {}));
  await setUp(page, server);
  await newTournament(page, classOf(30), async () => {
    await page.getByText("Advanced").first().click();
    await page.getByLabel("Double Swiss").check();
  });
  await button(page, "Pair and publish").click();
  await tap(page.locator("#boards .board").nth(0), "button.white");
  await tap(page.locator("#boards .board").nth(1), "button.draw");
  await sees(page, "wins the match 1½–½");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await link(page, "Print").click();

  for (const sheet of ["Main sheet", "Pairings by name", "Result slips", "Wall chart"]) {
    await link(page, sheet).click();
    await page.locator("a[aria-current]", { hasText: sheet }).waitFor();
    assert.equal((await printedPages(t, page)).length, PAGES[sheet][SIZES.indexOf(30)], sheet);
  }
});
