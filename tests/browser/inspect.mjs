// What is asked of every page, and a walk that finds them all.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");
const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** The one word for each thing, and the others that must not creep in. */
const WORDS = {
  "all-play-all": /round.robin/i,
  tournament: /\bcompetitions?\b/i,
  "make-up game": /\bowed games?\b|set aside|postponed|adjourned/i,
  register: /\b(take|mark|save) (the )?attendance|roll.call/i,
  away: /\babsent\b/i,
  standings: /leaderboard|league table/i,
  "tie-break": /tie ?break/i,
  "sign in": /\blog ?(in|out)\b/i,
  bin: /\btrash\b/i,
  called: /dismiss/i,
  colour: /\bcolor/i,
  organiser: /organizer/i,
};

/** Only a tournament's own pages are asked for this: one that stands alone is never called an event. */
const EVENT = /\bevents?\b(?! (details|code))/i;

/** Every control of one kind must look like every other. Boards and menus have their own. */
const CONTROLS = {
  "the next step": ".primary",
  "a button": ":is(button, .button):not(.primary, .quiet, .danger, .inline, [aria-pressed], .board *, .menu *)",
  "a quiet button": ".quiet",
  "a dangerous button": ".danger",
  "an option": ".pills a:not([aria-current]), .segments [aria-pressed=false]",
  "the chosen option": ".pills [aria-current], .segments [aria-pressed=true]",
  "a field": "select, textarea:not([readonly]), input:not([type=checkbox], [type=radio], [type=file])",
};

/** These choose whose names a page has, and leave its layout as it is. */
const CONTENT_FIELDS = ["names", "round"];

/**
 * What a page may be the first to show: its route, and that route with each field of its query. Ids make
 * no difference, unless the page varies with the format.
 */
function kindsOf(address) {
  const [path, query] = address.split("?");
  const route = path.replace(/[0-9a-f-]{36}|(?<=^\/[th]\/)[\w-]+|\d+/g, "#");
  const varies = /^\/(tournaments|t)\/[^/]+(\/(history|settings|projector|print))?$/.test(path);
  const fields = [...new URLSearchParams(query).keys()].filter((field) => !CONTENT_FIELDS.includes(field));
  return fields.length > 0 ? fields.map((field) => `${route}?${field}`) : [varies ? path : route];
}

/** Opens one page of each kind that links lead to from `paths`, and returns how many there were. */
export async function walk(page, paths, visit, isWanted = () => true) {
  const [toVisit, seen] = [[...paths], new Set(paths.flatMap(kindsOf))];
  const failed = [];
  page.on("response", (response) => response.status() >= 400 && failed.push(response.url()));
  for (const path of toVisit) {
    const type = await page.evaluate(async (url) => (await fetch(url)).headers.get("content-type"), path);
    if (!type.startsWith("text/html")) continue;
    await page.goto(path);
    const links = await page.locator("a[href]").evaluateAll((all) =>
      all.filter((a) => a.origin === location.origin).map((a) => a.pathname + a.search),
    );
    await visit();
    for (const next of links.filter(isWanted)) {
      const kinds = kindsOf(next);
      if (kinds.some((kind) => !seen.has(kind))) toVisit.push(next);
      for (const kind of kinds) seen.add(kind);
    }
  }
  assert.deepEqual(failed, [], "every page loads, with all that it asks for");
  return toVisit.length;
}

/**
 * The words that are split over two lines though they would fit on one. A whole line is what is left of
 * the screen inside a card, or for a sheet of paper what is left of the sheet.
 */
function brokenWords() {
  const MARGINS_PX = 100;
  const broken = new Set();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const line = (text.parentElement.closest(".paper")?.getBoundingClientRect().width ?? innerWidth) - MARGINS_PX;
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{N}½’']{2,}/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const pieces = [...range.getClientRects()].filter(({ width }) => width > 0);
      const isSplit = pieces.some(({ top, height }) => Math.abs(top - pieces[0].top) > height / 2);
      const isInAddress = text.data.includes("://");
      if (isSplit && !isInAddress && pieces.reduce((sum, { width }) => sum + width, 0) <= line) {
        const holder = text.parentElement.closest("[class]");
        broken.add(`“${word}” in ${holder?.localName}.${holder?.className}`);
      }
    }
  }
  return [...broken];
}

export class Inspector {
  faults = [];
  looks = new Map();
  #sections = new Set();

  constructor(page, { hasEvents = false } = {}) {
    this.page = page;
    this.hasEvents = hasEvents;
  }

  note(fault) {
    this.faults.push(`${new URL(this.page.url()).pathname}: ${fault}`);
  }

  /** With every fold open, and then with a menu open too. */
  async checkWidth(when = "") {
    await this.page.setViewportSize({ width: 360, height: 800 });
    const widest = await this.page.evaluate(() => {
      for (const fold of document.querySelectorAll("details:not(.menu)")) fold.open = true;
      const menu = document.querySelector("details.menu");
      menu?.toggleAttribute("open", true);
      const width = document.documentElement.scrollWidth;
      menu?.toggleAttribute("open", false);
      return width;
    });
    if (widest > 360) this.note(`scrolls sideways, to ${widest} px${when}`);
  }

  /** On a phone, with ordinary text and with the browser's text size doubled. */
  async checkWordsAreWhole() {
    const browser = await this.page.context().newCDPSession(this.page);
    await this.page.evaluate(() => document.fonts.ready);
    for (const standard of [32, 16]) {
      await browser.send("Page.setFontSizes", { fontSizes: { standard } });
      await this.page.waitForFunction((size) => getComputedStyle(document.documentElement).fontSize === size, `${standard}px`);
      await this.checkWidth(` with ${standard} px text`);
      for (const word of await this.page.evaluate(brokenWords)) this.note(`breaks ${word} with ${standard} px text`);
    }
    await browser.detach();
  }

  async checkAll() {
    await this.checkWidth();
    await this.page.evaluate(AXE);
    await this.#checkAxe("dark");
    await this.page.setViewportSize({ width: 1280, height: 800 });
    await this.#checkAxe("light");
    await this.#checkWords();
    await this.#checkLooks();
  }

  async #checkAxe(colorScheme) {
    await this.page.emulateMedia({ colorScheme });
    const violations = await this.page.evaluate(async (tags) => {
      // A bar covers whatever is scrolled under it, which is no fault of that control.
      document.getElementById("last-change")?.style.setProperty("position", "static");
      scrollTo(0, 0);
      const { violations } = await window.axe.run({ runOnly: tags, resultTypes: ["violations"] });
      return violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`);
    }, WCAG_22_AA);
    for (const violation of violations) this.note(`${violation} (${colorScheme})`);
  }

  async #checkWords() {
    const text = await this.page.locator("body").textContent();
    for (const [word, others] of Object.entries(WORDS)) {
      if (others.test(text)) this.note(`says “${text.match(others)[0]}” for “${word}”`);
    }
    // A section's first page links to its event, and a walk comes to that page before its others.
    const tournament = new URL(this.page.url()).pathname.match(/^\/(tournaments|t)\/[^/]+/)?.[0];
    if (await this.page.locator("a[href^='/events/'], a[href^='/e/']").evaluateAll((all) => all.some((a) => /\/(e\/\w+|events\/[0-9a-f-]{36})$/.test(a.pathname)))) {
      this.#sections.add(tournament);
    }
    const isAlone = tournament && !this.hasEvents && !this.#sections.has(tournament);
    if (isAlone && EVENT.test(text)) this.note("says “event” for “tournament”");
  }

  async #checkLooks() {
    const found = await this.page.evaluate((kinds) => {
      const PARTS = ["color", "background-color", "border-radius", "border-top-width", "font-weight"];
      return Object.entries(kinds).flatMap(([kind, selector]) =>
        [...document.querySelectorAll(selector)]
          .filter((control) => control.checkVisibility() && !control.matches(":hover"))
          .map((control) => ({
            kind,
            look: PARTS.map((part) => getComputedStyle(control).getPropertyValue(part)).join(" "),
            isSmall: control.getBoundingClientRect().height < 43.5,
          })),
      );
    }, CONTROLS);
    for (const { kind, look, isSmall } of found) {
      if (!this.looks.has(kind)) this.looks.set(kind, look);
      if (look !== this.looks.get(kind)) this.note(`${kind} is ${look}, and elsewhere ${this.looks.get(kind)}`);
      if (isSmall) this.note(`${kind} is under 44 px high`);
    }
  }
}
