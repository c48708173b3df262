// Measures Foxhand beside bare Firefox and the other servers that are installed. scripts/bench runs it.

import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { availableParallelism, cpus, homedir, tmpdir, totalmem, type } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

import { ROOT, firefoxPath } from "../support/index.js";
import { measureBareFirefox, measureBareStart } from "./bare-firefox.js";
import { DEBIAN_DOCS, serveCourse } from "./course.js";
import { medians } from "./figures.js";
import { measureServer, measureServerStart } from "./measure-server.js";
import { chart, markdown } from "./report.js";
import { servers } from "./servers.js";

const USAGE = `Usage: scripts/bench [OPTIONS] [foxhand|firefox|mozilla|chrome|playwright ...]
       scripts/bench capture|errands|extract|growth|idle

Measures those that are named, or else all that are installed. \`capture\` measures the cost of network capture,
\`errands\` whole errands beside Playwright MCP, \`extract\` the copying of a long list,
\`growth\` how time and memory grow with a page, and \`idle\` what the app and the bridge use at rest.

  --rounds N    Measured rounds, after one to warm up (5)
  --peers DIR   Where the other servers are installed (FOXHAND_PEERS, or ~/.cache/foxhand-peers)
  --docs DIR    The Python 3.11 documentation in HTML (${DEBIAN_DOCS})
  --write       Put the tables in docs/performance.md, and the chart beside it

FOXHAND_BIN picks a binary instead of a release build. To install the other servers, which also need Chromium and
geckodriver on the PATH:

  npm install --prefix ~/.cache/foxhand-peers @mozilla/firefox-devtools-mcp @playwright/mcp chrome-devtools-mcp`;

const [BEGIN, END] = ["<!-- scripts/bench: begin -->", "<!-- scripts/bench: end -->"];

function refuse(problem) {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const options = {
    rounds: { type: "string", default: "5" },
    peers: { type: "string", default: process.env.FOXHAND_PEERS ?? join(homedir(), ".cache/foxhand-peers") },
    docs: { type: "string", default: DEBIAN_DOCS },
    write: { type: "boolean" },
    help: { type: "boolean", short: "h" },
  };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error("--rounds takes a whole number from 1.");
    return { ...values, rounds: Number(values.rounds), names: positionals };
  } catch (error) {
    return refuse(error.message);
  }
}

function chooseContestants({ names, peers }) {
  const binary = resolve(
    process.env.FOXHAND_BIN ?? join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "release/foxhand"),
  );
  const [foxhand, ...others] = servers({ binary, peers: resolve(peers) }).map((server) => ({
    ...server,
    measure: (run) => measureServer(server, run),
    measureStart: (run) => measureServerStart(server, run),
  }));
  const version = () => /\d[\d.]*/.exec(execFileSync(firefoxPath(), ["--version"], { encoding: "utf8" }))[0];
  const all = [
    foxhand,
    { id: "firefox", title: "Bare Firefox", version, measure: measureBareFirefox, measureStart: measureBareStart },
    ...others,
  ];
  for (const name of names) {
    const contestant = all.find(({ id }) => id === name) ?? refuse(`There is no server named "${name}".`);
    if (contestant.lacks) refuse(`${contestant.title} needs ${contestant.lacks}.`);
  }
  const wanted = all.filter(({ id }) => names.length === 0 || names.includes(id));
  for (const { title, lacks } of wanted) if (lacks) console.error(`Left out ${title}, which needs ${lacks}.`);
  return wanted.filter(({ lacks }) => !lacks);
}

/** Each start gets an empty home, so that none has a warm profile and none touches the user's. */
async function inEmptyHome(measure, run) {
  const home = await mkdtemp(join(tmpdir(), "foxhand-bench-"));
  const env = { HOME: home, LANG: "C.UTF-8", MOZ_REMOTE_SETTINGS_DEVTOOLS: "1", PATH: process.env.PATH, TMPDIR: home };
  try {
    return await measure({ ...run, env });
  } finally {
    await rm(home, { recursive: true, force: true, maxRetries: 20 });
  }
}

async function measure({ id, title, version, measure, measureStart }, run) {
  const start = await medians(run.rounds, () => inEmptyHome(measureStart, run));
  return { id, title, version: version(), ...start, ...(await inEmptyHome(measure, run)) };
}

async function writeDocs(tables, svg) {
  const page = join(ROOT, "docs/performance.md");
  const before = await readFile(page, "utf8").catch((error) =>
    error.code === "ENOENT" ? "# Performance\n" : Promise.reject(error),
  );
  const block = `${BEGIN}\n![Foxhand beside other browser servers](images/performance.svg)\n\n${tables}\n${END}`;
  const [start, end] = [before.indexOf(BEGIN), before.indexOf(END)];
  await mkdir(join(ROOT, "docs/images"), { recursive: true });
  await writeFile(join(ROOT, "docs/images/performance.svg"), svg);
  await writeFile(
    page,
    start >= 0 && end > start
      ? before.slice(0, start) + block + before.slice(end + END.length)
      : `${before}\n${block}\n`,
  );
}

const options = readArguments();
if (options.help) {
  console.log(USAGE);
  process.exit(0);
}
const contestants = chooseContestants(options);
const site = await serveCourse(options.docs).catch((error) => refuse(error.message));
const results = [];
for (const contestant of contestants) {
  console.error(`Measuring ${contestant.title}…`);
  try {
    results.push(await measure(contestant, { site, rounds: options.rounds }));
  } catch (error) {
    console.error(`${contestant.title} did not finish: ${error.message}`);
    process.exitCode = 1;
  }
}
site.close();

const machine = `${type()}, ${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
const setting = `Measured by \`scripts/bench --rounds ${options.rounds}\` on ${machine}. Tokens are characters ÷ 4.`;
const tables = markdown(results, setting);
console.log(tables);
if (options.write && process.exitCode) console.error("The docs were left as they are.");
else if (options.write) await writeDocs(tables, chart(results));
