// Copying a list of many pages, beside merely loading those pages, and how that grows with the list.

import assert from "node:assert/strict";
import { join } from "node:path";

import { startFoxhand, startSite } from "../support/index.js";
import { megabytes } from "../support/processes.js";
import { medians, timed } from "./figures.js";

const ROWS_A_PAGE = 100;
const MOST_PAGES = 100;
const ROUNDS = 3;
/** Of the time that loading takes. */
const TARGET = 1.3;

function listPage(page, pages) {
  const row = (n) => `<tr><td><a href="/order/${n}">${n}</a><td>Customer ${n % 97}<td>${n % 28}.50<td>Paid`;
  const rows = Array.from({ length: ROWS_A_PAGE }, (_, at) => row((page - 1) * ROWS_A_PAGE + at));
  const next = page < pages ? `<a rel="next" href="?page=${page + 1}">Next</a>` : "";
  return `<!doctype html><table><tr><th>Order<th>Customer<th>Total<th>State${rows.join("")}</table>${next}`;
}

async function measure(pages) {
  const site = await startSite({
    "/orders": ({ url }, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end(listPage(Number(url.split("=")[1]), pages)),
  });
  const foxhand = await startFoxhand();
  try {
    const client = await foxhand.connect();
    const open = (page) => client.call("browser_navigate", { url: site.url(`/orders?page=${page}`), reply: "brief" });
    // Firefox clears pages away seconds after they were left, so a short list is repeated until it has paid for that too.
    const repeats = MOST_PAGES / pages;
    const meanOf = async (work) => {
      const { ms } = await timed(async () => {
        for (let done = 0; done < repeats; done++) await work();
      });
      return ms / repeats;
    };
    const load = async () => {
      for (let page = 1; page <= pages; page++) await open(page);
    };
    const copy = async () => {
      await open(1);
      const reply = await client.call("browser_extract", { pages, path: join(foxhand.cwd, "orders.csv") });
      assert.match(reply, new RegExp(`^${pages * ROWS_A_PAGE} rows from ${pages} pages`, "m"));
    };
    const times = await medians(ROUNDS, async () => ({ loading: await meanOf(load), copying: await meanOf(copy) }));
    return { ...times, memory: megabytes((await foxhand.status()).pid, "VmHWM") };
  } finally {
    await Promise.all([foxhand.close(), site.close()]);
  }
}

const [small, large] = [await measure(MOST_PAGES / 10), await measure(MOST_PAGES)];
console.log("| | 1,000 rows on 10 pages | 10,000 on 100 | Factor |\n| --- | --: | --: | --: |");
const NAMES = {
  loading: "Loading the pages (ms)",
  copying: "Copying their rows (ms)",
  memory: "The bridge's peak memory (MB)",
};
for (const [key, name] of Object.entries(NAMES)) {
  const [one, other] = [small[key], large[key]].map((figure) => Math.round(figure).toLocaleString("en-US"));
  console.log(`| ${name} | ${one} | ${other} | ${(large[key] / small[key]).toFixed(1)} |`);
}
if (large.copying > large.loading * TARGET) process.exitCode = 1;
