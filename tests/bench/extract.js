// Copying a list of many pages, beside merely loading those pages, and how that grows with the list.

import assert from "node:assert/strict";
import { join } from "node:path";

import { startFoxhand, startSite } from "../support/index.js";
import { megabytes } from "../support/processes.js";
import { medians, timed } from "./figures.js";

const ROWS_A_PAGE = 100;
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
    const times = await medians(ROUNDS, async () => {
      const loading = await timed(async () => {
        for (let page = 1; page <= pages; page++) await open(page);
      });
      const copying = await timed(async () => {
        await open(1);
        return client.call("browser_extract", { pages, path: join(foxhand.cwd, "orders.csv") });
      });
      assert.match(copying.value, new RegExp(`^${pages * ROWS_A_PAGE} rows from ${pages} pages`, "m"));
      return { loading: loading.ms, copying: copying.ms };
    });
    return { ...times, memory: megabytes((await foxhand.status()).pid, "VmHWM") };
  } finally {
    await Promise.all([foxhand.close(), site.close()]);
  }
}

const [small, large] = [await measure(10), await measure(100)];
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
