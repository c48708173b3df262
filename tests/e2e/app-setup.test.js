// Clients, Keys, Settings, Sites and Doctor, in the real window and with a real keychain. The tests build on each other.
/* global document */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { startJev } from "../doubles/jev.js";
import { useApp } from "../support/app.js";
import { connectClient } from "../support/client.js";
import { openApp } from "../support/desktop-window.js";
import { startHub } from "../support/hub.js";
import { FOXHAND, hang, until } from "../support/index.js";

const CLAUDE_DESKTOP = ".config/Claude/claude_desktop_config.json";
const OTHERS = `{\n  "mcpServers": {\n    "notes": { "command": "notes" }\n  }\n}\n`;

const jev = await startJev({ key: "a-key-from-the-window" });
const hub = await startHub();
after(() => Promise.all([jev.close(), hub.close()]));

let notifications;
const user = useApp(async ({ desktop }) => {
  Object.assign(desktop.env, hub.env);
  await save(CLAUDE_DESKTOP, OTHERS);
  notifications = await desktop.watchNotifications();
});

const read = (path) => readFile(join(user.foxhand.userHome, path), "utf8");
const settings = () => read(".foxhand/settings.toml");

async function save(path, text) {
  await mkdir(dirname(join(user.foxhand.userHome, path)), { recursive: true });
  await writeFile(join(user.foxhand.userHome, path), text);
}

async function restartApp(meanwhile) {
  await user.app.quit();
  await meanwhile?.();
  user.app = await openApp(user.desktop);
}

test("the first start registers with Claude Desktop, and says that it must be restarted", async () => {
  await user.app.sees("Foxhand is now registered with Claude Desktop.");
  await user.app.sees("Quit Claude Desktop fully");
  await until(() => notifications().includes("registered with Claude Desktop"));
  const { notes, foxhand } = JSON.parse(await read(CLAUDE_DESKTOP)).mcpServers;
  assert.deepEqual([notes, foxhand.command], [{ command: "notes" }, FOXHAND]);
});

test("a dropped entry is repaired at the next start, unless the user undid it", async () => {
  await restartApp(() => save(CLAUDE_DESKTOP, OTHERS));
  await user.app.sees("Foxhand repaired its entry in Claude Desktop.");
  await user.app.click("Undo");
  await until(async () => (await read(CLAUDE_DESKTOP)) === OTHERS);

  // Clients are tended in order, so once this one is repaired, Claude Desktop has had its turn.
  await restartApp(() =>
    save(".cursor/mcp.json", `{"mcpServers": {"foxhand": {"command": "/moved/foxhand", "args": ["mcp"]}}}`),
  );
  await user.app.sees("with Cursor");
  assert.equal(await read(CLAUDE_DESKTOP), OTHERS);
});

test("one click registers a client, and a file that cannot be parsed is named with its line", async () => {
  const { app, foxhand } = user;
  await save(".claude.json", "{}");
  await save(".codex/config.toml", "model = 1\n[broken");
  await app.open("Clients");
  await app.sees("line 2", "[aria-label=Codex]");
  await app.click("Register", "Claude Code");
  await app.sees("It also has the /firefox skill.");
  assert.ok(existsSync(join(foxhand.userHome, ".claude/skills/firefox/SKILL.md")));
});

test("settings are saved, and a wrong one is refused by name", async () => {
  const { app } = user;
  await app.open("Settings");
  await app.type("Days of history", "soon");
  await app.click("Save");
  await app.sees("soon", "[role=alert]");
  await app.type("Days of history", "7");
  await app.type("Address", jev.env.TYPESAFE_BASE_URL);
  await app.open("Keys");
  await app.sees("nothing is sent");
  await app.open("Settings");
  await app.sees("Not saved yet");
  await app.click("Save");
  await app.sees("The settings are saved.");
  assert.match(await settings(), /history_days = 7/);
});

test("what is typed while the settings are being saved stays, to be saved next", async () => {
  const { app } = user;
  await app.type("Days of history", "8");
  await app.evaluate(() => {
    const days = document.querySelector("input[placeholder='30']");
    days.form.requestSubmit();
    days.value = "9";
    days.dispatchEvent(new Event("input"));
  });
  await app.waitFor(() => app.evaluate(() => !document.querySelector("form[aria-busy]")), "the save to end");
  assert.match(await settings(), /history_days = 8/);
  await app.sees("Not saved yet");
  await app.click("Save");
  await app.loses("Not saved yet");
  assert.match(await settings(), /history_days = 9/);
});

test("the language model is downloaded from the checklist, through a fault and a pause, and removed", async () => {
  const { app, foxhand } = user;
  const weights = "all-MiniLM-L6-v2/model.safetensors";
  hub.answer(weights, (_, response) => response.writeHead(503).end());
  await app.open("Home");
  await app.click("Download");
  await app.sees("answered 503");

  hub.answer(weights, hang);
  await app.click("Download the language model");
  await app.sees("You can close this window meanwhile.");
  await app.click("Pause");

  hub.answer(weights, undefined);
  await app.click("Download the language model");
  await app.click("Remove the language model");
  await app.sees("91 MB from huggingface.co");
  assert.ok(!existsSync(join(foxhand.home, "models")));
});

test("a missing keychain is explained, and works once it appears; a running bridge uses the key at once", async () => {
  const { app, desktop, foxhand, site } = user;
  const client = await foxhand.connect();
  await client.open(site.page(`<a href="/plans">Plans</a>`));
  await app.open("Keys");
  await app.sees("TYPESAFE_API_KEY");
  await app.sees(`is now put to ${new URL(jev.env.TYPESAFE_BASE_URL).host}`);
  await desktop.startKeyring();
  await app.click("Try again");
  await app.loses("TYPESAFE_API_KEY");

  await app.type("TypeSafe key", `  ${jev.key} `);
  await app.click("Save", "TypeSafe key");
  await app.sees("accepts the key");
  assert.ok((await desktop.storedKey("typesafe")).includes(jev.key));
  await client.json("jev_rank", { goal: "open the plans" });
  assert.equal(jev.asked.at(-1).headers.authorization, `Bearer ${jev.key}`);

  await app.click("Replace", "TypeSafe key");
  await app.type("TypeSafe key", jev.key);
  await app.click("Save", "TypeSafe key");
  await app.click("Check", "TypeSafe key");
  await app.sees("accepts the key");
  const known = await app.evaluate(
    async () => document.body.innerHTML + JSON.stringify(await globalThis.__TAURI__.core.invoke("keys")),
  );
  assert.ok(known.includes("keychain") && !known.includes(jev.key));
});

test("the registered command browses with a stripped environment, on the user's display and with the stored key", async () => {
  const { foxhand, site } = user;
  const entry = JSON.parse(await read(".claude.json")).mcpServers.foxhand;
  await restartApp(async () => {
    const { FIREFOX_PATH, JEV_BRIDGE_PORT, MOZ_REMOTE_SETTINGS_DEVTOOLS } = foxhand.env;
    const env = {
      HOME: foxhand.userHome,
      PATH: "/usr/bin:/bin",
      FIREFOX_PATH,
      JEV_BRIDGE_PORT,
      MOZ_REMOTE_SETTINGS_DEVTOOLS,
      ...entry.env,
    };
    const client = await connectClient({ name: "stripped", command: entry.command, args: entry.args, env, cwd: "/" });
    try {
      assert.match(await client.open(site.page(`<h1>Stripped</h1><a href="/plans">Plans</a>`)), /# Stripped/);
      assert.equal((await foxhand.status()).browsers[0].headless, false);
      jev.reset();
      await client.json("jev_rank", { goal: "open the plans" });
      assert.equal(jev.asked[0].headers.authorization, `Bearer ${jev.key}`);
    } finally {
      await client.close();
      await foxhand.run(["firefox", "stop"]);
    }
  });
});

test("keys are imported from a .env file, and removed", async () => {
  const { app, desktop, foxhand } = user;
  await save(
    "keys.env",
    Buffer.from(
      `\uFEFF# AMO\r\nexport WEB_EXT_API_KEY="user:1:2"\r\nWEB_EXT_API_SECRET='${"5e".repeat(32)}'\r\n`,
      "utf16le",
    ),
  );
  await app.open("Keys");
  await app.click("Import a .env file…");
  await desktop.chooseFile("Import", join(foxhand.userHome, "keys.env"));
  await app.sees("Imported the JWT issuer and JWT secret.");
  assert.match(await desktop.storedKey("amo-key"), /user:1:2/);
  await app.click("Remove", "JWT issuer");
  await app.click("Remove key");
  await until(async () => (await desktop.storedKey("amo-key")) === null);
});

test("site rules are added, changed and forgotten", async () => {
  const { app } = user;
  await app.open("Sites");
  await app.type("Site", "https://www.bank.test/login");
  await app.click("Add");
  await app.choose("When to ask on bank.test", "Ask only if sensitive");
  await until(async () => (await settings()).includes('change_without_asking = ["bank.test"]'));
  await app.choose("Access to bank.test", "Blocked");
  await until(async () => /bank\.test.*block/s.test(await settings()));
  await app.click("Forget bank.test");
  await app.sees("No rules yet");
  await app.click("Allow all sites", "Allow all sites");
  await app.click("Allow all");
  await until(async () => /allow_all_sites = true/.test(await settings()));
});

test("the doctor checks each link, and names the first broken one", async () => {
  const { app } = user;
  await save(".codex/config.toml", "");
  await app.open("Doctor");
  await app.click("Run the checks");
  await app.sees("Copy the report");
  assert.match(await app.text("[aria-label=Checks]"), /Firefox[^]*Display[^]*Port[^]*Bridge[^]*Keychain[^]*Page/i);

  await app.tray.click("Bridge");
  await app.tray.shows("Switched off");
  await app.click("Run the checks");
  await app.sees("Mend this first");
  assert.match(await app.text(".notice"), /switched off/i);
});

test("a locked keychain is explained", async () => {
  const { app, desktop } = user;
  await desktop.lockKeyring();
  await app.open("Keys");
  await app.waitFor(async () => /locked/i.test(await app.text(".notice")), "the word that it is locked");
});
