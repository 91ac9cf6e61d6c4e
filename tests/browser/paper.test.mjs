import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { button, classOf, go, link, newTournament, printedPages, sees, setUp, share, start, tap, texts } from "./support.mjs";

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
  Certificates: [1, 1, 1],
  "Taking part": SIZES,
};

const WHOLE_SHEETS = ["Result slips", "Board numbers", "QR poster", "Certificates", "Taking part"];

/** Opens whichever of the toolbar's menus holds the choice, and takes it. */
async function choose(page, words) {
  await page.locator(".print-tools .menu", { hasText: words }).locator("summary").click();
  await Promise.all([page.waitForEvent("load"), link(page, words).click()]);
  await page.locator(".print-tools summary", { hasText: words }).first().waitFor();
}

/** As Safari before 18.2 prints: with no @page rules, inside wide margins of its own. */
async function pagesWithoutPageRules(page) {
  await page.evaluate(() => {
    for (const sheet of document.styleSheets) {
      for (const [index, rule] of [...[...sheet.cssRules].entries()].reverse()) if (rule instanceof CSSPageRule) sheet.deleteRule(index);
    }
  });
  const input = await page.pdf({ format: "A4", margin: { top: "25mm", bottom: "25mm", left: "19mm", right: "19mm" } });
  return Number(execFileSync("pdfinfo", ["-"], { input }).toString().match(/Pages:\s+(\d+)/)[1]);
}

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
    await go(page, "Print");
    const expected = {
      "Result slips": seated,
      "Make-up games": seated.slice(2),
      "Board numbers": [String(Math.floor(size / 2))],
      "QR poster": ["/t/"],
      Certificates: [seated[0], "1st place"],
    };

    for (const [sheet, counts] of Object.entries(PAGES)) {
      await choose(page, sheet);
      const pages = await printedPages(t, page);
      const text = pages.join(" ").replace(/\s+/g, " ");
      assert.equal(pages.length, counts[column], sheet);
      for (const words of expected[sheet] ?? names) assert.ok(text.includes(words), `${sheet} has ${words}`);
      assert.ok(!text.includes("Save as PDF"), "the toolbar is not printed");
      if (size === 7 && WHOLE_SHEETS.includes(sheet)) assert.equal(await pagesWithoutPageRules(page), counts[column], sheet);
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
  await go(page, "Print");

  for (const sheet of ["Main sheet", "Pairings by name", "Result slips", "Wall chart"]) {
    await choose(page, sheet);
    assert.equal((await printedPages(t, page)).length, PAGES[sheet][SIZES.indexOf(30)], sheet);
  }
});

const LONG_NAMES = ["Maximilian Featherstonehaugh", "Oluwadamilola Adeyemi-Williams", "Anastasia Konstantinopoulos"];

for (const [size, format] of [[12, /^Knockout/], [28, /^Double elimination/], [75, /^Knockout/]]) {
  test(`a bracket of ${size} prints with no blank page, cut box, broken name or text under 8 pt`, async (t) => {
    const { server, open } = await start(t);
    const page = await open();
    const names = [...LONG_NAMES, ...classOf(size - LONG_NAMES.length)];
    await setUp(page, server);
    await newTournament(page, names, async () => {
      await page.getByText("Longer formats").click();
      await page.getByRole("radio", { name: format }).check();
    });
    await button(page, "Draw the bracket").click();
    await page.locator(".match").first().waitFor();
    const narrowest = () => page.locator(".match").evaluateAll((all) => Math.min(...all.map((box) => box.offsetWidth)));
    assert.ok((await narrowest()) > 200, "a box on a laptop has room for a name");
    await page.goto(`${homeOf(page)}/print?names=full`);
    const parts = await page.locator(".paper-bracket").evaluateAll((all) =>
      all.map((part) => ({ title: part.querySelector("h2").textContent, boxes: part.querySelectorAll(".match").length })),
    );
    const smallest = await page.locator(".paper *:not(svg *)").evaluateAll((all) =>
      Math.min(...all.filter((each) => each.textContent.trim()).map((each) => parseFloat(getComputedStyle(each).fontSize))),
    );

    const pages = await printedPages(t, page);

    assert.ok(smallest * 0.75 > 7.99, `${smallest * 0.75} pt`);
    assert.ok(pages.every((text) => text.trim()), "no page is blank");
    // A part that ran over a page would leave boxes on a page that lacks its title.
    const titlesOn = (text) => text.split("\n").map((line) => line.trim());
    for (const text of pages) {
      const whole = parts.filter(({ title }) => titlesOn(text).includes(title));
      assert.equal(text.match(/Game\s+\d+\s+·/g)?.length ?? 0, whole.reduce((sum, { boxes }) => sum + boxes, 0));
    }
    const brackets = pages.join("").slice(pages.join("").indexOf(parts[0].title));
    for (const word of names.flatMap((name) => name.split(/[ -]/))) assert.ok(brackets.includes(word), word);
  });
}

test("eight tie-breaks leave each name on one line, on a laptop and on paper", async (t) => {
  const { server, open } = await start(t);
  const page = await open();
  await setUp(page, server);
  await newTournament(page, classOf(8).map((name, index) => `${name} ${100 + index}`));
  await button(page, "Pair and publish").click();
  await page.locator("#boards").waitFor();
  const home = homeOf(page);
  await page.goto(`${home}/settings`);
  await page.evaluate(async (codes) => {
    const form = document.querySelector("[name=tie-break]").form;
    const body = new URLSearchParams([...new FormData(form)].filter(([name]) => name !== "tie-break"));
    for (const code of codes) body.append("tie-break", code);
    await fetch(form.getAttribute("action"), { method: "POST", body });
  }, ["BH", "BH/C1", "SB", "PS", "BPG", "WIN", "ARO", "WON"]);

  for (const path of ["standings", "print?names=full"]) {
    await page.goto(`${home}/${path}`);
    await sees(page, "SB is Sonneborn-Berger");
    const lines = await page.locator(".standings bdi").evaluateAll((all) => all.map((name) => name.getClientRects().length));
    assert.deepEqual(lines, Array(8).fill(1), path);
    assert.ok(await page.locator(".standings").evaluate((table) => table.offsetWidth <= table.parentElement.offsetWidth), path);
  }
});
