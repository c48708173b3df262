// A real Gitea, with one user and one repository, in a temporary folder.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chown, copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

import { TARGET } from "./foxhand.js";
import { freePort } from "./site.js";
import { querySqlite } from "./sqlite.js";
import { until } from "./until.js";

const PROGRAM = process.env.GITEA_PATH ?? join(TARGET, "gitea/bin/gitea");
const [USER, PASSWORD] = ["maker", "only-for-this-test"];
const NOBODY = 65534;

const run = promisify(execFile);

const settings = (folder, port) => `WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
`;

/** The repository is public, and has a README and no issues. */
export async function startGitea() {
  assert.ok(existsSync(PROGRAM), `${PROGRAM} is missing. scripts/test installs it.`);
  const [folder, port] = [await mkdtemp(join(tmpdir(), "foxhand-gitea-")), await freePort()];
  const [program, ini] = [join(folder, "gitea"), join(folder, "app.ini")];
  // Gitea refuses to run as root, and another user may not reach the folder that it was installed in.
  const owner = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : null;
  await Promise.all([copyFile(PROGRAM, program), writeFile(ini, settings(folder, port))]);
  if (owner) for (const path of [folder, ini]) await chown(path, NOBODY, NOBODY);
  const options = { cwd: folder, env: { HOME: folder, PATH: process.env.PATH }, ...owner };
  const server = spawn(program, ["--config", ini, "web"], { ...options, stdio: "ignore" });
  const ended = once(server, "exit");
  const url = (path = "/") => `http://127.0.0.1:${port}${path}`;

  const gitea = {
    url,
    user: USER,
    password: PASSWORD,
    repository: `${USER}/kiln`,
    /** Calls Gitea's API as the user. */
    async api(path, body, method = body ? "POST" : "GET") {
      const headers = { authorization: `Basic ${btoa(`${USER}:${PASSWORD}`)}`, "content-type": "application/json" };
      const response = await fetch(url(`/api/v1/${path}`), { method, headers, body: JSON.stringify(body) });
      const text = await response.text();
      assert.ok(response.ok, `${method} ${path}: ${text}`);
      return text && JSON.parse(text);
    },
    /** The rows of a query on its database, each as a list. */
    sql: (query) => querySqlite(join(folder, "gitea.db"), query),
    async close() {
      server.kill("SIGKILL");
      await ended;
      await rm(folder, { recursive: true, force: true, maxRetries: 10 });
    },
  };
  try {
    await until(async () => (await fetch(url("/api/healthz"))).ok, "Gitea to answer", 120_000);
    const account = ["--username", USER, "--password", PASSWORD, "--email", `${USER}@example.test`];
    await run(
      program,
      ["--config", ini, "admin", "user", "create", ...account, "--admin", "--must-change-password=false"],
      options,
    );
    await gitea.api("user/repos", { name: "kiln", auto_init: true, readme: "Default" });
  } catch (error) {
    await gitea.close();
    throw error;
  }
  return gitea;
}
