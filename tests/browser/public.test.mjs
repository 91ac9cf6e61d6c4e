import assert from "node:assert/strict";
import { test } from "node:test";
import { button, classOf, link, newTournament, playRound, setUp, share, start, texts } from "./support.mjs";

const PHONE = { viewport: { width: 360, height: 740 } };

async function shared(t, names) {
  const { server, open } = await start(t);
  const teacher = await open();
  await setUp(teacher, server);
  await newTournament(teacher, names);
  await button(teacher, "Pair and publish").click();
  await teacher.locator("#boards").waitFor();
  const home = teacher.url().match(/\/tournaments\/[^/#]+/)[0];
  return { teacher, home, publicLink: await share(teacher), parent: await open(PHONE) };
}

test("a phone searches for two children, follows both, and keeps up with a switch to short names", async (t) => {
  const { teacher, publicLink, parent } = await shared(t, ["Émile Laurent", "Łukasz Nowak", ...classOf(10)]);
  await teacher.getByRole("button", { name: /^Full/ }).click();
  await teacher.locator("[aria-pressed=true]", { hasText: "Full" }).waitFor();
  const follows = (name) => parent.locator("#following .child", { hasText: name }).waitFor();
  const search = async (words) => {
    await parent.getByLabel("Search for a name").pressSequentially(words);
    return texts(parent, ".name-grid li:visible");
  };
  await parent.goto(`${publicLink}/players`);
  await parent.locator(".scripted").waitFor();

  assert.deepEqual(await search("emi"), ["Émile Laurent"]);
  await link(parent, "Émile Laurent").click();
  await follows("Émile Laurent");
  await link(parent, "Follow someone else").click();
  await parent.locator(".name-grid .mine").waitFor();
  assert.deepEqual(await search("lukasz nowak"), ["Łukasz Nowak"]);
  await teacher.getByRole("button", { name: /^Short/ }).click();
  await follows("Émile L.");
  assert.deepEqual(await texts(parent, ".name-grid li:visible"), ["Łukasz N."]);
  await link(parent, "Łukasz N.").click();
  await follows("Łukasz N.");
  await follows("Émile L.");

  assert.match((await texts(parent, "#following small")).join(), /^Board 1 · \w+,Board 2 · \w+$/);
  assert.doesNotMatch(await parent.evaluate(() => JSON.stringify(localStorage)), /Laurent|Nowak/);
  await button(parent, "Stop following").click();
  assert.deepEqual(await texts(parent, "#following bdi"), ["Émile L."]);
});

test("a name that release 0.1.0 remembered is still followed, as it is written today", async (t) => {
  const { publicLink, parent } = await shared(t, classOf(2));
  await parent.goto(`${publicLink}/players`);
  const path = await link(parent, "Finn D.").getAttribute("href");
  await parent.evaluate(([home, kept]) => localStorage.setItem(home, JSON.stringify(kept)), [new URL(publicLink).pathname, { path, name: "Finn Doyle" }]);

  await parent.goto(publicLink);

  await parent.locator("#following [aria-current]", { hasText: "Finn D." }).waitFor();
  assert.doesNotMatch(await parent.evaluate(() => JSON.stringify(localStorage)), /Doyle/);
});

test("a clicker uncovers the podium, and every name on it is within the screen", async (t) => {
  const { teacher, home } = await shared(t, classOf(4));
  await teacher.goto(home);
  await playRound(teacher, (board) => [".white", ".draw"][board]);
  await teacher.setViewportSize({ width: 1024, height: 768 });
  await teacher.goto(`${home}/projector?reveal=0`);

  for (const names of [2, 3]) {
    await Promise.all([teacher.waitForEvent("load"), teacher.keyboard.press("PageDown")]);
    assert.equal(await teacher.locator(".winners bdi").count(), names);
  }

  assert.ok(await teacher.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
});
