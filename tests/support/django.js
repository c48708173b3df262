// The real Django admin, over the made-up nursery in tests/apps, in a temporary folder.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

import { ROOT, TARGET } from "./foxhand.js";
import { freePort } from "./site.js";
import { querySqlite } from "./sqlite.js";
import { until } from "./until.js";

const DJANGO = join(TARGET, "django");
const [USER, PASSWORD] = ["keeper", "only-for-this-test"];

export async function startDjango() {
  assert.ok(existsSync(DJANGO), `${DJANGO} is missing. scripts/test installs it.`);
  const [folder, port] = [await mkdtemp(join(tmpdir(), "foxhand-django-")), await freePort()];
  const env = {
    ...process.env,
    DJANGO_SETTINGS_MODULE: "nursery.settings",
    PYTHONDONTWRITEBYTECODE: "1",
    PYTHONPATH: [DJANGO, join(ROOT, "tests/apps")].join(delimiter),
  };
  const server = spawn("python3", ["-m", "nursery.serve", port, USER, PASSWORD], { cwd: folder, env, stdio: "ignore" });
  const ended = once(server, "exit");
  const url = (path = "/admin/") => `http://127.0.0.1:${port}${path}`;
  const django = {
    url,
    user: USER,
    password: PASSWORD,
    /** The arguments of a `browser_batch` that signs in. */
    signIn: {
      url: url("/admin/login/?next=/admin/"),
      steps: [
        { action: "set", label: "Username", text: USER },
        { action: "type", label: "Password", text: PASSWORD, submit: true, expect: "Site administration" },
      ],
    },
    sql: (query) => querySqlite(join(folder, "nursery.db"), query),
    async close() {
      server.kill("SIGKILL");
      await ended;
      await rm(folder, { recursive: true, force: true, maxRetries: 10 });
    },
  };
  await until(async () => (await fetch(url())).ok, "Django to answer", 120_000).catch(async (error) => {
    await django.close();
    throw error;
  });
  return django;
}
