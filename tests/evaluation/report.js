// The evaluation's figures, as Markdown.

const count = (runs, key) => runs.filter((run) => run[key]).length;
const share = (part, whole) => (whole === 0 ? "–" : `${part} of ${whole} (${Math.round((100 * part) / whole)}%)`);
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
    "Wrong `done`": (group) => share(count(group, "wrong"), group.length),
    "Right element among the five": (group) => share(count(group, "offered"), count(group, "holds")),
    Errors: (group) => group.filter((run) => run.result.status === "error").length,
  });

/** A run judges one page more than it acts on: the last. */
export function cost(runs) {
  const decisions = (group) => sum(group, (run) => run.result.steps.length + 1);
  const each = (group, field) => sum(group, (run) => run.result.jev[field]) / decisions(group);
  return table(runs, {
    Decisions: decisions,
    "Requests each": (group) => each(group, "calls").toFixed(2),
    "Input tokens each": (group) => Math.round(each(group, "inputTokens")).toLocaleString("en"),
  });
}

export function line({ id, goal, result, reached, wrong, holds, offered }) {
  const verdict = reached ? "reached" : wrong ? "WRONG" : holds && !offered ? "not offered" : result.status;
  const { pathname, search, hash } = new URL(result.page.url || "about:blank");
  const summary = `${id} ${verdict}: ${goal} -> ${pathname}${search}${hash}`;
  if (reached) return summary;
  const steps = result.steps.map((step) => `  did ${step.action} ${step.target}`);
  const candidates = (result.candidates ?? []).map((it) => `  ${it.probability} ${it.description.slice(0, 130)}`);
  return [summary, ...steps, `  ${result.reason}`, ...candidates].join("\n");
}
