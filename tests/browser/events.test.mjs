import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Inspector, walk } from "./inspect.mjs";
import {
  button, classOf, countClicks, link, playRound, printedPages, sees, setUp, start, startOn, texts,
} from "./support.mjs";

const ENTRY_SHEET = "tests/fixtures/junior-day.csv";
const PHONE = { viewport: { width: 360, height: 740 } };
const figure = (text) => parseFloat(text.replace("½", ".5"));
const descending = (numbers) => numbers.toSorted((a, b) => b - a);
const section = (page, name) => page.locator("#sections a.grow").filter({ has: page.getByText(name, { exact: true }) });

/** Each school's best four, added up. */
function schoolScores(children) {
  const all = [...children.values()];
  const points = (school) => all.filter((child) => child.school === school).map((child) => child.points);
  return new Map(all.map(({ school }) => [school, descending(points(school)).slice(0, 4).reduce((a, b) => a + b)]));
}

async function schoolTable(page) {
  await page.locator("table.schools").waitFor();
  const [names, scores] = [await texts(page, ".schools .who > b"), await texts(page, ".schools .points")];
  return new Map(names.map((name, row) => [name.toLowerCase(), figure(scores[row])]));
}

async function move(page, name, to) {
  await page.getByLabel(/^Name, \w+ or section$/).fill(name);
  await page.keyboard.press("Enter");
  await page.locator("#found summary").click();
  await button(page, `To ${to}`).click();
  await sees(page, `Moved ${name} to ${to}`);
}

/** As `playRound`, but sends each board's form without waiting for the page, as a hall's taps take minutes. */
async function sendRound(page, choose) {
  const choices = Array.from({ length: await page.locator("#boards .playing").count() }, (_, index) => choose(index));
  const games = await page.locator("#boards .playing form[data-in-place][aria-label]").evaluateAll(async (forms, choices) => {
    const sent = forms.map((form, index) => ({
      url: form.action,
      body: new URLSearchParams(new FormData(form, form.querySelector(`button${choices[index]}`))),
      names: [...form.querySelectorAll(".side .name")].map((name) => name.textContent),
    }));
    for (const { url, body } of sent) await fetch(url, { method: "POST", body, redirect: "manual" });
    return sent.map(({ names }) => names);
  }, choices);
  await sees(page, "all results in");
  const points = (index) => ({ ".white": 1, ".draw": 0.5, ".black": 0 })[choices[index]];
  return new Map(games.flatMap(([white, black], index) => [[white, points(index)], [black, 1 - points(index)]]));
}

/** Types a slip for each board that is still playing, and returns the points that each name won. */
async function typeSlips(page, choose) {
  const [won, boards] = [new Map(), await page.locator(".busy-boards a").allTextContents()];
  await page.getByLabel("Board number").focus();
  for (const [index, board] of boards.entries()) {
    await page.locator("#board:focus").waitFor();
    await page.keyboard.type(`${board.replace(/\D/g, "")}\n`);
    await page.locator("[name=score]:focus").waitFor();
    const [[white, black], score] = [await texts(page, ".slip-players bdi"), choose(index)];
    await page.keyboard.type(`${score === 0.5 ? 5 : score}\n`);
    won.set(white, score).set(black, 1 - score);
  }
  await sees(page, "Every result is in");
  return won;
}

test("a junior day goes from its entry sheet to the printed prize list", async (t) => {
  const rows = readFileSync(ENTRY_SHEET, "utf8").trim().split(/\r?\n/).slice(1).map((line) => line.split(","));
  const children = new Map(
    rows.map(([given, family, school, , age]) => [`${given} ${family}`, { school: school.trim().toLowerCase(), age, points: 0 }]),
  );
  const { server, open } = await start(t);
  const page = await open({ viewport: { width: 1280, height: 1400 } });
  await page.addInitScript(() => (window.print = () => {}));
  await setUp(page, server);
  const clicks = await countClicks(page);

  await link(page, "Run several sections").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByLabel("Or choose a file").click()]);
  await chooser.setFiles(ENTRY_SHEET);
  await button(page, "Next: the sections").click();
  await button(page, "Import").click();
  await page.getByLabel("Number of rounds").click();
  await page.keyboard.type("5");
  await button(page, "Create event").click();
  await button(page, "Pair all that are ready").click();
  await sees(page, "Paired 3 sections");
  const [desk, sections] = [page.url(), await texts(page, "#sections strong")];
  await link(page, "Share").click();
  await button(page, "Make a public link").click();
  const publicLink = await page.locator("#public-link").getAttribute("href");
  assert.equal(await clicks(), 9);
  assert.deepEqual(new Set(sections), new Set([...children.values()].map((child) => child.age)));

  const credit = (won) => won.forEach((points, name) => (children.get(name).points += points));
  const [mover, moved] = [...children].find(([, child]) => child.age === sections[0]);
  for (let round = 1; round <= 5; round += 1) {
    await page.goto(desk);
    if (round === 3) {
      await move(page, mover, sections[1]);
      Object.assign(moved, { age: sections[1], points: 1 });
    }
    if (round > 1) await button(page, "Pair all that are ready").click();
    await sees(page, `Round ${round} of 5`);
    for (const name of sections) {
      await section(page, name).click();
      await page.locator("#boards").waitFor();
      const schools = (await texts(page, "#boards .side .name")).map((player) => children.get(player).school);
      if (round === 1) assert.ok(schools.every((school, seat) => seat % 2 === 0 || school !== schools[seat - 1]));
      credit(new Map((await texts(page, ".byes bdi")).map((player) => [player, 1])));
      const play = round === 1 ? playRound : sendRound;
      if (round < 5) credit(await play(page, (board) => [".white", ".black", ".white", ".draw"][(board + round) % 4]));
      await page.goto(desk);
    }
  }
  credit(await typeSlips(page, (slip) => [1, 0, 0.5][slip % 3]));

  const before = await clicks();
  await link(page, "Back to the desk").click();
  await link(page, "Print the prize list").click();
  await button(page, "Print").click();
  assert.equal((await clicks()) - before, 3);
  const printed = (await printedPages(t, page)).join("");

  await page.goto(`${desk}/prizes`);
  for (const name of sections) {
    const winners = await texts(page.locator(".prize-card", { has: page.locator("h3", { hasText: name }) }), ".winner b");
    const field = [...children.values()].filter((child) => child.age === name).map((child) => child.points);
    assert.ok(winners.length >= 3 && winners.every((winner) => printed.includes(winner) && children.get(winner).age === name));
    assert.deepEqual(winners.map((winner) => children.get(winner).points), descending(field).slice(0, winners.length));
  }
  const [trophy, sums] = [await texts(page.locator(".prize-card", { hasText: "School trophy" }), ".winner b"), schoolScores(children)];
  assert.deepEqual(trophy.slice(0, 3).map((school) => sums.get(school.toLowerCase())), descending([...sums.values()]).slice(0, 3));
  await link(page, "Tables").click();
  assert.deepEqual(await schoolTable(page), sums);

  const parent = await open(PHONE);
  await parent.goto(publicLink);
  await link(parent, "Find your name").click();
  await parent.getByLabel("Search for a name").fill(mover);
  assert.ok((await texts(parent, ".name-grid li:visible small")).includes(sections[1]));
});

test("a colleague's move closes an open Move menu, and a phone stops following a page that has gone", async (t) => {
  const { server, open } = await start(t);
  const page = await open();
  await setUp(page, server);
  const [mover, ...others] = classOf(12);
  await link(page, "Run several sections").click();
  const rows = [mover, ...others].map((name, row) => `${name},${row < 6 ? "Pawns" : "Rooks"}`);
  await page.getByLabel("Entries").fill(["Name,Section", ...rows].join("\n"));
  await button(page, "Next: the sections").click();
  await button(page, "Import").click();
  await button(page, "Create event").click();
  await page.locator("#sections").waitFor();
  const desk = page.url();
  await link(page, "Share").click();
  await button(page, "Make a public link").click();
  const [parent, publicLink] = [await open(PHONE), await page.locator("#public-link").getAttribute("href")];
  await parent.goto(`${publicLink}/players`);
  await parent.locator(".name-grid a", { hasText: "Amara" }).click();
  await parent.locator("#following .child").waitFor();
  const colleague = await page.context().newPage();
  await colleague.goto(`${desk}?find=Amara`);
  await colleague.locator("#found summary").click();
  await button(colleague, "To Rooks").waitFor();

  await page.goto(desk);
  await move(page, mover, "Rooks");

  await colleague.locator("#found .hint", { hasText: "Rooks" }).waitFor();
  assert.equal(await colleague.locator("#found details[open]").count(), 0);
  await parent.waitForURL(/\/e\/\w+\/players$/);
  await parent.locator("#following .child").waitFor({ state: "detached" });
});

async function setUpCamp(page, server, children) {
  await setUp(page, server);
  await link(page, "Run several sections").click();
  await page.getByLabel("Name", { exact: true }).fill("Summer camp");
  const rows = [...children].map(([name, { school }], index) => `${name},${school},${1500 - 10 * index}`);
  await page.getByLabel("Entries").fill(["Name,House,Rating", ...rows].join("\n"));
  await button(page, "Next: the sections").click();
  await button(page, "Import").click();
  await page.getByLabel("Number of groups").fill("3");
  await page.getByRole("radio", { name: "Drop-in" }).check();
  await button(page, "Update the preview").click();
  await page.getByText("Houses or clubs instead").click();
  await page.getByRole("radio", { name: "House", exact: true }).check();
}

const campers = () => new Map(classOf(18).map((name, index) => [name, { school: ["red", "green", "blue"][index % 3], points: 0 }]));

async function bringAssistant(page, desk, open) {
  await page.goto(`${desk}/share`);
  await page.getByLabel("Let them run the room").check();
  await page.getByLabel("Good for").selectOption("A week");
  await button(page, "Make a helper link").click();
  const assistant = await open(PHONE);
  await assistant.goto(await page.locator("#helper-link").getAttribute("href"));
  await assistant.getByLabel("Your name").fill("Sam");
  await button(assistant, "Start helping").click();
  await sees(assistant, "Choose a section");
  return assistant;
}

test("a camp of three groups runs for two days on phones, with an assistant, a move and a house table", async (t) => {
  const { server, open, setClock } = await startOn(t, "2027-08-02");
  const [page, children] = [await open(PHONE), campers()];
  const [mover, latecomer] = [[...children.keys()][7], [...children.keys()][17]];
  await setUpCamp(page, server, children);
  await button(page, "Create event").click();
  await link(page, "Take the register").waitFor();
  const desk = page.url();
  const assistant = await bringAssistant(page, desk, open);
  const hall = assistant.url();
  const enter = async (group) => {
    await assistant.goto(hall);
    await assistant.getByRole("link", { name: group }).click();
    await assistant.locator("#who").waitFor();
  };
  /** With play paused, White wins at every board and no new game starts. */
  const endTheDay = async () => {
    await page.goto(desk);
    await button(page, "Pause all").click();
    await button(page, "Resume all").waitFor();
    for (const group of ["Group 1", "Group 2", "Group 3"]) {
      await enter(group);
      await assistant.locator("#queue").waitFor();
      for (const name of await texts(assistant, "#boards .white .name")) {
        const side = assistant.locator("#boards button.white", { hasText: name });
        await side.press("Enter");
        await side.waitFor({ state: "detached" });
        [...children].find(([full]) => full.startsWith(name.replace(/\.$/, "")))[1].points += 1;
      }
      assert.equal(await assistant.evaluate(() => document.documentElement.scrollWidth), 360);
    }
  };

  await page.goto(desk);
  await link(page, "Take the register").click();
  await page.getByRole("checkbox", { name: latecomer }).uncheck();
  await button(page, "Start play").click();
  await sees(page, "3 sections · 8 boards busy");
  await enter("Group 3");
  await assistant.getByRole("button", { name: "Check in" }).click();
  await sees(assistant, "3 boards busy");
  await endTheDay();

  setClock("2027-08-03");
  await page.goto(desk);
  await move(page, mover, "Group 1");
  children.get(mover).points = 0;
  await enter("Group 1");
  await link(assistant, "Register for day 2").click();
  await button(assistant, "Start play").click();
  await sees(assistant, "3 boards busy · 1 waiting");
  await link(page, "Take the register").click();
  await button(page, "Start play").click();
  await sees(page, "3 sections · 8 boards busy");
  await endTheDay();

  await link(page, "Tables").click();
  await sees(page, "House table");
  assert.deepEqual(await schoolTable(page), schoolScores(children));
  await page.goto(desk);
  await page.goto(`${await section(page, "Group 1").getAttribute("href")}/log`);
  await sees(page, "Sam (helper)");
});

test("an event's pages pass axe, fit a phone, and keep to one word and look", async (t) => {
  const { server, open } = await start(t);
  const page = await open();
  await page.addInitScript(() => (window.print = () => {}));
  const inspector = new Inspector(page, { hasEvents: true });
  await setUpCamp(page, server, campers());
  await inspector.checkAll();
  await button(page, "Create event").click();
  await link(page, "Take the register").click();
  await button(page, "Start play").click();
  await sees(page, "boards busy");
  const desk = new URL(page.url()).pathname;
  await link(page, "Share").click();
  await button(page, "With their house").click();
  await button(page, "Make a public link").click();
  const publicLink = new URL(await page.locator("#public-link").getAttribute("href")).pathname;

  const starts = [desk, `${desk}?find=red`, `${desk}/results`, publicLink, "/events/new"];
  const pages = await walk(page, starts, () => inspector.checkAll(), (path) => /^\/(events|e)\//.test(path));
  const assistant = new Inspector(await bringAssistant(page, desk, open));
  await walk(assistant.page, [new URL(assistant.page.url()).pathname], () => assistant.checkAll());

  assert.ok(pages > 20, `only ${pages} pages were found`);
  assert.deepEqual([...new Set([...inspector.faults, ...assistant.faults])], []);
});
