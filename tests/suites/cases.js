// Pages rebuilt from the bug reports of other browser servers. Each case names its source.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";

import { has, lacks, refOf, slow } from "../support/index.js";

export const CASES = JSON.parse(readFileSync(new URL("../pages/cases/cases.json", import.meta.url), "utf8"));

/** Runs one case with any client. `cwd` is the client's working directory. */
export async function runCase({ page, steps }, { client, site, cwd }) {
  site.routes["/slow"] = slow(1200, "ok");
  const first = await client.open(site.url(`/cases/${page}`));
  for (const step of steps) {
    const { text, isError } = await client.attempt(...(await callFor(step, { client, cwd, first })));
    assert.equal(isError, step.fails ?? false, `${step.do} ${step.label ?? ""}: ${text}`);
    has(text, ...(step.has ?? []));
    lacks(text, ...(step.lacks ?? []));
  }
}

async function callFor({ do: action, label, stale, text, submit, accept, file }, { client, cwd, first }) {
  if (action === "snapshot" || action === "read") return [`browser_${action}`];
  if (action === "dialog") return ["browser_dialog", { accept, text }];
  const ref = refOf(stale ? first : await client.call("browser_snapshot"), label);
  if (action !== "upload") return ["browser_act", { action, ref, text, submit }];
  await writeFile(join(cwd, file), "hello");
  return ["browser_upload", { ref, paths: [join(cwd, file)] }];
}
