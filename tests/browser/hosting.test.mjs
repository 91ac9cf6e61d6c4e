// The ways of hosting that need more of the system than a folder: a proxy, a small disk, a terminal.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { HOST, PASSWORD, PROGRAM, button, classOf, link, newTournament } from "./support.mjs";
import { scratchFolder, sees, setUp, share, start, tap } from "./support.mjs";

/** A socket for nginx to inherit, so that its port is never free for another test to take. */
async function listeningSocket(t) {
  const listener = createServer().listen(0, "127.0.0.1");
  t.after(() => listener.close());
  await once(listener, "listening");
  return listener;
}

async function until(isSo, what) {
  for (let tries = 0; !(await isSo()); tries += 1) {
    assert.ok(tries < 300, `never saw ${what}`);
    await sleep(50);
  }
}

/** nginx with the site as it is shipped, but for its ports and its certificate. */
async function startNginx(t, listener, upstream) {
  const { port } = listener.address();
  let nginx;
  t.after(() => nginx?.kill() && once(nginx, "exit"));
  const folder = scratchFolder(t);
  const certificate = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${HOST} -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", certificate.split(" "), { cwd: folder, stdio: "ignore" });
  const site = readFileSync("deploy/nginx.conf", "utf8")
    .replaceAll("/etc/letsencrypt/live/chess.example.org", folder)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("127.0.0.1:8080", `127.0.0.1:${upstream}`);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  // Under root, its workers would otherwise lose the right to read the folder.
  const config = `daemon off; user root; pid pid; events {} http { ${scratch.join(" ")} ${site} }`;
  writeFileSync(join(folder, "nginx.conf"), config);
  const inherited = { stdio: ["ignore", "inherit", "inherit", listener._handle.fd], env: { ...process.env, NGINX: "3;" } };
  nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], inherited);
  await once(nginx, "spawn");
  listener.close();
}

test("behind nginx and HTTPS, a round is run and followed live", async (t) => {
  const listener = await listeningSocket(t);
  const baseURL = `https://${HOST}:${listener.address().port}`;
  const options = ["--data", scratchFolder(t), "--base-url", baseURL, "--trusted-proxy", "127.0.0.1"];
  const { server, open } = await start(t, { options });
  await startNginx(t, listener, server.port);
  const [teacher, parent] = await Promise.all([0, 1].map(() => open({ baseURL, ignoreHTTPSErrors: true })));

  await setUp(teacher, server);
  await newTournament(teacher, classOf(4));
  await button(teacher, "Pair and publish").click();
  const publicLink = await share(teacher);
  assert.ok(publicLink.startsWith(`${baseURL}/t/`));
  assert.deepEqual((await teacher.context().cookies()).map(({ secure }) => secure), [true, true]);

  await parent.goto(publicLink);
  await parent.waitForResponse((response) => response.status() === 304);
  await link(teacher, "Round").click();
  await tap(teacher.locator("#boards .board").first(), "button.draw");
  await sees(parent, "½–½");

  await server.stop();
  await sees(parent, "No connection");
  await server.start();
  await tap(teacher.locator("#boards .board").last(), "button.draw");
  await sees(parent, "all results in");
});

test("a full disk is explained, loses nothing, and needs no restart", async (t) => {
  const disk = scratchFolder(t);
  const mount = `mount -t tmpfs -o size=4m disk ${disk} && exec "$0" "$@"`;
  const within = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount];
  const { server, open } = await start(t, { within, options: ["--data", disk] });
  const inside = `/proc/${server.process.pid}/root${disk}`;
  const teacher = await open();
  await setUp(teacher, server);
  await newTournament(teacher, classOf(4));
  await button(teacher, "Pair and publish").click();
  await tap(teacher.locator("#boards .board").first(), "button.draw");

  assert.throws(() => writeFileSync(join(inside, "filler"), Buffer.alloc(5_000_000)), /ENOSPC/);
  await teacher.locator("#boards .board").last().locator("button.white").click();
  await sees(teacher, "The disk that holds Nextboard’s data is full.");
  await sees(teacher, "Nothing was changed. Free some space");
  await teacher.reload();
  await sees(teacher, "1 of 2 boards still playing");

  const colleague = await open();
  await colleague.goto(teacher.url());
  await colleague.getByLabel("Username").fill("maria");
  await colleague.getByLabel("Password").fill(PASSWORD);
  await button(colleague, "Sign in").click();
  await sees(colleague, "1 of 2 boards still playing");
  await colleague.close();

  const second = ["--target", server.process.pid, "--user", "--mount", "--preserve-credentials", "--wd=."];
  const words = [...second, PROGRAM, "--listen", "127.0.0.1:0", "--data", join(disk, "new")];
  const { status, stderr } = spawnSync("nsenter", words, { timeout: 30000 });
  assert.equal(status, 3);
  assert.match(String(stderr), /is full\. Nothing was changed\. Free some space/);

  rmSync(join(inside, "filler"));
  await tap(teacher.locator("#boards .board").last(), "button.white");
  await sees(teacher, "all results in");
});

/** What it prints in a terminal on a desktop, and the address that it has the browser open. */
async function inATerminal(t, options) {
  const folder = scratchFolder(t);
  const opened = join(folder, "opened");
  writeFileSync(join(folder, "xdg-open"), `#!/bin/sh\necho "$1" > ${opened}.part && mv ${opened}.part ${opened}\n`);
  chmodSync(join(folder, "xdg-open"), 0o755);
  const env = { PATH: `${folder}:${process.env.PATH}`, DISPLAY: ":0", TERM: "xterm", SHELL: "/bin/sh" };
  const command = `exec ${PROGRAM} --listen 127.0.0.1:0 --data ${folder} --base-url http://${HOST}:8080 ${options}`;
  const terminal = spawn("script", ["--quiet", "--return", "--command", command, "/dev/null"], { env });
  t.after(() => terminal.kill());
  let screen = "";
  terminal.stdout.setEncoding("utf8").on("data", (text) => (screen += text));
  await until(() => screen.includes("Ctrl+C"), "the server start");
  if (!options) await until(() => existsSync(opened), "the browser open");
  terminal.stdin.write("\x03");
  assert.deepEqual(await once(terminal, "exit"), [0, null]);
  return { screen, opened: existsSync(opened) && readFileSync(opened, "utf8").trim() };
}

/** Each character on the screen is two squares of the code, one above the other. */
function readQrCode(t, screen) {
  const lines = screen.split("\n").flatMap((line) => line.match(/107m([ ▀▄█]+)/)?.[1] ?? []);
  const rows = lines.flatMap((line) => ["▀█", "▄█"].map((dark) => [...line].map((c) => (dark.includes(c) ? 0 : 255))));
  const enlarged = (items) => items.flatMap((item) => Array(6).fill(item));
  const pixels = enlarged(rows.map(enlarged));
  const file = join(scratchFolder(t), "code.pgm");
  writeFileSync(file, Buffer.concat([Buffer.from(`P5 ${pixels[0].length} ${pixels.length} 255\n`), Buffer.from(pixels.flat())]));
  return execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", file], { encoding: "utf8" }).trim();
}

test("in a terminal it opens the browser and prints a QR code that scans", async (t) => {
  const { screen, opened } = await inATerminal(t, "");
  assert.equal(opened, screen.match(/http\S+\/setup\?token=\w+/)[0]);
  assert.equal(readQrCode(t, screen), `http://${HOST}:8080`);

  assert.equal((await inATerminal(t, "--no-browser")).opened, false);
});
