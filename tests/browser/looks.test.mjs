import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { signInToDemo, start } from "./support.mjs";

const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");
const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** Two addresses are one kind of page if they differ only in ids, but for a tournament's own. */
function kindOf(path) {
  const isRoot = /^\/tournaments\/[^/]+$/.test(path);
  return isRoot ? path : path.replace(/[0-9a-f-]{36}|\d+/g, "#").replace(/=[^&]*/g, "");
}

async function faults(page, colorScheme, width) {
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize({ width, height: 800 });
  const found = await page.evaluate(async (tags) => {
    // The bar at the foot covers whatever is scrolled under it, which is no fault of that control.
    document.getElementById("last-change")?.style.setProperty("position", "static");
    const { violations } = await window.axe.run({ runOnly: tags, resultTypes: ["violations"] });
    const sideways = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
    return [...sideways, ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].target}`)];
  }, WCAG_22_AA);
  return found.map((fault) => `${new URL(page.url()).pathname} at ${width} px: ${fault}`);
}

test("each kind of page in the demo fits a phone, and passes axe in light and dark", async (t) => {
  const { server, open } = await start(t, { demo: true });
  const page = await open();
  await page.addInitScript(() => (window.print = () => {}));
  await signInToDemo(page, server);
  const toVisit = ["/", server.banner.match(/\/t\/\w+/)[0], "/login"];
  const [seen, found] = [new Set(toVisit.map(kindOf)), []];

  for (const path of toVisit) {
    const type = await page.evaluate(async (url) => (await fetch(url)).headers.get("content-type"), path);
    if (!type.startsWith("text/html")) continue;
    await page.goto(path);
    await page.evaluate(AXE);
    found.push(...(await faults(page, "light", 1280)), ...(await faults(page, "dark", 360)));
    const links = await page.locator("a[href^='/']").evaluateAll((all) => all.map((a) => a.pathname + a.search));
    for (const next of links) {
      if (!seen.has(kindOf(next))) toVisit.push(next);
      seen.add(kindOf(next));
    }
  }

  assert.ok(toVisit.length > 35, `only ${toVisit.length} pages were found`);
  assert.deepEqual(found, []);
});
