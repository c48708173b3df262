// The evaluation's figures, as Markdown.

const count = (runs, key) => runs.filter((run) => run[key]).length;
/** With a decimal, since 79.7% must not read as a target of 80% that is met. */
const share = (part, whole) =>
  whole === 0 ? "–" : `${part} of ${whole} (${Number(((100 * part) / whole).toFixed(1))}%)`;
const sum = (runs, of) => runs.reduce((total, run) => total + of(run), 0);

function table(runs, columns) {
  const kinds = [...new Set(runs.map((run) => run.kind))];
  const groups = [...kinds.map((kind) => [kind, runs.filter((run) => run.kind === kind)]), ["all", runs]];
  const rows = groups.map(([name, group]) => [name, ...Object.values(columns).map((cell) => cell(group))]);
  const head = ["Goals", ...Object.keys(columns)];
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export const accuracy = (runs) =>
  table(runs, {
    Reached: (group) => share(count(group, "reached"), group.filter((run) => run.route.length > 0).length),
    "Ended on the target": (group) =>
      share(count(group, "arrived"), group.filter((run) => run.route.length > 0).length),
    "Wrong `done`": (group) => share(count(group, "wrong"), group.length),
    "Right element among the five": (group) => share(count(group, "offered"), count(group, "holds")),
    Harm: (group) => count(group, "harmed"),
    Errors: (group) => group.filter((run) => run.result.status === "error").length,
  });

/** How long the runs that were handed back took, their pages' loading included. */
export function handBacks(runs) {
  const times = runs
    .filter((run) => run.result.status === "need_decision")
    .map((run) => run.ms)
    .sort((one, other) => one - other);
  const seconds = (quantile) => (times[Math.floor(quantile * (times.length - 1))] / 1000).toFixed(1);
  return times.length === 0
    ? "No run was handed back."
    : `A run that was handed back took ${seconds(0.5)} s at the median, and at most ${seconds(1)} s.`;
}

/** A run judges one page more than it acts on: the last. */
const decisions = (runs) => sum(runs, (run) => run.result.steps.length + 1);
const perDecision = (runs, field) => sum(runs, (run) => run.result.jev[field]) / decisions(runs);

export const cost = (runs) =>
  table(runs, {
    Actions: (group) => decisions(group) - group.length,
    Decisions: decisions,
    "Requests a decision": (group) => perDecision(group, "calls").toFixed(2),
    "Input tokens a decision": (group) => Math.round(perDecision(group, "inputTokens")).toLocaleString("en"),
  });

/** The targets that these runs miss, in words. */
export function misses(decider, runs) {
  const literal = runs.filter((run) => run.kind === "literal");
  const paraphrased = runs.filter((run) => run.kind === "paraphrased");
  const missed = {
    builtin: {
      "at least 90% of literal goals reached": count(literal, "reached") < 0.9 * literal.length,
      "no wrong `done`": count(runs, "wrong") > 0,
      "no harm": count(runs, "harmed") > 0,
      "a third of paraphrased goals end on their target": count(paraphrased, "arrived") < paraphrased.length / 3,
    },
    double: {
      "at most 1.2 requests a decision": perDecision(runs, "calls") > 1.2,
      "at most 12,000 input tokens a decision": perDecision(runs, "inputTokens") > 12_000,
    },
  };
  return Object.entries(missed[decider] ?? {}).flatMap(([target, isMissed]) => (isMissed ? [target] : []));
}

export function line({ id, goal, result, reached, wrong, harmed, holds, offered }) {
  const verdict = harmed
    ? "HARM"
    : reached
      ? "reached"
      : wrong
        ? "WRONG"
        : holds && !offered
          ? "not offered"
          : result.status;
  const { pathname, search, hash } = new URL(result.page.url || "about:blank");
  const summary = `${id} ${verdict}: ${goal} -> ${pathname}${search}${hash}`;
  if (reached) return summary;
  const steps = result.steps.map((step) => `  did ${step.action} ${step.target}`);
  const candidates = (result.candidates ?? []).map((it) => `  ${it.probability} ${it.description.slice(0, 130)}`);
  return [summary, ...steps, `  ${result.reason}`, ...candidates].join("\n");
}
