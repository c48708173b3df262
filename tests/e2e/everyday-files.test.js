// Capture, PDFs, saves and downloads in the user's own Firefox. The tests build on each other.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { useEverydayFirefox } from "../support/everyday-user.js";
import { redirect, refOf } from "../support/index.js";
import { makePdf } from "../support/pdf.js";

const INVOICE = makePdf(["Total: 98.50 EUR"]);
const SHOP = `<form method=post action=/invoice><button>Invoice</button></form> <a href=/orders.csv>Orders</a>
  <button onclick="fetch('/api/stock')">Stock</button> <script>document.cookie = "member=yes; SameSite=Strict"</script>`;

const user = useEverydayFirefox({
  allowed: ["shop.test"],
  routes: {
    "/shop": SHOP,
    "/invoice": (_, response) =>
      response.writeHead(200, { "content-type": "application/pdf", "content-disposition": "attachment" }).end(INVOICE),
    "/orders.csv": (request, response) =>
      response.writeHead(200, { "content-type": "text/csv" }).end(request.headers.cookie),
    "/api/stock": (_, response) => response.writeHead(503).end("Counting"),
    "/own.pdf": INVOICE,
  },
});

const keptUrls = async () => (await user.client.json("browser_status", {})).recentPdfs.map(({ url }) => url);

test("captures the client's tab, and names a failed request in the click's reply", async () => {
  const { client, site } = user;
  await client.open(site.url("/shop", "shop.test"));
  assert.equal((await client.json("browser_status", {})).profile, "everyday");
  assert.match(await client.click("Stock"), /Failed request: GET \S+\/api\/stock gave 503: "Counting"/);
  const [id] = /^r\d+/m.exec(await client.call("browser_network", { status: 503 }));
  assert.match(await client.call("browser_network", { id }), /Cookie: member=\[hidden\][^]*Counting/);
});

test("saves a link with the user's cookies, and names a download", async () => {
  const { client, foxhand } = user;
  await client.call("browser_save", { ref: refOf(await client.call("browser_snapshot", {}), "Orders") });
  assert.equal(await readFile(join(foxhand.downloads, "orders.csv"), "utf8"), "member=yes");
  assert.match(await client.click("Orders"), /A download began: .*orders ?\(1\)\.csv/);
});

test("a save waits for the user before it follows a redirect to another site", async () => {
  const { client, site, app } = user;
  site.routes["/away"] = redirect(site.url("/own.pdf", "other.test"));
  await Promise.all([client.fails("browser_save", { url: "/away" }, "not_allowed"), app.answer("site", "deny")]);
  assert.deepEqual(site.requestsTo("other.test"), []);
});

test("a save asks before it fetches an address that may do harm", async () => {
  const { client, site, app } = user;
  await Promise.all([
    client.fails("browser_save", { url: "/account/delete" }, "not_allowed"),
    app.answer("action", "deny"),
  ]);
  assert.equal(site.hits("/account/delete"), 0);
});

test("reads and saves a PDF that answers a form", async () => {
  const { client, site, foxhand } = user;
  await client.click("Invoice");
  assert.match(await client.call("browser_read", {}), /Total: 98\.50 EUR/);
  await client.call("browser_save", {});
  assert.deepEqual(await readFile(join(foxhand.downloads, "invoice.pdf")), INVOICE);
  assert.equal(site.hits("/invoice"), 1);
});

test("keeps no PDF of the user's own tab, and none once it is switched off", async () => {
  const { client, site, firefox } = user;
  await firefox.open(site.url("/own.pdf", "shop.test"), "own.pdf");
  assert.deepEqual(await keptUrls(), [site.url("/invoice", "shop.test")]);
  await firefox.clickButton();
  await firefox.showsBadge("off");
  await firefox.clickButton();
  await firefox.showsBadge("on");
  const { profile, recentPdfs } = await client.json("browser_status", {});
  assert.deepEqual({ profile, recentPdfs }, { profile: "everyday", recentPdfs: [] });
});
