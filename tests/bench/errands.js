// Calls, reply size and time for four errands in the Django admin, each checked in its database.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";

import { ERRANDS } from "../apps/errands.js";
import { connectClient } from "../support/client.js";
import { startDjango } from "../support/django.js";
import { FOXHAND } from "../support/index.js";
import { medians, timed, tokens } from "./figures.js";
import { SCRIPTS, asCode, asToolCalls, signInScript } from "./playwright-errands.js";
import { servers } from "./servers.js";

const ROUNDS = 3;
const peers = process.env.FOXHAND_PEERS ?? join(homedir(), ".cache/foxhand-peers");
const [foxhand, , , playwright] = servers({ binary: FOXHAND, peers });

const signInWithPlaywright = (django) => asToolCalls(django.signIn.url, signInScript(django));
const CONTESTANTS = [
  {
    title: "Foxhand",
    server: foxhand,
    signIn: (django) => [["browser_batch", django.signIn]],
    calls: (url, { steps }) => [["browser_batch", { url, steps, reply: "brief" }]],
  },
  {
    title: "Playwright MCP, with its tools",
    server: playwright,
    signIn: signInWithPlaywright,
    calls: (url, { name }) => asToolCalls(url, SCRIPTS[name]),
  },
  {
    title: "Playwright MCP, running a script",
    server: playwright,
    signIn: signInWithPlaywright,
    calls: (url, { name }) => asCode(url, SCRIPTS[name]),
  },
];

/** Each round has a new database. Signing in is not counted. */
async function round(client, { signIn, calls }) {
  const django = await startDjango();
  const sums = { calls: 0, characters: 0, ms: 0 };
  try {
    for (const call of signIn(django)) await client.call(...call);
    for (const errand of ERRANDS) {
      for (const call of calls(django.url(), errand)) {
        const { value, ms } = await timed(() => client.call(...call));
        Object.assign(sums, { calls: sums.calls + 1, characters: sums.characters + value.length, ms: sums.ms + ms });
      }
      assert.deepEqual(await django.sql(errand.query), errand.rows, errand.name);
    }
    return sums;
  } finally {
    await django.close();
  }
}

async function measure(contestant) {
  const home = await mkdtemp(join(tmpdir(), "foxhand-bench-"));
  const launch = await contestant.server.launch(home);
  const variables = Object.entries({ PATH: process.env.PATH, HOME: home, ...launch.env });
  const env = Object.fromEntries(variables.filter(([, value]) => value !== undefined));
  const client = await connectClient({ name: "bench", ...launch, env, cwd: home });
  try {
    return await medians(ROUNDS, () => round(client, contestant));
  } finally {
    await client.close();
    contestant.server.stop?.(env);
    await rm(home, { recursive: true, force: true, maxRetries: 10 });
  }
}

console.log(`| ${ERRANDS.length} errands | Calls | Reply tokens | Seconds |\n| --- | --: | --: | --: |`);
for (const contestant of CONTESTANTS) {
  if (contestant.server.lacks) console.error(`${contestant.title} is left out: it lacks ${contestant.server.lacks}.`);
  else {
    const { calls, characters, ms } = await measure(contestant);
    console.log(
      `| ${contestant.title} | ${calls} | ${tokens(characters).toLocaleString("en-US")} | ${(ms / 1000).toFixed(1)} |`,
    );
  }
}
