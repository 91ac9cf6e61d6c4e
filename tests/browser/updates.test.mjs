// A tap does what the screen showed, whatever a colleague or the network does meanwhile.

import assert from "node:assert/strict";
import { test } from "node:test";
import { allCalled, button, classOf, go, newTournament, sees, setUp, share, start, tap, texts } from "./support.mjs";

const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/** One tournament on a coach's phone and a colleague's laptop. The phone's clock moves only by `pass`. */
async function twoScreens(t, names, fill, begin) {
  const { server, open } = await start(t);
  const colleague = await open();
  await setUp(colleague, server);
  await newTournament(colleague, names, () => fill(colleague));
  await begin(colleague);
  const home = colleague.url();
  const coach = await open({ ...PHONE, storageState: await colleague.context().storageState() });
  let now = Date.now();
  const pass = (ms) => coach.clock.setFixedTime((now += ms));
  await pass(0);
  await coach.goto(home);
  return { open, coach, colleague, home, pass };
}

const camp = (t, players, boards) =>
  twoScreens(t, classOf(players), async (page) => {
    await page.getByLabel("Drop-in").check();
    await page.getByLabel("Number of boards").fill(String(boards));
  }, async (page) => {
    await button(page, "Start play").click();
    await allCalled(page);
  });

const swiss = (t, players) =>
  twoScreens(t, classOf(players), () => {}, async (page) => {
    await button(page, "Pair and publish").click();
    await page.locator("#boards").waitFor();
  });

const board = (page, number) => page.getByRole("form", { name: `Board ${number}`, exact: true }).first();
const game = async (page, number) => page.locator(`#${await board(page, number).locator("..").getAttribute("id")}`);
const centre = (control) => control.evaluate((element) => element.scrollIntoView({ block: "center" }));
const topOf = async (control) => Math.round((await control.boundingBox()).y);
const results = (page) => page.locator("#recent details");

/** The colleague enters a result, and the coach's phone then shows it. */
async function scoreElsewhere({ coach, colleague }, number) {
  const count = await results(colleague).count();
  await colleague.mouse.click(1, 1);
  await board(colleague, number).locator("button.white").click();
  for (const page of [colleague, coach]) await results(page).nth(count).waitFor();
}

/** Once a second answer has come, the first has been dealt with. */
async function twoPolls(page) {
  for (let n = 0; n < 2; n += 1) await page.waitForResponse((response) => response.request().resourceType() === "fetch");
}

test("a list keeps the child who was chosen, and never offers another in their place", async (t) => {
  const screens = await camp(t, 10, 2);
  const { coach, pass } = screens;
  await coach.getByText("Pair two by hand").click();
  const [first, second] = [coach.locator("#first"), coach.locator("#second")];
  const [head, , , , last] = await texts(coach, "#queue bdi");
  await first.selectOption({ label: head });
  const [id] = await second.selectOption({ label: last });
  await pass(1000);

  await scoreElsewhere(screens, 1);

  assert.ok((await texts(coach, "#boards .name")).includes(head), "the head of the queue was called");
  assert.equal(await first.inputValue(), "");
  assert.deepEqual([await second.inputValue(), await second.locator(":checked").innerText()], [id, last]);
  const options = (page) => page.locator("#second option").evaluateAll((all) => all.map((o) => [o.value, o.text]));
  assert.deepEqual(await options(coach), await options(screens.colleague));
});

test("every kind of field keeps its meaning when rows arrive above it", async (t) => {
  const { coach, home, pass } = await swiss(t, 4);
  const row = (name) => `<li><label><input type="checkbox" name="here" value="${name}">${name}</label>
    <input type="radio" name="captain" value="${name}"><input name="note-${name}"><textarea name="report-${name}"></textarea>
    <select name="away-${name}"><option>bye<option>owes</select><details><summary>About ${name}</summary></details></li>`;
  let names = ["Bo", "Cy"];
  const served = await coach.content();
  await coach.route(home, (route) => {
    const main = `<main id="main"><form><ul>${names.map(row).join("")}</ul></form></main>`;
    return route.fulfill({ contentType: "text/html", body: served.replace(/<main.*<\/main>/s, main) });
  });
  await sees(coach, "About Bo");
  await coach.locator("[name=here][value=Bo]").check();
  await coach.locator("[name=captain][value=Bo]").check();
  await coach.locator("[name=away-Bo]").selectOption("owes");
  await coach.locator("[name=report-Bo]").fill("Castles early");
  await coach.getByText("About Bo").click();
  await coach.locator("[name=note-Bo]").fill("Lef hand");
  for (let n = 0; n < 5; n += 1) await coach.keyboard.press("ArrowLeft");

  names = ["Al", "Cy", "Bo"];
  await pass(1000);
  await sees(coach, "About Al");
  await coach.keyboard.type("t");

  const sent = await coach.locator("main form").evaluate((form) => [...new FormData(form)].map((pair) => pair.join("=")));
  assert.deepEqual(
    sent.filter((pair) => !/=(bye)?$/.test(pair)),
    ["here=Bo", "captain=Bo", "note-Bo=Left hand", "report-Bo=Castles early", "away-Bo=owes"],
  );
  assert.deepEqual(await texts(coach, "details[open] summary"), ["About Bo"]);
});

test("an update waits while a finger is down, and for a moment after", async (t) => {
  const { coach, colleague, pass } = await swiss(t, 8);
  const screen = await coach.context().newCDPSession(coach);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 5, y: 300 }] });
  await tap(await game(colleague, 1), "button.white");
  await pass(2000);
  await twoPolls(coach);
  assert.equal(await coach.locator("[aria-pressed=true]").count(), 0);

  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await twoPolls(coach);
  assert.equal(await coach.locator("[aria-pressed=true]").count(), 0);

  await pass(1000);
  await coach.locator("[aria-pressed=true]").waitFor();
});

test("the boards on the screen stay put when a call comes or goes above them", async (t) => {
  const screens = await camp(t, 24, 8);
  const { coach, colleague } = screens;
  const before = await topOf(board(coach, 2));

  await scoreElsewhere(screens, 1);
  await coach.locator(".call").waitFor();
  assert.equal(await topOf(board(coach, 2)), before);

  await coach.evaluate(() => scrollTo(0, 0));
  const atTheTop = await topOf(board(coach, 2));
  await colleague.getByRole("button", { name: /^Called/ }).click();
  await coach.locator(".call").waitFor({ state: "detached" });
  assert.equal(await topOf(board(coach, 2)), atTheTop);
});

test("a board that gets no new game leaves a gap, so those on both sides keep their places", async (t) => {
  const screens = await camp(t, 20, 10);
  const { coach, colleague } = screens;
  await button(colleague, "Pause").click();
  await button(coach, "Resume").waitFor();
  await centre(board(coach, 5));
  const tops = () => Promise.all([3, 4, 6, 7].map((number) => topOf(board(coach, number))));
  const before = await tops();

  for (const number of [5, 1, 10]) {
    await scoreElsewhere(screens, number);
    assert.deepEqual(await tops(), before, `after board ${number}`);
  }
});

test("a tap on a game that a colleague's result has just brought is questioned, and no other tap is", async (t) => {
  const screens = await camp(t, 24, 6);
  const { coach, pass } = screens;
  await centre(board(coach, 4));
  await scoreElsewhere(screens, 4);
  await pass(1000);

  await board(coach, 4).locator("button.white").tap();

  const question = await coach.getByRole("dialog").innerText();
  for (const name of await texts(board(coach, 4), ".name")) assert.ok(question.includes(name), question);
  await button(coach, "Cancel").tap();
  await board(coach, 5).locator("button.white").tap();
  await results(coach).nth(1).waitFor();
  assert.match(await coach.locator("#last-change").innerText(), /board 5/i);

  await pass(5000);
  await board(coach, 4).locator("button.draw").tap();
  await results(coach).nth(2).waitFor();
});

test("a second tap after 750 ms is questioned, and is saved if it was meant", async (t) => {
  const { coach, pass } = await camp(t, 12, 3);
  await centre(board(coach, 2));
  await board(coach, 2).locator("button.black").tap();
  await results(coach).waitFor();
  await pass(750);
  // The guard against a double tap goes by the browser's own clock, and a tap elsewhere ends it.
  await coach.mouse.click(1, 1);
  const winner = await board(coach, 2).locator(".black .name").innerText();

  await board(coach, 2).locator("button.black").tap();

  await sees(coach, "This game has only just appeared");
  assert.equal(await results(coach).count(), 1);
  await button(coach, `Yes: ${winner} won`).tap();
  await results(coach).nth(1).waitFor();
});

for (const [format, begin] of [["Swiss", (t) => swiss(t, 8)], ["drop-in", (t) => camp(t, 12, 3)]]) {
  test(`${format}: the message about a lost reply goes once the page shows that the tap was saved`, async (t) => {
    const { coach, pass } = await begin(t);
    await coach.route(/\/games\//, async (route) => {
      const request = route.request();
      const headers = { cookie: await request.headerValue("cookie"), "content-type": await request.headerValue("content-type") };
      const url = Object.assign(new URL(request.url()), { hostname: "127.0.0.1" });
      await fetch(url, { method: "POST", body: request.postData(), headers, redirect: "manual" });
      await route.abort();
    });

    await board(coach, 1).locator("button.white").tap();
    await sees(coach, "Your last tap did not get through");
    await pass(1000);

    await coach.locator("#connection").waitFor({ state: "hidden" });
    assert.equal(await coach.locator("[aria-pressed=true]").count(), 1);
  });
}

test("the message about a tap that was really lost stays, until someone else scores that game", async (t) => {
  const { coach, colleague, pass } = await swiss(t, 8);
  await coach.route(/\/games\//, (route) => route.fulfill({ contentType: "text/html", body: "<h1>Sign in to the Wi-Fi</h1>" }));
  await board(coach, 1).locator("button.white").tap();
  await sees(coach, "then tap again");
  await pass(1000);

  await tap(await game(colleague, 2), "button.white");
  await sees(coach, "3 of 4 boards");
  assert.match(await coach.locator("#connection").innerText(), /tap again/);

  await tap(await game(colleague, 1), "button.black");
  await sees(coach, "has since been given another result");
});

test("an answer that is not ours counts as offline, but our own 404 for a revoked link is shown", async (t) => {
  const { open, colleague, home } = await swiss(t, 8);
  const parent = await open(PHONE);
  const publicLink = await share(colleague);
  await parent.goto(publicLink);
  await colleague.goto(home);
  const strangers = [
    { status: 404, contentType: "text/html", body: "<h1>404 Not Found</h1>" },
    { status: 200, contentType: "text/html", body: '<main id="main">Sign in to the Wi-Fi</main>' },
    { status: 204 },
  ];

  for (const [index, answer] of strangers.entries()) {
    await parent.route(publicLink, (route) => route.fulfill(answer));
    await sees(parent, "This page may be out of date");
    assert.equal(await parent.locator(".pairings > li").count(), 4);
    await parent.unroute(publicLink);
    await tap(await game(colleague, index + 1), "button.white");
    await sees(parent, `${3 - index} of 4 boards`);
    await parent.locator("#connection").waitFor({ state: "hidden" });
  }

  await go(colleague, "Share");
  await colleague.locator("details", { hasText: "Revoke the link" }).locator("summary").click();
  await button(colleague, "Revoke the link").click();
  await sees(parent, "There is nothing at this address");
});
