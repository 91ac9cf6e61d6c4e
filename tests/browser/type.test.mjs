import assert from "node:assert/strict";
import { test } from "node:test";
import { FORMATS, stage } from "./formats.mjs";
import { Inspector, walk } from "./inspect.mjs";
import { button, newTournament, sees, setUp, share, signInToDemo, start } from "./support.mjs";

const CAST = {
  tournament: "Northamptonshire Primary Championship",
  group: "Wolverhampton Wednesday Club",
  players: [
    "Oluwadamilola Adebayo-Williams",
    "Maximilian Wolstenholme",
    "Aleksandra Wiśniewska",
    "Muhammad Abdurrahman",
    "Siobhán O’Shaughnessy",
    "Venkatesh Subramanian",
    "Konstantinos Papadopoulos",
  ],
};

async function begin(t, options) {
  const { server, open } = await start(t, options);
  const page = await open();
  await page.addInitScript(() => (window.print = () => {}));
  return { server, open, page, inspector: new Inspector(page) };
}

for (const format of Object.keys(FORMATS)) {
  test(`${format}: no word that would fit a line is broken, with 200% text too`, async (t) => {
    const { server, page, inspector } = await begin(t);
    await setUp(page, server);
    const { paths, isOwn } = await stage(page, format, CAST);

    const pages = await walk(page, paths, () => inspector.checkWordsAreWhole(), isOwn);

    assert.ok(pages > 25, `only ${pages} pages were found`);
    assert.deepEqual(inspector.faults, []);
  });
}

test("a word that is squeezed would be noticed", async (t) => {
  const { server, page, inspector } = await begin(t);
  await setUp(page, server);
  await sees(page, "Ready for round 1?");

  await page.locator("h1").evaluate((heading) => (heading.style.width = "60px"));
  await inspector.checkWordsAreWhole();
  assert.match(inspector.faults.join(), /breaks “\w+”/);
});

test("a first public visit shows its text before the font comes, and moves under 100 kB with it", async (t) => {
  const { server, open, page } = await begin(t);
  await setUp(page, server);
  await newTournament(page, ["Łukasz Wiśniewski", "Ștefan Popescu", ...CAST.players]);
  await button(page, "Pair and publish").click();
  const publicLink = await share(page);
  const parent = await open();
  const requests = [];
  parent.on("request", (request) => requests.push(request));
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await parent.route(/\.woff2/, (route) => released.then(() => route.fallback()));

  await parent.goto(publicLink, { waitUntil: "domcontentloaded" });
  await sees(parent, "Łukasz W.");
  const faces = () => parent.evaluate(() => [...document.fonts].map(({ status, display }) => `${status} ${display}`));
  assert.deepEqual(await faces(), ["loading swap", "loading swap"]);
  release();
  await parent.evaluate(() => document.fonts.ready);

  assert.deepEqual(await faces(), ["loaded swap", "loaded swap"]);
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  const bytes = sizes.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 30000 && bytes < 100000, `${bytes} bytes`);
  const unversioned = requests.map((request) => request.url()).filter((url) => /\/static\/[^?]*$/.test(url));
  assert.deepEqual(unversioned, [], "what is cached for good has a checksum in its address");
});

test("the big screen turns its pages and fills two columns in a browser without :has()", async (t) => {
  const { server, page } = await begin(t, { demo: true });
  await signInToDemo(page, server);
  await page.goto(`${server.banner.match(/\/tournaments\/\S+/)[0]}/projector`);

  await page.evaluate(() => {
    const drop = (list) => {
      for (const [index, rule] of [...[...list.cssRules].entries()].reverse()) {
        if (rule.selectorText?.includes(":has(")) list.deleteRule(index);
        else if (rule.cssRules) drop(rule);
      }
    };
    for (const sheet of document.styleSheets) drop(sheet);
  });

  assert.equal(await page.locator(".slide:visible").count(), 1);
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
});
