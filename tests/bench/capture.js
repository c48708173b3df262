// What network capture adds to the load of a page of 90 static files and 10 fetches, none of them cached.
// Two Firefoxes take turns: one has the extension as it ships, the other a copy without its network part.
// Usage: node tests/bench/capture.js [ROUNDS]

import assert from "node:assert/strict";
import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { ROOT, startFoxhand, startSite } from "../support/index.js";

const ROUNDS = Number(process.argv[2] ?? 30);
const WARM_UP = 5;
const ALLOWED = 0.35;
/** Lets one Firefox finish its housekeeping before the other is timed. */
const REST_MS = 400;

const FILES = {
  "/file.js": ["text/javascript", `/* ${"x".repeat(4000)} */`],
  "/file.css": ["text/css", `/* ${"x".repeat(4000)} */`],
  "/file.svg": [
    "image/svg+xml",
    `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><!-- ${"x".repeat(4000)} --></svg>`,
  ],
  "/data": ["application/json", JSON.stringify({ text: "x".repeat(10_000) })],
};

/** The page times itself, from the start of its navigation until it has loaded and has read every fetch. */
function page(round) {
  const thirty = (tag) => Array.from({ length: 30 }, (_, index) => tag(`${round}-${index}`)).join("");
  return `<title>Capture</title><link rel=icon href="data:,">
    ${thirty((query) => `<link rel=stylesheet href="/file.css?${query}">`)}
    ${thirty((query) => `<script src="/file.js?${query}"></script>`)}
    <h1>Capture</h1>${thirty((query) => `<img src="/file.svg?${query}">`)}
    <script>
      const fetches = Array.from({ length: 10 }, async (_, index) => (await fetch("/data?${round}-" + index)).json());
      const loaded = new Promise((resolve) => addEventListener("load", resolve));
      Promise.all([loaded, ...fetches]).then(() => navigator.sendBeacon("/done", String(performance.now())));
    </script>`;
}

async function extensionWithoutCapture() {
  const folder = await mkdtemp(join(tmpdir(), "foxhand-bench-"));
  await cp(join(ROOT, "extension"), folder, { recursive: true });
  const idle = "export const network = { commands: {}, start() {}, stop() {}, watchTab() {}, forgetTab() {} };";
  await writeFile(join(folder, "background/network/index.js"), idle);
  return folder;
}

function quartiles(times) {
  const sorted = times.toSorted((one, other) => one - other);
  return [0.25, 0.5, 0.75].map((share) => sorted[Math.round(share * (sorted.length - 1))]);
}

const serve =
  ([type, body]) =>
  (_, response) =>
    response.writeHead(200, { "content-type": type, "cache-control": "no-store" }).end(body);
const site = await startSite(Object.fromEntries(Object.entries(FILES).map(([path, file]) => [path, serve(file)])));
const stripped = await extensionWithoutCapture();
const arms = [];
try {
  for (const [name, folder] of [
    ["without capture", stripped],
    ["with capture", join(ROOT, "extension")],
  ]) {
    const foxhand = await startFoxhand({ env: { FOXHAND_EXTENSION_DIR: folder } });
    arms.push({ name, foxhand, client: await foxhand.connect(), times: [] });
  }
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const { client, times } of round % 2 ? arms : arms.toReversed()) {
      const done = new Promise((resolve) => {
        site.routes["/done"] = (request, response) => (response.end(), resolve(Number(request.body)));
      });
      const [ms] = await Promise.all([done, client.open(site.page(page(round)))]);
      if (round >= 0) times.push(ms);
      await pause(REST_MS);
    }
  }
  assert.match(await arms[1].client.call("browser_network", { urlContains: `?${ROUNDS - 1}-` }), /match: 100 of/);
} finally {
  await Promise.all([site.close(), ...arms.map(({ foxhand }) => foxhand.close())]);
  await rm(stripped, { recursive: true });
}

const [without, captured] = arms.map(({ name, times }) => {
  const [low, median, high] = quartiles(times).map(Math.round);
  console.log(`${name}: median ${median} ms, quartiles ${low} to ${high} ms, ${times.length} loads`);
  return median;
});
const cost = captured / without - 1;
console.log(`Capture adds ${Math.round(cost * 100)}%; the limit is ${ALLOWED * 100}%.`);
process.exitCode = cost > ALLOWED ? 1 : 0;
