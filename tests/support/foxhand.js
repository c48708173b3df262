// The real binary, for a user who exists only during the test.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { connectClient } from "./client.js";
import { firefoxPath, quietFlags } from "./firefox.js";
import { freePort } from "./site.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"));
export const FOXHAND = resolve(process.env.FOXHAND_BIN ?? join(TARGET, "debug/foxhand"));

/** The folder with the real language model, which scripts/test and scripts/evaluate fetch. */
export function modelsFolder() {
  const folder = join(TARGET, "models-home/models");
  if (!existsSync(folder)) throw new Error(`${folder} is missing. scripts/test fetches it.`);
  return folder;
}

const PASSED_ON = ["PATH", "FOXHAND_EXTENSION_DIR", "FOXHAND_LOG"];
const launches = ([command, action]) =>
  ["call", "demo", "doctor", "goal", "mcp"].includes(command) ||
  ["firefox start", "firefox sign-in", "routine run", "routine record"].includes(`${command} ${action}`);

/**
 * Makes a home directory with a port of its own, no keychain and a headless Firefox. Nothing runs until it is used.
 * `env` adds variables, or removes those that are `undefined`; `settings` is the text of settings.toml.
 * `launchFlags` go to every command that may start Firefox. `models` installs the language model.
 */
export async function startFoxhand({ env: extra = {}, settings, launchFlags = quietFlags, models = false } = {}) {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "foxhand-test-")));
  const [userHome, home, cwd, temporary] = ["user", "user/.foxhand", "project", "tmp"].map((name) =>
    join(folder, name),
  );
  const downloads = join(userHome, "Downloads");
  for (const path of [home, downloads, cwd, temporary]) await mkdir(path, { recursive: true });
  if (settings !== undefined) await writeFile(join(home, "settings.toml"), settings);
  if (models) await symlink(modelsFolder(), join(home, "models"));
  const port = await freePort();
  const env = {
    ...Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]])),
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${folder}/no-bus`,
    FIREFOX_HEADLESS: "1",
    FIREFOX_PATH: firefoxPath(),
    FOXHAND_HOME: home,
    HF_ENDPOINT: `http://127.0.0.1:${await freePort()}`,
    HOME: userHome,
    JEV_BRIDGE_PORT: String(port),
    LANG: "C.UTF-8",
    MOZ_REMOTE_SETTINGS_DEVTOOLS: "1",
    TMPDIR: temporary,
    XDG_RUNTIME_DIR: temporary,
    ...extra,
  };
  const clients = [];
  const children = new Set();

  function command(args, more, program = FOXHAND) {
    const variables = Object.entries({ ...env, ...more }).filter(([, value]) => value !== undefined);
    const before = ["firefox", "routine"].includes(args[0]) ? 2 : 1;
    const quiet = launches(args) ? launchFlags : [];
    return {
      command: program,
      args: [...args.slice(0, before), ...quiet, ...args.slice(before)],
      env: Object.fromEntries(variables),
      cwd,
    };
  }

  /** Starts `foxhand ARGS`. The child's `output` grows as it prints, and `ended` gives `{ code, stdout, stderr }`. */
  function start(args, { env: more, input, program } = {}) {
    const full = command(args, more, program);
    const child = spawn(full.command, full.args, full);
    child.output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (child.output[name] += text));
    child.stdin.on("error", () => {});
    if (input !== undefined) child.stdin.end(input);
    children.add(child);
    child.ended = once(child, "close")
      .then(([code]) => ({ code, ...child.output }))
      .finally(() => children.delete(child));
    return child;
  }

  /** Runs `foxhand ARGS` to its end. */
  const run = (args, options) => start(args, { input: "", ...options }).ended;

  async function exitsWith(expected, args, options) {
    const { code, stdout, stderr } = await run(args, options);
    assert.equal(code, expected, `foxhand ${args.join(" ")} exited with ${code}:\n${stdout}${stderr}`);
    return { stdout, stderr };
  }

  return {
    /** Change it before the first use, for instance to add a desktop. */
    env,
    /** FOXHAND_HOME. */
    home,
    userHome,
    downloads,
    /** The clients' working directory. */
    cwd,
    port,
    start,
    run,
    /** The standard output of a command that must succeed. */
    succeeds: async (args, options) => (await exitsWith(0, args, options)).stdout,
    /** The standard error of a command that must exit with 1. */
    fails: async (args, options) => (await exitsWith(1, args, options)).stderr,
    status: async () => JSON.parse((await run(["status", "--json"])).stdout),

    /** Starts `foxhand mcp ARGS`, and connects to it. */
    async connect({ args = [], env: more, name = "test", program } = {}) {
      const client = await connectClient({ name, ...command(["mcp", ...args], more, program) });
      clients.push(client);
      return client;
    },

    /** Ends the clients, the bridge and Firefox, and removes the home. */
    async close() {
      await Promise.all(clients.map((client) => client.close()));
      await run(["bridge", "stop"]);
      await Promise.all([...children].map((child) => (child.kill("SIGKILL"), child.ended)));
      if (process.env.FOXHAND_KEEP_HOME) console.log(`Kept ${folder}`);
      else await rm(folder, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}

/** `startFoxhand`, closed when the test `t` ends. */
export async function newUser(t, options) {
  const foxhand = await startFoxhand(options);
  t.after(foxhand.close);
  return foxhand;
}
