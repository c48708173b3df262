import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import validate from "har-validator";

import { freePort, hang, redirect, slow, startFoxhand, startSite, until } from "../support/index.js";

const json = (status, value, headers) => (_, response) =>
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));

let foxhand, client, site;

before(async () => {
  foxhand = await startFoxhand();
  site = await startSite({
    "/app.js": "window.ready = true",
    "/app.css": "p { color: red }",
    "/api/items": json(200, { items: ["pear"] }),
    "/api/slow": slow(400, json(200, {})),
    "/api/order": json(500, { error: "stock service is down" }),
    "/api/old": redirect("/api/items", 301),
    "/api/zipped": (_, response) =>
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("unpacked text")),
    "/api/login": json(
      200,
      { access_token: "s3cr3t-1", user: "ada" },
      { "set-cookie": ["sid=s3cr3t-2; HttpOnly", "b=s3cr3t-3"] },
    ),
    "/api/never": hang,
  });
  client = await foxhand.connect();
});
after(() => Promise.all([foxhand.close(), site.close()]));

const network = (args = {}) => client.call("browser_network", args);
const rows = async (args) => (await network(args)).match(/^r\d+ .*/gm) ?? [];
const inFull = async (urlContains) => network({ id: (await rows({ urlContains })).at(-1).split(" ")[0] });

/** Opens a fresh tab, and clicks a button that runs `script`. Returns the click's reply. */
async function run(script, head = "") {
  const url = site.page(`${head}<button>Go</button><script>
    document.querySelector("button").onclick = async () => { ${script}; document.body.append("Finished") }</script>`);
  await client.call("browser_navigate", { url, newTab: true });
  const reply = await client.click("Go");
  await client.call("browser_wait", { text: "Finished", timeoutMs: 40_000 });
  return reply;
}

async function har(args) {
  const [, path] = /^Saved (.*): \d+ of/m.exec(await network({ harPath: "capture.har", ...args }));
  const archive = JSON.parse(await readFile(path, "utf8"));
  await validate.har(archive).catch((error) => assert.fail(JSON.stringify(error.errors)));
  return archive.log;
}

test("a click's reply names its failed requests, with the start of the body", async () => {
  const refused = `http://127.0.0.1:${await freePort()}/nobody`;
  const reply = await run(`await fetch("/api/order", { method: "POST" }); await fetch("${refused}").catch(() => {});
    const abort = new AbortController(); fetch("/api/never", abort).catch(() => {}); setTimeout(() => abort.abort(), 20)`);
  assert.match(reply, /Failed request: POST \S+\/api\/order gave 500: .*stock service is down/);
  assert.match(reply, /Failed request: GET \S+\/nobody gave no answer: .*CONNECTION_REFUSED/);
  assert.doesNotMatch(reply, /api\/never/);
});

test("a click whose fetch gets a 500 and whose handler then throws shows both", async () => {
  await client.open(
    site.page(`<button>Order</button><script>
    document.querySelector("button").onclick = async () => (await (await fetch("/api/order")).json()).order.id</script>`),
  );
  const reply = await client.click("Order");
  assert.match(reply, /Failed request: GET \S+\/api\/order gave 500: .*stock service is down/);
  assert.match(reply, /Uncaught error: .*TypeError.* at \S+\.html:2/);
});

test("lists requests after the load timings, with stable ids, filters and orders", async () => {
  await run(
    `for (const name of ["items", "slow", "old"]) await fetch("/api/" + name); await fetch("/api/order", { method: "PUT" })`,
    `<link rel=icon href="data:,"><script src=/app.js></script><link rel=stylesheet href=/app.css><script>new Image().src = "/missing.png"</script>`,
  );
  assert.match(
    await network(),
    /^Load timings: first byte \d+ ms, .*DOMContentLoaded \d+ ms, load \d+ ms\.\nRequests: 8\./m,
  );
  const all = await rows();
  const paths = async (args) => (await rows(args)).map((row) => row.split(" ")[2]);
  assert.deepEqual(await paths({ type: "xhr", method: "get" }), ["/api/items", "/api/slow", "/api/old"]);
  assert.deepEqual(await paths({ type: "script" }), ["/app.js"]);
  assert.deepEqual(await paths({ failed: true }), ["/missing.png", "/api/order"]);
  assert.deepEqual(await paths({ status: 301 }), ["/api/old"]);
  assert.deepEqual(await paths({ sortBy: "duration", limit: 1, type: "fetch" }), ["/api/slow"]);
  assert.deepEqual(await paths({ sortBy: "status", limit: 2 }), ["/api/order", "/missing.png"]);
  assert.match((await paths({ sortBy: "size", limit: 1 }))[0], /^\/page-/);
  assert.deepEqual(await rows({ limit: 2 }), all.slice(-2));
  assert.deepEqual(await rows({ sinceMs: 600_000 }), all);
  await until(async () => (await rows({ sinceMs: 1 })).length === 0, "every request to be over 1 ms old");
  assert.match((await rows({ urlContains: "OLD" }))[0], /GET \/api\/old 301 -> GET \/api\/items 200 \(fetch, /);
  await client.fails("browser_network", { type: "pictures" }, "bad_argument");
  await client.fails("browser_network", { id: "r999999" }, "not_found");
});

test("shows one request in full", async () => {
  await run(`await fetch("/api/old", { method: "POST", headers: { "x-trace": "t1" }, body: '{"size":3}' }); await fetch("/api/zipped");
    const form = new FormData(); form.set("fruit", "plum"); await fetch("/api/slow", { method: "POST", body: form })`);
  const full = await inFull("/api/old");
  assert.match(
    full,
    /x-trace: t1[^]*Request body:\n\{"size":3\}\nHTTP\/1\.1 301[^]*location: \/api\/items[^]*HTTP\/1\.1 200 OK from 127\.0\.0\.1/,
  );
  assert.match(full, /Response body:\n\{"items":\["pear"\]\}/);
  assert.match(await inFull("zipped"), /unpacked text/);
  const late = await inFull("slow");
  assert.match(late, /name="fruit"\s+plum/);
  assert.ok(Number(/Timings: DNS \d+ ms, connect \d+ ms, wait (\d+) ms/.exec(late)[1]) >= 390, late);
});

test("writes a valid HAR file, and masks credentials everywhere", async () => {
  await run(`await fetch("/api/login?api_key=s3cr3t-4&tags[]=a|b", { method: "POST", body: '{"user":"ada","password":"s3cr3t-5"}',
      headers: { authorization: "Bearer " + ["s3cr3t", 6].join("-") } });
    await fetch("/api/old", { method: "POST", body: new URLSearchParams({ card_number: "s3cr3t-7", size: "3" }) });
    await fetch("/api/items", { method: "POST", body: new Uint8Array([0, 255]) }); fetch("/api/never");
    await fetch("http://127.0.0.1:${await freePort()}/api/").catch(() => {})`);
  const log = await har({ urlContains: "/api/" });
  assert.deepEqual(
    log.entries.map(({ response }) => response.status),
    [200, 301, 200, 200, 0, 0],
  );
  const [login, moved, items] = log.entries;
  assert.equal(login.request.postData.text, '{"user":"ada","password":"[hidden]"}');
  assert.deepEqual(login.response.cookies, [
    { name: "sid", value: "[hidden]" },
    { name: "b", value: "[hidden]" },
  ]);
  assert.equal(moved.response.redirectURL, "/api/items");
  assert.equal(items.response.content.text, '{"items":["pear"]}');
  assert.ok(log.pages[0].pageTimings.onLoad > 0);
  for (const text of [JSON.stringify(log), await network(), await inFull("login"), await inFull("old")])
    assert.doesNotMatch(text, /s3cr3t/);
  assert.deepEqual(await rows({ urlContains: "s3cr3t" }), []);
  assert.equal((await har({})).version, "1.2");
  assert.match(await network({ harPath: "captures/" }), /^Saved .*captures\/network\.har:/m);
  await client.fails("browser_network", { harPath: "~/.config/a.har" }, "not_allowed");
});

test("a large or endless response reaches the page untouched", async () => {
  const large = randomBytes(4_000_000).toString("hex");
  site.routes["/api/large.txt"] = large;
  site.routes["/api/events"] = (_, response) =>
    response.writeHead(200, { "content-type": "text/event-stream" }).write("data: first\n\n");
  await run(`const digest = await crypto.subtle.digest("SHA-1", await (await fetch("/api/large.txt")).arrayBuffer());
    document.title = new Uint8Array(digest).toHex();
    await new Promise((resolve) => (new EventSource("/api/events").onmessage = resolve))`);
  assert.ok((await network()).includes(createHash("sha1").update(large).digest("hex")));
  assert.match(await inFull("events"), /pending[^]*data: first/);
  assert.match(await inFull("large"), /cut short/);
  const [{ response }] = (await har({ urlContains: "large" })).entries;
  assert.ok(response.content.text === large.slice(0, 1_000_000));
});

test("drops the oldest requests and bodies, counts them, and keeps an early failure", async () => {
  site.routes["/api/megabyte.txt"] = "x".repeat(1_000_000);
  site.routes["/dot.svg"] = `<svg xmlns="http://www.w3.org/2000/svg"/>`;
  await run(
    `await fetch("/api/order");
    await Promise.all(Array.from({ length: 1000 }, (_, n) => fetch("/dot.svg?" + n)));
    for (let n = 0; n < 52; n++) await (await fetch("/api/megabyte.txt?n=" + n)).text()`,
    `<link rel=icon href="data:,">`,
  );
  const list = await network({ failed: true });
  assert.match(list, /1 of 1001[^]*GET \/api\/order 500/);
  assert.match(list, /Dropped to stay within the limits: 53 older requests, \d+ bodies/);
  assert.match(await inFull("n=0"), /Response body: dropped/);
  assert.match(await inFull("n=51"), /Response body:\nxxx/);
});

test("shows nothing of a blocked site's requests and pages", async () => {
  site.routes["/api/private"] = json(500, { balance: "private" }, { "access-control-allow-origin": "*" });
  await client.call("browser_navigate", {
    url: site.page(`<script src="${site.url("/app.js?private")}"></script>`, "bank.test"),
    newTab: true,
  });
  await client.open(
    site.page(`<button onclick="fetch('${site.url("/api/", "bank.test")}' + 'pri' + 'vate')">Go</button>`),
  );
  await foxhand.succeeds(["sites", "block", "bank.test"]);
  const reply = await client.click("Go");
  assert.equal(site.hits("/api/private"), 0);
  for (const text of [reply, await network(), JSON.stringify(await har({}))]) assert.doesNotMatch(text, /private/);
});
