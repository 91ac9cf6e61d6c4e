import assert from "node:assert/strict";
import { test } from "node:test";
import { link, sees, start, tap } from "./support.mjs";

test("the demo opens signed in, and each of its scenes does what its welcome says", async (t) => {
  const { server, open } = await start(t, { demo: true });
  const [organiser, parent] = [await open(), await open()];
  const [club, camp, finished, adults, league] = server.banner.match(/\/tournaments\/\S+/g);
  const publicLinks = [...new Set(server.banner.match(/\/t\/\w+/g))];
  await organiser.goto(server.banner.match(/\/login\?\S+/)[0]);
  await sees(organiser, "Today");

  for (const path of server.banner.match(/(?<=\d)\/(t|e|tournaments|events)\/\S*/g)) {
    assert.equal((await organiser.goto(path)).status(), 200, path);
  }

  await organiser.goto(club);
  await parent.goto(publicLinks[0]);
  await sees(parent, "Round 4 of 7 · 4 of 12 boards still playing");
  await tap(organiser.locator(`#${await organiser.locator(".playing").first().getAttribute("id")}`), "button.white");
  await sees(parent, "3 of 12 boards still playing");
  await organiser.getByLabel("More for board 1", { exact: true }).click();
  await organiser.getByRole("link", { name: "Why?" }).first().click();
  await sees(organiser, "FIDE");

  await organiser.goto(camp);
  await sees(organiser, "14 boards busy · 10 waiting");
  await organiser.locator("#boards button.white").first().click();
  await organiser.locator("#calls", { hasText: "Board 1:" }).waitFor();

  await organiser.goto(finished);
  await link(organiser, "Certificates").waitFor();
  await parent.goto(publicLinks[2]);
  await link(parent, "Playoff").click();
  await sees(parent, "Finished after 3 rounds");
  assert.equal(await parent.locator(".match .won").count(), 7);

  await organiser.goto(adults);
  await sees(organiser, "3 of 7 boards still playing");
  await organiser.goto(league);
  assert.equal(await organiser.locator(".match-card").count(), 3);
  await organiser.goto(server.banner.match(/\/events\/\S+/)[0]);
  await organiser.getByRole("button", { name: "Pair all that are ready" }).click();
  await organiser.locator("#sections li", { hasText: "Under 9" }).getByText("Round 4").first().waitFor();
});
