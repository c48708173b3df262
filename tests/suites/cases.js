// Small pages, each with steps and the right replies. Every JSON file in pages/cases lists the cases of one kind.
//
// A step finds its element by name in a fresh snapshot (with `stale`, in the first one), or is a `call` of any tool.
// `fails` expects an error, and null accepts either. `has` and `lacks` check the reply for texts, `matches` and `misses`
// for regular expressions that ignore case. `keep` is one whose first group stands for "$KEPT" in later calls, where
// "$BASE" is the folder of the pages and "$HOST" its host and port.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";

import { has, lacks, refOf, slow } from "../support/index.js";

const FOLDER = new URL("../pages/cases/", import.meta.url);

export const CASES = readdirSync(FOLDER)
  .filter((file) => file.endsWith(".json"))
  .flatMap((file) => JSON.parse(readFileSync(new URL(file, FOLDER), "utf8")));

/** Runs one case with any client. `cwd` is the client's working directory. */
export async function runCase({ page, steps }, { client, site, cwd }) {
  site.routes["/slow"] = (request, response) =>
    slow(Number(/ms=(\d+)/.exec(request.url)?.[1] ?? 1200), "ok")(request, response);
  const first = await client.open(site.url(`/cases/${page}`));
  let kept = "";
  for (const step of steps) {
    const { text, isError } = await client.attempt(...(await callFor(step, { client, site, cwd, first, kept })));
    if (step.fails !== null) assert.equal(isError, step.fails ?? false, `${step.do} ${step.label ?? ""}: ${text}`);
    has(text, ...(step.has ?? []), ...(step.matches ?? []).map(patternOf));
    lacks(text, ...(step.lacks ?? []), ...(step.misses ?? []).map(patternOf));
    if (step.keep) [, kept] = new RegExp(step.keep).exec(text) ?? assert.fail(`No ${step.keep} in:\n${text}`);
  }
}

/** A leading `(?m)` makes `^` and `$` match at each line. */
const patternOf = (source) => new RegExp(source.replace(/^\(\?m\)/, ""), source.startsWith("(?m)") ? "im" : "i");

async function callFor(step, { client, site, cwd, first, kept }) {
  const { do: action, label, stale, text, submit, accept, file } = step;
  if (action === "snapshot" || action === "read") return [`browser_${action}`];
  if (action === "scroll") return ["browser_scroll", { direction: "down" }];
  if (action === "dialog") return ["browser_dialog", { accept, text }];
  if (action === "call") {
    const written = JSON.stringify(step.arguments ?? {})
      .replaceAll("$BASE", site.url("/cases"))
      .replaceAll("$HOST", new URL(site.url()).host)
      .replaceAll('"$KEPT"', /^\d+$/.test(kept) ? kept : JSON.stringify(kept));
    return [step.tool, JSON.parse(written)];
  }
  const ref = refOf(stale ? first : await client.call("browser_snapshot"), label);
  if (action !== "upload") return ["browser_act", { action, ref, text, submit }];
  await writeFile(join(cwd, file), "hello");
  return ["browser_upload", { ref, paths: [join(cwd, file)] }];
}
