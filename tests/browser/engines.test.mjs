import assert from "node:assert/strict";
import { test } from "node:test";
import { By, until } from "selenium-webdriver";
import { classOf, PASSWORD, start, tap } from "./support.mjs";
import { ENGINES, openWindow } from "./webdriver.mjs";

const PATIENCE_MS = 30000;

/** The few things that these tests do in a window. Each waits for what it needs. */
function controlsOf(window) {
  const find = (locator) => window.wait(until.elementLocated(locator), PATIENCE_MS);
  const loaded = () => window.wait(() => window.executeScript(() => document.readyState === "complete"), PATIENCE_MS);
  async function click(locator) {
    const control = await find(locator);
    await loaded();
    await window.executeScript((element) => element.scrollIntoView({ block: "center" }), control);
    await control.click();
  }
  return {
    find,
    click,
    loaded,
    press: (words) => click(By.xpath(`(//button | //a)[normalize-space() = "${words}"]`)),
    type: async (id, text) => (await find(By.id(id))).sendKeys(text),
    sees: (words) => find(By.xpath(`//body[contains(normalize-space(), "${words}")]`)),
    texts: (selector) => window.executeScript((all) => [...document.querySelectorAll(all)].map((each) => each.textContent), selector),
  };
}

for (const engine of Object.keys(ENGINES)) {
  test(`${engine}: a class is set up, ranked by dragging, paired, scored and followed live`, async (t) => {
    const { server, open } = await start(t);
    const window = await openWindow(t, engine, server);
    const { find, click, loaded, press, type, sees, texts } = controlsOf(window);
    const names = classOf(24);

    await window.get(server.url + server.banner.match(/\/setup\?\S+/)[0]);
    await type("username", "maria");
    await type("password", PASSWORD);
    await press("Create my account");
    await press("New tournament");
    await window.executeScript((field, list) => (field.value = list), await find(By.id("names")), names.join("\n"));
    await press("Create tournament");

    await press("Players");
    await press("Change the order");
    await sees("Drag a row");
    await loaded();
    const handles = await window.findElements(By.css(".handle"));
    const drag = window.actions().move({ origin: handles[1] }).press();
    for (const y of [-10, -20, -30, -40, -50, -60]) drag.move({ origin: handles[1], y, duration: 0 }).pause(60);
    await drag.perform();
    await find(By.css("#ranking > .sortable-chosen:first-child"));
    await window.actions().release().perform();
    await sees(`Moved ${names[1]} to number 1`);
    assert.deepEqual((await texts("#ranking bdi")).slice(0, 3), [names[1], names[0], names[2]]);

    await press("Round");
    await press("Pair and publish");
    await sees("12 of 12 boards still playing");
    const home = await window.getCurrentUrl();
    await click(By.css("#boards .board:nth-child(9) button.white"));
    await sees("11 of 12 boards still playing");
    const [winner] = await texts("[aria-pressed=true] .name");
    assert.ok(await window.executeScript(() => [...document.fonts].some((face) => face.status === "loaded")));

    // A remark appears under a board far above, which must not move the one in view.
    const colleague = await open();
    const cookies = await window.manage().getCookies();
    await colleague.context().addCookies(cookies.map(({ name, value }) => ({ name, value, url: server.url })));
    await colleague.goto(home);
    const top = () => window.executeScript(() => Math.round(document.querySelector("[aria-pressed=true]").getBoundingClientRect().top));
    const before = await top();
    await colleague.getByLabel("More for board 1", { exact: true }).click();
    await colleague.getByRole("button", { name: /^Owed/ }).first().click();
    await sees("Make-up game owed");
    assert.ok(Math.abs((await top()) - before) <= 1);

    await press("Share");
    await press("Make a public link");
    await window.get(await (await find(By.id("public-link"))).getAttribute("href"));
    await sees("10 of 12 boards still playing");
    await tap(colleague.locator("#boards .board").nth(1), "button.draw");
    await sees("½–½");

    await window.get(`${home}/standings`);
    assert.equal((await texts(".standings bdi"))[0], winner);
  });
}
