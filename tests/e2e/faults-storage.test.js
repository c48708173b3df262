// A full disk and a damaged history cost no call.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFile, readdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { FOXHAND, has, newUser, startFoxhand, startSite, until } from "../support/index.js";

const problem = (foxhand, pattern) =>
  until(async () => (await foxhand.status()).problems.find(({ message }) => pattern.test(message)));

test("the disk is full", async (t) => {
  const [foxhand, site] = await Promise.all([startFoxhand(), startSite({ "/report.txt": "x".repeat(100_000) })]);
  t.after(() => Promise.all([foxhand.close(), site.close()]));
  // The bridge gets a mount namespace of its own, where Downloads is a small, full disk that also holds the history.
  await symlink(join(foxhand.downloads, "history.sqlite"), join(foxhand.home, "history.sqlite"));
  const script = 'mount -t tmpfs -o size=64k full "$1" && ! cat /dev/zero > "$1/filler" && exec "$2" bridge run';
  const namespace = ["--map-root-user", "--mount", "sh", "-c", script, "sh", foxhand.downloads, FOXHAND];
  const { pid } = spawn("unshare", namespace, { env: foxhand.env, stdio: "ignore" });
  await until(async () => (await foxhand.status()).pid === pid, "the bridge in its namespace");

  const client = await foxhand.connect();
  has(await client.open(site.page("<h1>Still here</h1>")), "# Still here");
  await problem(foxhand, /history/i);
  has(await client.fails("browser_save", { url: site.url("/report.txt") }, "file_failed"), "Free some disk space");
  const left = await readdir(`/proc/${pid}/root${foxhand.downloads}`);
  assert.deepEqual(
    left.filter((name) => !name.startsWith("history")),
    ["filler"],
  );
  has(await client.call("browser_snapshot"), "# Still here");
});

test("a damaged history is set aside and reported, and a new one begins", async (t) => {
  const foxhand = await newUser(t);
  const rubbish = "not a database ".repeat(500);
  await writeFile(join(foxhand.home, "history.sqlite"), rubbish);
  await (await foxhand.connect()).call("browser_status");
  await problem(foxhand, /damaged/);
  const copies = await Promise.all(
    (await readdir(foxhand.home)).map((name) => readFile(join(foxhand.home, name), "utf8").catch(() => "")),
  );
  assert.ok(copies.includes(rubbish));
  await until(async () => (await foxhand.run(["log", "--json"])).stdout.includes("browser_status"));
});
