import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { startJev } from "../doubles/jev.js";
import { startDesktop } from "../support/desktop.js";
import { FOXHAND, startFoxhand } from "../support/index.js";

let foxhand, desktop, jev;
const inHome = (path) => join(foxhand.userHome, path);

before(async () => {
  jev = await startJev();
  foxhand = await startFoxhand({ settings: `decider_base_url = "${jev.env.TYPESAFE_BASE_URL}"\n` });
  desktop = await startDesktop(foxhand);
});

after(async () => {
  await foxhand.close();
  await Promise.all([desktop.close(), jev.close()]);
});

test("register finds the Claude clients, goes on past a broken one, and --remove leaves nothing", async () => {
  assert.match(await foxhand.fails(["register"]), /Neither Claude Desktop nor Claude Code/);
  const files = { ".claude.json": '{\n  "theme": "dark"\n}\n', ".codex/config.toml": '# Mine.\nmodel = "o"\n' };
  const desktopFile = inHome(".config/Claude/claude_desktop_config.json");
  for (const folder of [".codex", ".config/Claude"]) await mkdir(inHome(folder), { recursive: true });
  for (const [path, text] of Object.entries(files)) await writeFile(inHome(path), text);
  await writeFile(desktopFile, "{\n,");

  assert.match(await foxhand.fails(["register"]), /claude_desktop_config\.json, line 2/);
  assert.equal(JSON.parse(await readFile(inHome(".claude.json"), "utf8")).mcpServers.foxhand.command, FOXHAND);
  assert.match(await foxhand.succeeds(["register", "codex"]), /^Registered with Codex/);
  assert.match(await foxhand.succeeds(["register", "codex"]), /^Already registered/);

  await writeFile(desktopFile, "");
  await foxhand.succeeds(["register", "--remove"]);
  for (const [path, text] of Object.entries(files)) assert.equal(await readFile(inHome(path), "utf8"), text);
  assert.ok(!existsSync(inHome(".claude/skills/firefox")));
});

test("with no keychain, a key is refused and the variable is named", async () => {
  assert.match(
    await foxhand.fails(["keys", "set", "typesafe"], { input: jev.key }),
    /^no_keychain: .*TYPESAFE_API_KEY/,
  );
  assert.match(await foxhand.succeeds(["keys", "check", "typesafe"], { env: jev.env }), /accepts the key/);
});

test("a key is stored, checked and removed", async () => {
  await desktop.startKeyring();
  assert.match(await foxhand.fails(["keys", "set", "typesafe"], { input: " \n" }), /empty/);
  await foxhand.succeeds(["keys", "set", "typesafe"], { input: "wrong\n" });
  assert.match(await foxhand.fails(["keys", "check", "typesafe"]), /^decider_failed/m);
  await foxhand.succeeds(["keys", "set", "typesafe"], { input: Buffer.from(`\uFEFF ${jev.key}\r\n`, "utf16le") });
  assert.match(await foxhand.succeeds(["keys", "check", "typesafe"]), /accepts the key/);
  await foxhand.succeeds(["keys", "remove", "typesafe"]);
  assert.equal(await desktop.storedKey("typesafe"), null);
});

test("an import stores all or nothing, and its messages hold no key", async () => {
  await writeFile(join(foxhand.cwd, ".env"), 'WEB_EXT_API_KEY=user:1:2\nWEB_EXT_API_SECRET="hush\n');
  const complaint = await foxhand.fails(["keys", "import", ".env"]);
  assert.ok(complaint.includes("line 2") && !complaint.includes("hush"), complaint);
  assert.equal(await desktop.storedKey("amo-key"), null);
});

test("a key imported for another server is not sent to the configured one", async (t) => {
  const other = await startJev({ key: "for-the-other" });
  t.after(() => other.close());
  await writeFile(
    join(foxhand.cwd, ".env"),
    Object.entries(other.env)
      .map((pair) => pair.join("="))
      .join("\n"),
  );
  assert.match(await foxhand.succeeds(["keys", "import", ".env"]), /Not in use/);
  assert.match(await foxhand.fails(["keys", "check", "typesafe"]), /never sent/);
  assert.ok(!jev.requests.some(({ headers }) => headers.authorization?.includes(other.key)));
});
