// Runs the Foxhand at FOXHAND_BIN as a new user would. scripts/check-install calls this.

import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";
import { parseArgs } from "node:util";

import { FOXHAND_TRAY, startDesktop } from "../support/desktop.js";
import { ROOT, startFoxhand, until } from "../support/index.js";

const { values } = parseArgs({ options: { app: { type: "boolean" }, as: { type: "string" } } });

process.chdir("/");
delete process.env.FOXHAND_EXTENSION_DIR;
if (values.as) {
  process.setgroups([]);
  process.setgid(65534);
  process.setuid(values.as);
  process.env.PATH = "/usr/bin:/bin";
  await assert.rejects(readdir(ROOT), "The checkout must be out of reach");
}

const foxhand = await startFoxhand();
const desktop = values.app ? await startDesktop(foxhand) : null;
try {
  if (desktop) {
    foxhand.env.FIREFOX_HEADLESS = "0";
    desktop.start(FOXHAND_TRAY, []);
    await until(() => desktop.windowNamed("^Foxhand$"), "the app's window");
    await until(async () => (await foxhand.status()).bridge === "running", "the app to start its bridge");
    console.log("The app opened its window and started the bridge.");
  }
  const { code, stdout, stderr } = await foxhand.run(["demo"]);
  console.log(stdout + stderr);
  assert.equal(code, 0);
} finally {
  await foxhand.run(["bridge", "stop"]);
  await desktop?.close();
  await foxhand.close();
}
