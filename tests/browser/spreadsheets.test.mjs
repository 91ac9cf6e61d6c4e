import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, newTournament, playRound, scratchFolder, setUp, start } from "./support.mjs";

const NAMES = ["Zoë O’Neill", "李 明", "=1+1", "Finn Doyle"];

/** Each sheet's rows as LibreOffice Calc has read them. A cell is a number, a string or a formula. */
async function openInCalc(page, folder, file) {
  // With no dialog Calc takes a CSV for Windows-1252, so it is given the answers: commas, quotes and UTF-8.
  const answers = file.endsWith(".csv") ? ["--infilter=CSV:44,34,76"] : [];
  const options = [`-env:UserInstallation=file://${folder}/profile`, "--headless", ...answers, "--convert-to", "fods", "--outdir", folder];
  execFileSync("soffice", [...options, file], { stdio: "pipe" });
  return page.evaluate((xml) => {
    const all = (within, tag) => [...within.getElementsByTagName(`table:${tag}`)];
    const read = (cell) => {
      if (cell.hasAttribute("table:formula")) return { formula: cell.getAttribute("table:formula") };
      const type = cell.getAttribute("office:value-type");
      if (type === "float") return Number(cell.getAttribute("office:value"));
      return type === "string" || !type ? cell.textContent.trim() : { type };
    };
    const repeated = (cell) => Array(Math.min(20, cell.getAttribute("table:number-columns-repeated") ?? 1)).fill(read(cell));
    const sheets = all(new DOMParser().parseFromString(xml, "text/xml"), "table");
    return sheets.map((sheet) => all(sheet, "table-row").map((row) => all(row, "table-cell").flatMap(repeated)).filter((row) => row.some(Boolean)));
  }, readFileSync(file.replace(/\.\w+$/, ".fods"), "utf8"));
}

test("LibreOffice reads the workbook and each CSV with names as text and points as numbers", async (t) => {
  const { server, open } = await start(t);
  const [page, reader, folder] = [await open(), await open(), scratchFolder(t)];
  await setUp(page, server);
  await newTournament(page, NAMES);
  await button(page, "Pair and publish").click();
  const points = await playRound(page, (board) => [".white", ".draw"][board]);
  await page.goto(`${new URL(page.url()).pathname}/export`);

  const opened = new Map();
  for (const each of await page.locator("a[href*='/export/sheets/']").all()) {
    const name = (await each.getAttribute("href")).match(/sheets\/([\w.-]+)/)[1];
    const [download] = await Promise.all([page.waitForEvent("download"), each.click()]);
    await download.saveAs(join(folder, name));
    opened.set(name, await openInCalc(reader, folder, join(folder, name)));
  }

  assert.equal(opened.get("workbook.xlsx").length, opened.size - 1, "a sheet for each CSV");
  for (const [name, sheets] of opened) {
    assert.deepEqual(sheets.flat(2).filter((cell) => typeof cell === "object"), [], `${name} has no formula or date`);
  }
  for (const name of ["workbook.xlsx", "standings.csv"]) {
    const [header, ...rows] = opened.get(name)[0];
    const read = rows.map((row) => [row[header.indexOf("Name")].replace(/^'/, ""), row[header.indexOf("Points")]]);
    assert.deepEqual(new Map(read), points, name);
  }
});
