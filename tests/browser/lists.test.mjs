import assert from "node:assert/strict";
import { test } from "node:test";
import { button, classOf, link, sees, setUp, start } from "./support.mjs";

const SCHOOLS = ["St Mary's", "ST MARY’S ", "Oakley", "Dunmore"];
const names = ["Zoë Lefèvre-Adams", ...classOf(23)];
const rows = names.map((name, index) => `${name},${SCHOOLS[index % 4]},${3 + (index % 3)},Girl`);
const sheet = { name: "entries.csv", mimeType: "text/csv", buffer: Buffer.from(["Name,School,Year,Gender", ...rows].join("\n")) };

async function enterSheet(t) {
  const { server, open } = await start(t);
  const page = await open();
  await setUp(page, server);
  await page.goto("/");
  await link(page, "New tournament").click();
  await page.getByLabel("Keep these players as a group").fill("Juniors");
  await page.getByLabel("Or choose a file").setInputFiles(sheet);
  await button(page, "Create tournament").click();
  await sees(page, "3 schools and 3 years");
  await button(page, "Import").click();
  await sees(page, "24 players");
  return page;
}

async function openRoster(t) {
  const page = await enterSheet(t);
  await page.goto(await page.locator("a[href^='/groups/']").first().getAttribute("href"));
  await link(page, "Roster").click();
  return page;
}

test("an entry sheet goes in with four clicks, and the register chooses by school and year", async (t) => {
  const page = await enterSheet(t);
  const count = page.locator(".chooser [role=status]");
  assert.equal(await count.innerText(), "24 of 24 ticked");

  await page.getByLabel("Show one school").selectOption("St Mary's");
  await page.getByLabel("Show one year").selectOption("Year 3");
  await button(page, "Only these").click();

  assert.equal(await count.innerText(), "4 of 24 ticked");
  await sees(page, "4 here, 20 away");
  await button(page, "Pair and publish").click();
  await sees(page, "2 of 2 boards");
});

test("the roster is searched whatever the accents, and Enter makes the change that was typed", async (t) => {
  const page = await openRoster(t);

  await page.getByLabel("Search the list").fill("adams zoe");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator(".roster tbody tr:visible").count(), 1);
  await page.getByRole("button", { name: "All", exact: true }).click();
  await page.getByLabel("Search the list").fill("nobody");
  await sees(page, "1 of 24 ticked, 1 of them not shown");
  await page.getByLabel("Year", { exact: true }).fill("6");
  await page.keyboard.press("Enter");

  await sees(page, "Changed the year of Zoë Lefèvre-Adams");
});

test("a short preview's headline follows its ticks", async (t) => {
  const page = await openRoster(t);
  await page.getByText("Add members, or update").click();
  await page.getByLabel("Names").fill("Name,Year\nIvy Oak,4\nMax Dale,5\nTBC,");
  await button(page, "Add to the roster").click();
  await sees(page, "2 new and 1 row left out");

  await page.getByRole("checkbox", { name: "Ivy Oak" }).uncheck();
  assert.equal(await page.locator("#summary").innerText(), "1 row ticked and 2 left out");
  assert.equal(await page.locator("#found").isVisible(), false);

  await page.getByRole("checkbox", { name: "Ivy Oak" }).check();
  assert.equal(await page.locator("#summary").innerText(), "2 new and 1 row left out");
});

test("a phone sorts the roster by label, and keeps the ticks, the filter and what was typed", async (t) => {
  const page = await openRoster(t);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.getByRole("checkbox", { name: "Zoë" }).check();
  await page.getByLabel("Label, such as").fill("U9");
  await button(page, "Add the label").click();
  await sees(page, "Gave a label");
  await page.getByLabel("Show one school").selectOption("Oakley");
  await button(page, "Only these").click();
  await page.getByLabel("Year", { exact: true }).fill("6");

  await link(page, "Labels").click();
  await page.waitForURL(/sort=labels/);

  await sees(page, "6 of 24 ticked");
  assert.equal(await page.locator(".roster tbody tr:visible").count(), 6);
  assert.equal(await page.getByLabel("Year", { exact: true }).inputValue(), "6");
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
});
