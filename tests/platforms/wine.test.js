// The Windows foxhand.exe under Wine. scripts/check-platforms builds it and runs this. The tests build on each other.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { userInfo } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { connectClient } from "../support/client.js";
import { startDesktop } from "../support/desktop.js";
import { startWithExtension } from "../support/everyday.js";
import { has, isRunning, lacks, startFoxhand, startSite, until } from "../support/index.js";

const PROGRAM = "C:\\Foxhand\\foxhand.exe";
let linux, desktop, site, env, drive, user;

function wine(args, { input = "", cwd = drive } = {}) {
  const running = promisify(execFile)("wine", args, { env, cwd, timeout: 90_000 });
  running.child.stdin.end(input);
  // What it leaves running keeps this end of Wine's own pipes open.
  running.child.once("exit", () =>
    setImmediate(() => [running.child.stdout, running.child.stderr].forEach((pipe) => pipe.destroy())),
  );
  return running.then(({ stdout }) => stdout);
}
const foxhand = (...args) => wine([PROGRAM, ...args]);
const status = async () => JSON.parse(await foxhand("status", "--json"));
const connect = (cwd = drive) => connectClient({ name: "Claude", command: "wine", args: [PROGRAM, "mcp"], env, cwd });
async function put(path, text) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

before(async () => {
  linux = await startFoxhand({ env: { FIREFOX_HEADLESS: undefined } });
  [desktop, site] = [await startDesktop(linux), await startSite()];
  const prefix = join(linux.cwd, "wine");
  [drive, user] = [join(prefix, "drive_c"), join(prefix, "drive_c/users", userInfo().username)];
  env = {
    PATH: process.env.PATH,
    HOME: linux.cwd,
    WINEPREFIX: prefix,
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree,mshtml=",
    JEV_BRIDGE_PORT: String(linux.port),
    LANG: "C.UTF-8",
  };
  await wine(["winecfg", "-v", "win10"], { cwd: linux.cwd });
  // Wine makes it a link to the Linux home.
  await rm(join(user, "Downloads"), { recursive: true, force: true });
  await mkdir(join(user, "Downloads"));
  const library = join(drive, "windows/system32/bcryptprimitives.dll");
  if (!existsSync(library))
    await desktop.run(
      "x86_64-w64-mingw32-gcc",
      "-shared",
      "-o",
      library,
      fileURLToPath(new URL("prng.c", import.meta.url)),
    );
  await mkdir(join(drive, "Foxhand"));
  await copyFile(process.env.FOXHAND_EXE, join(drive, "Foxhand/foxhand.exe"));
});
after(async () => {
  // It ends the processes of this test's prefix alone.
  await promisify(execFile)("wineserver", ["--kill"], { env }).catch(() => {});
  await desktop.close();
  await Promise.all([linux.close(), site.close()]);
});

test("a parent that reads `bridge start` to the end gets there, and the bridge answers on its pipe", async () => {
  const reader = join(drive, "reader.exe");
  await desktop.run("x86_64-w64-mingw32-gcc", "-o", reader, fileURLToPath(new URL("reader.c", import.meta.url)));
  has(await wine([reader, `${PROGRAM} bridge start`]), "The bridge is running", "End of output");
  assert.equal((await status()).bridge, "running");
  assert.ok(existsSync(join(user, ".foxhand/state/pipe")) && !existsSync(join(user, "AppData/Local/Foxhand")));
});

test("keys and logins go into the credential store", async () => {
  await wine([PROGRAM, "keys", "set", "typesafe"], { input: "ts-0123456789abcdef\r\n" });
  assert.equal((await status()).decider, "jev");
  has(await foxhand("keys", "remove", "typesafe"), "Removed");
  assert.equal((await status()).decider, "builtin");
  has(await wine([PROGRAM, "logins", "add", "shop.example", "ann"], { input: "sesame\r\n" }), "Saved ann");
  has(await foxhand("logins", "remove", "shop.example", "ann"), "Removed");
});

test("registering hides no other server from Claude Desktop's package", async () => {
  const packaged = join(user, "AppData/Local/Packages/Claude_pzs8sxrjxfjjc");
  await mkdir(packaged, { recursive: true });
  await put(
    join(user, "AppData/Roaming/Claude/claude_desktop_config.json"),
    `{"mcpServers": {"other": {"command": "other"}}}`,
  );
  await foxhand("register", "claude-desktop");
  assert.deepEqual(await servers(), { other: { command: "other" }, foxhand: { command: PROGRAM, args: ["mcp"] } });
  assert.ok(!existsSync(join(packaged, "LocalCache")));
});
const servers = async () =>
  JSON.parse(await readFile(join(user, "AppData/Roaming/Claude/claude_desktop_config.json"), "utf8")).mcpServers;

test("a Firefox on another drive or in another folder is found through the registry", async () => {
  await put(join(drive, "Tools/Fox/firefox.exe"), "");
  await put(join(drive, "Tools/Fox/application.ini"), "[App]\r\nVersion=128.0\r\n");
  await wine([
    "reg",
    "add",
    "HKCU\\SOFTWARE\\Microsoft\\Windows\\CurrentVersion\\App Paths\\firefox.exe",
    "/ve",
    "/d",
    "C:\\Tools\\Fox\\firefox.exe",
  ]);
  has(
    await foxhand("firefox", "start").catch((error) => error.stderr),
    "Firefox 128.0 at C:\\Tools\\Fox\\firefox.exe is too old",
  );
});

test("an MCP call reaches a Linux Firefox over loopback, and a save from System32 lands in Downloads", async () => {
  await put(
    join(user, ".foxhand/settings.toml"),
    `allow_all_sites = true\r\nchange_without_asking = ["127.0.0.1"]\r\n`,
  );
  const firefox = await startWithExtension(linux, desktop, site);
  await firefox.clickButton();
  const { question } = await until(async () => (await status()).prompts[0]);
  await Promise.all([foxhand("extension", "pair", question.code), firefox.answer("Pair this Firefox")]);
  await firefox.showsBadge("on");

  const client = await connect(join(drive, "windows/system32"));
  const url = site.page(`<input aria-label=Town><button onclick="this.after('Thanks')">Go</button>`);
  has(
    await client.call("browser_batch", {
      url,
      steps: [
        { action: "set", label: "Town", text: "Évora" },
        { action: "click", label: "Go" },
      ],
    }),
    `holds "Évora"`,
    "Thanks",
  );
  const saved = await client.call("browser_screenshot", { path: "page.png" });
  has(saved, /Saved C:\\users\\\w+\\Downloads\\page\.png/);
  lacks(saved, "\\\\?\\");
  await client.close();
});

test("the installer's commands free the program and take its entry out, and record no choice", async () => {
  const client = await connect();
  await client.call("browser_status");
  await foxhand("installer", "stop");
  await until(() => !isRunning(client.pid), "the MCP server to end");
  assert.equal((await status()).bridge, "stopped");
  await foxhand("installer", "unregister");
  assert.deepEqual(Object.keys(await servers()), ["other"]);
  lacks(await readFile(join(user, ".foxhand/state/clients.json"), "utf8"), "removed");
});
