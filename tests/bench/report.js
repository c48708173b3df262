// The figures as Markdown tables and as an SVG chart.

const ROWS = [
  ["step", "A click, and the next page's controls (ms)"],
  ["planStep", "A click in a plan, with no controls listed (ms)"],
  ["open", "Opening an address, and its controls (ms)"],
  ["snapshot", "Snapshot (ms)"],
  ["largeSnapshot", "Snapshot of a large page (ms)"],
  ["largeTokens", "Snapshot of a large page (tokens)"],
  ["toolList", "Starting the server and listing its tools (ms)"],
  ["toolListTokens", "Tool list (tokens)"],
  ["firstPage", "First page, with the browser's start (ms)"],
  ["memory", "Server's memory, without the browser (MB)"],
];
const PANELS = [
  { title: "A click, and the next page's controls", unit: "ms", of: (result) => result.step },
  { title: "A snapshot", unit: "ms", of: (result) => result.snapshot },
  { title: "Replies in a race of three links", unit: "tokens", of: (result) => result.race?.tokens },
];

const figure = (number) => (number === undefined ? "" : Math.round(number).toLocaleString("en-US"));
const named = ({ title, version }) => `${title} ${version}`;

function table(head, rows) {
  const rule = head.map((_, column) => (column === 0 ? "---" : "--:"));
  return [head, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Each result has `id`, `title` and `version`, and the figures that apply to it. */
export function markdown(results, setting) {
  const ours = results.find(({ id }) => id === "foxhand");
  const peers = results.filter(({ id }) => id !== "foxhand" && id !== "firefox");
  const compares = ours && peers.length > 0;
  const mozilla = peers.find(({ id }) => id === "mozilla");
  const ratio = (key) => {
    if (peers.some((peer) => peer[key] === undefined)) return "";
    const toBest = (ours[key] / Math.min(...peers.map((peer) => peer[key]))).toFixed(2);
    // The start is mostly the browser's, so the other server on Firefox is the one to compare with.
    return key === "firstPage" && mozilla ? `${toBest}; ${(ours[key] / mozilla[key]).toFixed(2)} on Firefox` : toBest;
  };
  const rows = ROWS.map(([key, label]) => [
    label,
    ...results.map((result) => figure(result[key])),
    ...(compares ? [ratio(key)] : []),
  ]);
  const racers = results.flatMap((result) => [
    [result.title, result.race],
    [`${result.title}, with \`browse_goal\` and the built-in decider`, result.goalRace],
  ]);
  const races = racers
    .filter(([, race]) => race)
    .map(([title, { calls, tokens, ms }]) => [title, ...[calls, tokens, ms].map(figure)]);
  return [
    table(["", ...results.map(named), ...(compares ? ["Foxhand ÷ best peer"] : [])], rows),
    ...(races.length > 0 ? [table(["Race of three links", "Calls", "Reply tokens", "ms"], races)] : []),
    setting,
  ].join("\n\n");
}

export function chart(results) {
  const [width, left, longest, line] = [760, 180, 440, 24];
  const goalRuns = results.filter(({ goalRace }) => goalRace);
  const all = [
    ...results,
    ...goalRuns.map(({ id, title, goalRace }) => ({ id, title: `${title}, browse_goal`, race: goalRace })),
  ];
  const parts = [];
  let y = 4;
  for (const { title, unit, of } of PANELS) {
    const bars = all.filter((result) => of(result) !== undefined).toSorted((one, other) => of(one) - of(other));
    if (bars.length === 0) continue;
    parts.push(`<text x="16" y="${(y += 28)}" font-size="14" font-weight="600">${title}</text>`);
    y += 2;
    for (const result of bars) {
      const length = Math.max(2, Math.round((longest * of(result)) / of(bars.at(-1))));
      const colour = { foxhand: "#e2601f", firefox: "#d4d4d8" }[result.id] ?? "#8b8f9a";
      y += line;
      parts.push(
        `<text x="${left - 10}" y="${y}" text-anchor="end">${result.title}</text>`,
        `<rect x="${left}" y="${y - 13}" width="${length}" height="17" rx="2" fill="${colour}"/>`,
        `<text x="${left + length + 8}" y="${y}">${figure(of(result))} ${unit}</text>`,
      );
    }
    y += 10;
  }
  const size = `width="${width}" height="${y + 10}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${y + 10}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">`,
    "<title>Foxhand beside other browser servers. Shorter is better.</title>",
    `<rect ${size} rx="8" fill="#fff"/>`,
    ...parts,
    "</svg>\n",
  ].join("\n");
}
