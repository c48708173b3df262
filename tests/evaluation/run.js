// Runs the goals through a real MCP client and Firefox. See docs/evaluation.md.
import { parseArgs } from "node:util";

import { startFoxhand } from "../support/index.js";
import { runOnApplications } from "./applications.js";
import { LARGE_PAGES, startDouble, teachRoute } from "./double.js";
import { GOALS } from "./goals.js";
import { judge } from "./judge.js";
import { accuracy, cost, handBacks, line, misses } from "./report.js";
import { serveDocs } from "./sites.js";

const USAGE =
  "Usage: scripts/evaluate [--decider builtin|jev|double] [--half held-out|tuning|both] [--only PATTERN] [--no-models] [--verbose]";

function readOptions() {
  const text = (fallback) => ({ type: "string", default: fallback });
  const flag = { type: "boolean" };
  const options = {
    decider: text("builtin"),
    half: text("held-out"),
    only: text(""),
    "no-models": flag,
    verbose: flag,
  };
  const { values } = parseArgs({ options });
  if (!["builtin", "jev", "double"].includes(values.decider))
    throw new Error(`There is no decider "${values.decider}".`);
  const isWanted = ({ id, half }) => [half, "both"].includes(values.half) && new RegExp(values.only).test(id);
  const goals = GOALS.filter(isWanted);
  return {
    ...values,
    models: !values["no-models"],
    goals: values.decider === "double" ? [...goals, ...LARGE_PAGES] : goals,
  };
}

/** The run has a home of its own and no keychain, so the key comes from the environment. */
function deciderVariables(decider) {
  if (decider === "builtin") return {};
  const { TYPESAFE_API_KEY, TYPESAFE_BASE_URL, TYPESAFE_DEFAULT_MODEL } = process.env;
  if (!TYPESAFE_API_KEY && !TYPESAFE_BASE_URL)
    throw new Error("Set TYPESAFE_API_KEY, or TYPESAFE_BASE_URL for a local server.");
  return { TYPESAFE_API_KEY, TYPESAFE_BASE_URL, TYPESAFE_DEFAULT_MODEL };
}

/** A call that fails before its run begins counts as a run that ended in an error. */
async function pursue(client, args) {
  const { text } = await client.attempt("browse_goal", args);
  const failed = {
    status: "error",
    reason: text,
    steps: [],
    page: { url: args.url },
    jev: { calls: 0, inputTokens: 0 },
  };
  return text.startsWith("{") ? JSON.parse(text) : failed;
}

async function evaluate({ decider, half, only, goals, models, verbose }, closers) {
  const double = decider === "double" ? await startDouble() : undefined;
  if (double) closers.push(double);
  const env = double?.env ?? deciderVariables(decider);
  const sites = {};
  for (const name of new Set(goals.map((goal) => goal.site))) closers.push((sites[name] = await serveDocs(name)));
  const foxhand = await startFoxhand({ env, models });
  closers.push(foxhand);
  const client = await foxhand.connect();

  const runs = [];
  const keep = (run) => (runs.push(run), process.stderr.write(verbose ? `${line(run)}\n` : "."));
  // The double has no labels for them.
  if (!double)
    for await (const run of runOnApplications(client, pursue, (kind) => new RegExp(only).test(kind))) keep(run);
  for (const labelled of goals) {
    if (double) await teachRoute(double, client, sites[labelled.site], labelled);
    const url = sites[labelled.site].url(`/${labelled.start}`);
    const started = performance.now();
    const result = await pursue(client, { goal: labelled.goal, url, ...labelled.args });
    keep({ ...labelled, result, ms: performance.now() - started, ...(await judge(client, labelled, result)) });
  }
  if (runs.length === 0) throw new Error("No goal matches.");
  console.log(`\nDecider: ${decider}. Half: ${half}. The goals are model-labelled.`);
  if (double)
    console.log(
      `The double answers from the labels, and took ${runs.filter((run) => run.reached).length} runs to their target.`,
    );
  else console.log(`\n${accuracy(runs)}`);
  console.log(`\n${decider === "builtin" ? handBacks(runs) : cost(runs)}`);
  for (const target of misses(decider, runs)) {
    console.log(`Missed: ${target}.`);
    process.exitCode = 1;
  }
}

const closers = [];
try {
  await evaluate(readOptions(), closers);
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exitCode = 1;
} finally {
  await Promise.all(closers.map((closer) => closer.close()));
}
