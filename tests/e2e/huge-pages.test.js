// Pages that are too large in each direction. Every tool answers within its limits, and the far end can be reached.

import assert from "node:assert/strict";
import { test } from "node:test";

import { useBrowser } from "../support/browsing.js";
import { has, refOf } from "../support/index.js";

const browsing = useBrowser();
const { show, call, page } = browsing;
const times = (count, html) => Array.from({ length: count }, (_, n) => html(n)).join("");

async function staysWithinLimits() {
  assert.ok((await call("browser_snapshot")).length < 14_000);
  for (const [tool, args] of [
    ["browser_snapshot", { limit: 1000 }],
    ["browser_read"],
    ["browser_read", { format: "html", maxChars: 50_000 }],
    ["jev_rank", { goal: "the needle" }],
  ]) {
    assert.ok((await call(tool, args)).length <= 50_000, tool);
  }
}

async function needleIsClicked() {
  const ref = refOf(await call("browser_find", { text: "Needle" }), "Needle");
  has(await call("browser_act", { action: "click", ref }), "Result: found");
}

const NEEDLE = `<button onclick="out('found')">Needle</button>`;

test("100,000 links", async () => {
  has(
    await show(`<ul>${times(100_000, (n) => `<li><a href="/item/${n}">Item ${n}</a>`)}</ul>${NEEDLE}`),
    'link "Item 0"',
    /offset/,
  );
  await staysWithinLimits();
  has(await call("browser_snapshot", { offset: 99_990 }), 'link "Item 99999"');
  await needleIsClicked();
});

test("nesting 5,000 deep", async () => {
  // The parser stops nesting long before that. Boxes nested so deep would crash Firefox itself.
  const nest = `let inner = document.body;
    for (let depth = 0; depth < 5000; depth++) (inner = inner.appendChild(document.createElement("span"))).style.display = "contents";
    inner.innerHTML = \`${NEEDLE}\``;
  has(await show(`<h1>Deep</h1><script>${nest}</script>`), 'button "Needle"');
  await staysWithinLimits();
  await needleIsClicked();
});

test("200 frames", async () => {
  const frame = page("<button>Hay</button>");
  has(
    await show(
      `${times(199, (n) => `<iframe src="${frame}?${n}" height="40"></iframe>`)}<iframe src="${page(NEEDLE)}"></iframe>`,
    ),
    'button "Hay"',
  );
  await call("browser_wait", { text: "Needle", timeoutMs: 40_000 });
  await staysWithinLimits();
  await needleIsClicked();
});

test("a 10 MB attribute", async () => {
  const huge = "x".repeat(10_000_000);
  for (const html of [
    `<a href="/${huge}">Link</a>`,
    `<button aria-label="${huge}">B</button>`,
    `<input value="${huge}" aria-label="Field" type="hidden"><p class="${huge}" onclick="">Text</p>`,
  ]) {
    has(await show(html + NEEDLE), 'button "Needle"');
    await staysWithinLimits();
    await needleIsClicked();
  }
});
