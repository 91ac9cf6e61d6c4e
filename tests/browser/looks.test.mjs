import assert from "node:assert/strict";
import { test } from "node:test";
import { create, FORMATS, stage } from "./formats.mjs";
import { Inspector, walk } from "./inspect.mjs";
import { button, demoPaths, go, link, playRound, sees, setUp, share, signInToDemo, start } from "./support.mjs";

/** As long as a name can be, in the widest letter, with nowhere to break. */
const long = (start) => start.padEnd(100, "W");
const NAMES = [..."ABCDEFG"].map(long);
const CAST = { tournament: long("T"), group: long("G"), players: NAMES };

async function begin(t, options) {
  const { server, open } = await start(t, options);
  const page = await open();
  await page.addInitScript(() => (window.print = () => {}));
  return { server, page, inspector: new Inspector(page) };
}

test("each kind of page that the demo links to passes axe, fits a phone with no word broken, and keeps to one word and look", async (t) => {
  const { server, page, inspector } = await begin(t, { demo: true });
  await page.goto("/login");
  await inspector.checkAll();
  await signInToDemo(page, server);

  const pages = await walk(page, demoPaths(server), async () => {
    await inspector.checkAll();
    await inspector.checkWordsAreWhole();
  });

  assert.ok(pages > 60, `only ${pages} pages were found`);
  assert.equal(inspector.looks.size, 7, "every kind of control was seen");
  assert.deepEqual([...new Set(inspector.faults)], []);
});

test("so do the pages that only a button leads to, with 100-character names", async (t) => {
  const { server, page, inspector } = await begin(t);
  const check = async (words) => {
    await sees(page, words);
    await inspector.checkAll();
  };
  const upload = async (label, buffer, press) => {
    await page.getByLabel(label).setInputFiles(buffer);
    await button(page, press).click();
  };
  const download = async (control) => {
    const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
    return file.path();
  };

  await page.goto(server.banner.match(/\/setup\?\S+/)[0]);
  await check("Welcome to Nextboard");
  await setUp(page, server);
  await check("Ready for round 1?");
  await link(page, "New tournament").click();
  await page.getByLabel("Players", { exact: true }).fill(["Class list:", ...NAMES, NAMES[0]].join("\n"));
  await page.getByLabel("Number of rounds").fill("many");
  await button(page, "Create tournament").click();
  await check("Type a whole number");
  await page.getByLabel("Number of rounds").fill("3");
  await button(page, "Create tournament").click();
  await button(page, "Import").waitFor();
  await inspector.checkAll();

  await page.goto("/");
  await create(page, CAST, () => page.getByLabel("Number of rounds").fill("7"));
  const home = page.url();
  await page.getByRole("checkbox", { name: NAMES[0] }).uncheck();
  await check("may run out of pairings");
  await button(page, "Make a draft to check first").click();
  await check("Draft of round 1");
  await button(page, "Pair by hand").click();
  await check("Pair them");
  await button(page, "Pair again").click();
  await page.locator("#unseated").waitFor({ state: "detached" });
  await button(page, "Publish").click();
  await sees(page, "3 of 3 boards");
  await link(page, "Take register").click();
  await check("still without a result");
  await go(page, "Settings");
  await button(page, "Finish the tournament").click();
  await check("no result yet");

  await page.goto(`${home}/share`);
  await check("This tournament is private");
  await button(page, "Make a helper link").click();
  await check("Let your helper scan this");
  await page.locator("#helper-link").click();
  await check("You are helping with");

  await page.goto(`${home}/upload`);
  await page.getByLabel("Or paste it").fill(`Name,Grade\n${long("H")},120\n${NAMES[0]},90`);
  await button(page, "Preview").click();
  await button(page, "Import").waitFor();
  await inspector.checkAll();
  await page.goto(`${home}/export/trf`);
  const report = await download(button(page, "Download TRF-2026"));
  await page.goto("/files");
  await upload("Backup file", await download(link(page, "Download a backup")), "Preview");
  await check("Restore this backup?");
  await page.goto("/files");
  await upload("Tournament report file", report, "Import");
  await check("Imported");

  await page.goto(`${home}/settings`);
  await button(page, "Delete this tournament").click();
  await page.goto("/bin");
  await check(long("T"));
  await page.goto(home);
  await inspector.checkAll();

  assert.deepEqual([...new Set(inspector.faults)], []);
});

test("and so do the stages of a timetable, a playoff, a camp and an erasure that the demo does not show", async (t) => {
  const { server, page, inspector } = await begin(t);
  const check = async (words) => {
    await sees(page, words);
    await inspector.checkAll();
  };
  await setUp(page, server);

  await page.goto("/tournaments/new?rounds=1&boards=2&start=10:00&round-minutes=20&break-minutes=5");
  await button(page, "Create tournament").click();
  await check("Who is playing?");
  const home = page.url();
  await link(page, "Add players").click();
  await page.getByLabel("Names").fill(NAMES.join("\n"));
  await button(page, "Add").click();
  await link(page, "Round").click();
  await button(page, "Pair and publish").click();
  await playRound(page);
  await check("That was the last round");
  await button(page, "Finish").click();
  await link(page, "Play a playoff").waitFor();
  await page.goto(`${await share(page)}/timetable`);
  await check("sitting 1 of 2");
  await page.goto(`${home}/playoff?size=2`);
  await check("Tick who goes through");

  await page.goto("/");
  await FORMATS.knockout(page, CAST);
  await check("are level");

  await page.goto("/");
  await create(page, CAST, async () => {
    await page.getByLabel("Drop-in").check();
    await page.getByLabel("Number of boards").fill("3");
  });
  await check("Register for day 1");
  await button(page, "Start play").click();
  await check("+2 more");
  await go(page, "Share");
  await button(page, "Make a helper link").click();
  await page.locator("#helper-link").click();
  await page.locator("#boards button.white").first().click();
  await check("Recent results");

  await page.goto("/");
  await page.getByRole("link", { name: "Export or erase" }).click();
  await page.getByLabel("Name").fill("AWW");
  await button(page, "Find").click();
  await check("Download what is held");
  await page.getByRole("checkbox").first().check();
  await button(page, "Erase…").click();
  await check("Erase for good?");
  await button(page, "Erase for good").click();
  await page.getByRole("heading", { name: "Erased", exact: true }).waitFor();
  await inspector.checkAll();

  assert.deepEqual([...new Set(inspector.faults)], []);
});

for (const format of Object.keys(FORMATS)) {
  test(`${format}: no page scrolls sideways at 360 px with 100-character names`, async (t) => {
    const { server, page, inspector } = await begin(t);
    await setUp(page, server);
    const { paths, isOwn } = await stage(page, format, CAST);

    const pages = await walk(page, paths, () => inspector.checkWidth(), isOwn);

    assert.ok(pages > 25, `only ${pages} pages were found`);
    assert.deepEqual(inspector.faults, []);
  });
}
