// Getting data out: `browser_extract`, and `find` and `urls` of `browser_read`.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { extracted, listsSuite } from "../suites/lists.js";
import { useBrowser } from "../support/browsing.js";
import { startGitea } from "../support/gitea.js";
import { contentOf, freePort, has, lacks } from "../support/index.js";

const browsing = useBrowser();

listsSuite(browsing);

test("a CSV file keeps accents, numbers and formulas as they are, and overwrites nothing", async () => {
  const path = join(browsing.foxhand.cwd, "rows.csv");
  await writeFile(path, "mine");
  await browsing.show(`<table><tr><th>=Name<th>Sum<tr><td>Zoë "Z", Jr.<br>Łódź<td>-4.50<tr><td>=1+1<td>a;=2</table>`);
  has(await browsing.call("browser_extract", { path }), "rows (2).csv");
  assert.equal(await readFile(path, "utf8"), "mine");
  const expected = `\ufeff"'=Name","Sum"\r\n"Zoë ""Z"", Jr.\nŁódź",-4.50\r\n"'=1+1","a;=2"\r\n`;
  assert.equal(await readFile(path.replace(".csv", " (2).csv"), "utf8"), expected);
});

test("a file of another kind, or in a place that is not allowed, is refused", async () => {
  await browsing.client.fails("browser_extract", { path: "rows.xlsx" }, "bad_argument");
  await browsing.client.fails("browser_extract", { path: join(browsing.foxhand.home, "rows.csv") }, "not_allowed");
  await browsing.client.fails("browser_extract", { pages: 501 }, "bad_argument");
});

test("a next page on a blocked site is not loaded", async (t) => {
  await browsing.foxhand.succeeds(["sites", "block", "closed.test"]);
  t.after(() => browsing.foxhand.succeeds(["sites", "forget", "closed.test"]));
  const list = (name) => `<ul><li>${name} one<li>${name} two</ul>`;
  const closed = browsing.page(list("Secret"), "closed.test");
  await browsing.show(`${list("Open")}<a rel=next href="${closed}">Next</a>`);
  const reply = await browsing.call("browser_extract", { pages: 2 });
  has(reply, "2 rows from 1 page", "blocked closed.test");
  assert.equal(browsing.site.hits(new URL(closed).pathname), 0);
});

test("find gives the passages that hold the words, each under its heading", async () => {
  const filler = "<p>Nothing of note stands in this rather long paragraph of the page.</p>".repeat(300);
  await browsing.show(
    `<h2>Shipping</h2>${filler}<h2>Returns</h2><p>The refund period is thirty days from the delivery.</p>${filler}`,
  );
  const found = contentOf(await browsing.call("browser_read", { find: "Refund period" }));
  const [, offset] =
    /^\[offset (\d+)\]\n## Returns\nThe refund period is thirty days from the delivery\.$/.exec(found) ??
    assert.fail(found);
  has(contentOf(await browsing.call("browser_read", { offset: Number(offset) })), /^The refund period/);
  has(await browsing.call("browser_read", { find: "fund" }), 'No passage holds "fund".');
});

test("urls reads several pages, and one that fails does not cost the others", async () => {
  const urls = [
    browsing.page("<p>Apples cost 3.<p>Pears"),
    `http://127.0.0.1:${await freePort()}/`,
    browsing.page("<p>Apples cost 4."),
  ];
  const reply = await browsing.call("browser_read", { urls, find: "apples" });
  has(reply, /1 of 3: [^]*cost 3[^]*2 of 3: .* was not read[^]*3 of 3: [^]*cost 4/);
  await browsing.client.fails("browser_read", { urls: [urls[0], "javascript:void 0"] }, "not_allowed");
});

test("every open issue of Gitea comes out in one call", async (t) => {
  const gitea = await startGitea();
  t.after(gitea.close);
  const repository = `repos/${gitea.repository}`;
  const label = await gitea.api(`${repository}/labels`, { name: "glaze", color: "#336699" });
  for (let number = 1; number <= 46; number++) {
    const title = number % 10 === 0 ? "The kiln is cold" : `Crack ${number} in the café's bowl`;
    await gitea.api(`${repository}/issues`, { title, closed: number % 9 === 0, labels: number % 3 ? [] : [label.id] });
  }
  await browsing.client.open(gitea.url(`/${gitea.repository}/issues`));
  const { rows, reply } = await extracted(browsing, { pages: 10 });
  has(reply, "41 rows from 3 pages. That is the end of the list.");
  lacks(reply, "column 1");
  const open = await gitea.sql("select name, `index` from issue where not is_closed order by `index` desc");
  const [title] = Object.keys(rows[0]);
  assert.deepEqual(
    rows.map((row) => [row[title], row[`${title} link`]]),
    open.map(([name, number]) => [name, gitea.url(`/${gitea.repository}/issues/${number}`)]),
  );
});
