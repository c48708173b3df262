// How time and memory grow from a page of 10,000 links to one of 100,000. Each size gets a bridge and a Firefox of its own.

import { descendants, startFoxhand, startSite } from "../support/index.js";
import { megabytes } from "../support/processes.js";
import { medians, timed } from "./figures.js";

const SIZES = [10_000, 100_000];
const ROUNDS = 5;
/** Timings at the small size vary by about this much from run to run. */
const TOLERANCE = 1.15;

async function measure(site, links) {
  const url = site.page(
    `<ul>${Array.from({ length: links }, (_, n) => `<li><a href="/item/${n}">Item ${n}</a>`).join("")}</ul>`,
  );
  const foxhand = await startFoxhand();
  try {
    const client = await foxhand.connect();
    const ms = async (tool, args) => (await timed(() => client.call(tool, args))).ms;
    // Reads come first, on one copy of the page: later Firefox is also busy clearing away the copies that were left.
    await client.open(url);
    const reads = await medians(ROUNDS, async () => ({
      "A snapshot (ms)": await ms("browser_snapshot"),
      "A snapshot of its end (ms)": await ms("browser_snapshot", { offset: links - 10 }),
      "Finding its last link (ms)": await ms("browser_find", { text: `Item ${links - 1}` }),
      "Ranking every link (ms)": await ms("jev_rank", { goal: `open item ${links - 1}` }),
    }));
    const opening = await medians(ROUNDS, async () => ({ "Opening it (ms)": await ms("browser_navigate", { url }) }));
    const { pid, browsers } = await foxhand.status();
    const firefox = [browsers[0].pid, ...descendants(browsers[0].pid)];
    return {
      ...opening,
      ...reads,
      "The bridge's peak memory (MB)": megabytes(pid, "VmHWM"),
      "Firefox's peak memory (MB)": firefox.reduce((sum, each) => sum + megabytes(each, "VmHWM"), 0),
    };
  } finally {
    await foxhand.close();
  }
}

const site = await startSite();
const [small, large] = [await measure(site, SIZES[0]), await measure(site, SIZES[1])];
await site.close();

const whole = (number) => Math.round(number).toLocaleString("en-US");
console.log(`| | ${SIZES.map((links) => `${whole(links)} links`).join(" | ")} | Factor |\n| --- | --: | --: | --: |`);
for (const name of Object.keys(small)) {
  const factor = large[name] / small[name];
  console.log(`| ${name} | ${whole(small[name])} | ${whole(large[name])} | ${factor.toFixed(1)} |`);
  if (factor > (SIZES[1] / SIZES[0]) * TOLERANCE) process.exitCode = 1;
}
