// Firefox and WebKit as Debian ships them, which Playwright cannot drive.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { scratchFolder } from "./support.mjs";

const which = (program) => execFileSync("which", [program]).toString().trim();

/** Each gives its driver, what to ask it for and any variables it needs. `run` starts a program until the test ends. */
export const ENGINES = {
  async Firefox() {
    const options = { binary: process.env.FIREFOX ?? which("firefox-esr"), args: ["-headless"] };
    return { driver: "geckodriver", capabilities: { browserName: "firefox", "moz:firefoxOptions": options } };
  },
  async WebKit(run) {
    // WebKitGTK has no headless mode.
    const screen = run("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]);
    const [display] = await once(screen.stdout, "data");
    const env = { DISPLAY: `:${String(display).trim()}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    return { driver: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" }, env };
  },
};

/** A window of one of the engines. The server is its proxy, so the made-up host name leads there and nothing leads elsewhere. */
export async function openWindow(t, engine, server) {
  const programs = [];
  let window;
  t.after(async () => {
    await window?.quit().catch(() => {});
    for (const program of programs) program.kill();
  });
  const home = scratchFolder(t);
  function run(name, words, env = {}) {
    const options = { env: { PATH: process.env.PATH, HOME: home, ...env }, stdio: ["ignore", "pipe", "ignore"] };
    programs.push(spawn(which(name), words, options));
    programs.at(-1).stdout.resume();
    return programs.at(-1);
  }

  const { driver, capabilities, env } = await ENGINES[engine](run);
  const port = await findFreePort("127.0.0.1");
  run(driver, [`--port=${port}`], env);
  await waitForServer(`http://127.0.0.1:${port}`, 30000);
  const address = `127.0.0.1:${server.port}`;
  const proxy = { proxyType: "manual", httpProxy: address, sslProxy: address };
  window = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities({ ...capabilities, proxy }).build();
  await window.manage().window().setRect({ width: 1100, height: 950 });
  return window;
}
