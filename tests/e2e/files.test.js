import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { constants, deflateRawSync } from "node:zlib";

import { contentOf, isFirefoxBefore, redirect, refOf, startFoxhand, startSite, until } from "../support/index.js";
import { makePdf } from "../support/pdf.js";

const PDF = { "content-type": "application/pdf" };
const LOGIN = `<form method=post action=/login><input name=user aria-label=User>
  <input name=password type=password aria-label=Password><button>Log in</button></form>`;

let foxhand, client, site;

before(async () => {
  [foxhand, site] = await Promise.all([startFoxhand(), startSite()]);
  client = await foxhand.connect({ args: ["--allow-file-urls"] });
});
after(() => Promise.all([foxhand.close(), site.close()]));

const serve = (body, headers) => (_, response) =>
  response.writeHead(200, { "content-length": body.length, ...headers }).end(body);
const attachment = (name) => ({ "content-disposition": `attachment; filename="${name}"` });
const savedPath = (reply) => /^Saved (.*): \d+ bytes/m.exec(reply)[1];
const save = async (args) => readFile(savedPath(await client.call("browser_save", args)));
const keptRef = (reply) => /take ref=(pdf\d+)/.exec(reply)?.[1] ?? assert.fail(`No PDF in:\n${reply}`);

function serveOnce(body, headers = PDF) {
  let served = false;
  return (request, response) => {
    if (served) return response.writeHead(410).end("Gone");
    served = true;
    return serve(body, { "cache-control": "no-store", ...headers })(request, response);
  };
}

function route(path, answer) {
  site.routes[path] = answer;
  return site.url(path);
}

/** Runs `work`, which must leave the Downloads folder as it was. */
async function leavesNoFile(work) {
  const before = await readdir(foxhand.downloads);
  await work();
  assert.deepEqual(await readdir(foxhand.downloads), before);
}

test("logs in, saves two invoices and reads their totals in eight calls", async () => {
  const [march, april] = [makePdf(["March\nTotal: 412.00 EUR"]), makePdf(["April\nTotal: 98.50 EUR"])];
  const member = (answer) => (request, response) =>
    (request.headers.cookie?.includes("member=yes") ? answer : redirect("/start"))(request, response);
  route("/start", LOGIN);
  route("/login", (_, response) =>
    response.writeHead(303, { location: "/invoices", "set-cookie": "member=yes; HttpOnly; SameSite=Strict" }).end(),
  );
  const list = `<a href=/march.pdf>March</a><form method=post action=/render><button>April</button></form>`;
  route("/invoices", member(serve(list, { "content-type": "text/html" })));
  route("/march.pdf", member(serve(march, PDF)));
  route("/render", member(serveOnce(april, { ...PDF, ...attachment("april.pdf") })));

  const form = await client.open(site.url("/start"));
  const steps = [
    { action: "type", ref: refOf(form, "User"), text: "ada" },
    { action: "type", ref: refOf(form, "Password"), text: "correct horse", submit: true },
  ];
  const invoices = await client.call("browser_batch", { steps });
  await client.call("browser_save", { ref: refOf(invoices, "March") });
  await client.call("browser_act", { action: "click", ref: refOf(invoices, "April") });
  await client.call("browser_save", {});
  assert.match(await client.call("browser_read", {}), /Total: 98\.50 EUR/);
  await client.open(site.url("/march.pdf"));
  assert.match(await client.call("browser_read", {}), /Total: 412\.00 EUR/);

  assert.deepEqual(await readFile(join(foxhand.downloads, "march.pdf")), march);
  assert.deepEqual(await readFile(join(foxhand.downloads, "april.pdf")), april);
  assert.equal(site.hits("/render"), 1);
});

test("a PDF served once can be read and saved after the tab has moved on", async () => {
  const pdf = makePdf(["Served once"], { filler: 6_000_000 });
  const url = route("/once", serveOnce(pdf, { ...PDF, "accept-ranges": "bytes" }));
  const ref = keptRef(await client.open(url));
  await client.open(site.page("<p>Elsewhere"));
  const { recentPdfs } = await client.json("browser_status", {});
  assert.deepEqual({ ...recentPdfs[0], tabId: 0 }, { ref, url, name: "once", bytes: pdf.length, tabId: 0 });
  assert.match(await client.call("browser_read", { ref }), /Served once/);
  assert.ok(pdf.equals(await save({ ref })));
  assert.ok(pdf.equals(await save({ url })));
  assert.equal(site.hits("/once"), 1);
});

test("a PDF is kept when it answers a form in a new tab, or shows in a frame", async () => {
  const [popped, framed] = [makePdf(["In a new tab"]), makePdf(["In a frame"])];
  route("/popped", serveOnce(popped));
  await client.open(site.page("<form method=post action=/popped target=_blank><button>Open</button></form>"));
  const tabId = Number(/tabId (\d+)/.exec(await client.click("Open"))[1]);
  assert.match(await client.call("browser_read", { tabId }), /In a new tab/);
  assert.deepEqual(await save({ tabId }), popped);
  await client.call("browser_tabs", { action: "close", tabId });

  const ref = keptRef(
    await client.open(site.page(`<h1>Preview</h1><iframe src="${route("/framed", serveOnce(framed))}"></iframe>`)),
  );
  assert.deepEqual(await save({ ref }), framed);
});

test("a PDF that a page makes as a blob is kept, though the page is gone", async () => {
  const pdf = makePdf(["Made in the page"]);
  const make = `location = window.URL.createObjectURL(new Blob([Uint8Array.fromBase64('${pdf.toString("base64")}')], { type: 'application/pdf' }))`;
  await client.open(site.page(`<button onclick="${make}">Make</button>`));
  await client.click("Make");
  assert.match(await client.call("browser_read", {}), /Made in the page/);
  assert.deepEqual(await save({}), pdf);
});

test("reads a long PDF in parts, and a local one", async () => {
  const pdf = makePdf(Array.from({ length: 40 }, (_, index) => `Café number ${index}`));
  await client.open(route("/long.pdf", serve(pdf, PDF)));
  const whole = contentOf(await client.call("browser_read", {}));
  assert.match(whole, /## Page 40 of 40\nCafé number 39$/);
  const part = await client.call("browser_read", { offset: 100, maxChars: 50 });
  assert.equal(contentOf(part), whole.slice(100, 150));
  assert.match(part, /offset=150/);

  const path = join(foxhand.cwd, "local.pdf");
  await writeFile(path, makePdf(["On disk"]));
  await client.open(pathToFileURL(path).href);
  assert.match(await client.call("browser_read", {}), /On disk/);
});

test("explains a scan, an encrypted file and a damaged one, and saves them all the same", async () => {
  for (const [name, pdf, explanation] of [
    ["scan", makePdf([""]), /probably a scan/],
    ["locked", makePdf(["Secret"], { password: "sesame" }), /needs a password/],
    ["damaged", makePdf(["Broken"]).subarray(0, 200), /damaged/],
  ]) {
    await client.open(route(`/${name}.pdf`, serve(pdf, PDF)));
    assert.match(await client.fails("browser_read", {}, "unsupported"), explanation);
    assert.deepEqual(await save({}), pdf);
  }
  await client.open(route("/restricted.pdf", serve(makePdf(["No printing"], { password: "" }), PDF)));
  assert.match(await client.call("browser_read", {}), /No printing/);
});

test("a PDF that unpacks to gigabytes is given up", async () => {
  const megabyte = deflateRawSync(Buffer.alloc(1 << 20, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const deflated = Buffer.concat([Buffer.of(0x78, 0x9c), ...Array(3000).fill(megabyte)]);
  route("/bomb", serve(makePdf([""], { deflated }), PDF));
  const ref = keptRef(
    await client.open(site.page("<p>Fetching<script>fetch('/bomb').then((response) => response.blob())</script>")),
  );
  assert.match(await client.fails("browser_read", { ref }, "unsupported"), /too much time or memory|cannot read/);
});

test("a PDF sent as mere bytes is shown, and one too large to keep is fetched again", async () => {
  await client.open(
    route(
      "/bytes",
      serveOnce(makePdf(["Mere bytes"]), { "content-type": "application/octet-stream", ...attachment("bill.pdf") }),
    ),
  );
  assert.match(await client.call("browser_read", {}), /Mere bytes/);
  const large = makePdf(["Large"], { filler: 30_000_000 });
  assert.doesNotMatch(await client.open(route("/large.pdf", serve(large, PDF))), /is kept/);
  assert.ok(large.equals(await save({})));
});

test("keeps the last ten PDFs", async () => {
  route("/many", serve(makePdf(["One of many"]), PDF));
  await client.open(
    site.page(
      `<button onclick="(async () => { for (let n = 0; n < 11; n++) await (await fetch('/many?n=' + n)).blob() })()">Go</button>`,
    ),
  );
  const first = keptRef(await client.click("Go"));
  const kept = async () => (await client.json("browser_status", {})).recentPdfs;
  await until(async () => (await kept())[0].url.endsWith("n=10"));
  assert.equal((await kept()).length, 10);
  await client.fails("browser_save", { ref: first }, "not_found");
});

test("never overwrites, and makes a site's file name safe", async () => {
  await client.open(site.page("<p>Files"));
  const url = route("/export", serve("a,b", { "content-type": "text/csv", ...attachment("../../.hidden:1.csv") }));
  assert.equal(savedPath(await client.call("browser_save", { url })), join(foxhand.downloads, "hidden_1.csv"));
  assert.equal(
    savedPath(await client.call("browser_save", { url: "/export" })),
    join(foxhand.downloads, "hidden_1 (2).csv"),
  );
  route(
    "/accent",
    serve("", { "content-disposition": "attachment; filename=x.txt; filename*=UTF-8''%C3%A9t%C3%A9.txt" }),
  );
  assert.equal(
    savedPath(await client.call("browser_save", { url: "/accent", path: "new/" })),
    join(foxhand.cwd, "new/été.txt"),
  );
  for (const path of ["~/.ssh/key", foxhand.home]) await client.fails("browser_save", { url, path }, "not_allowed");
});

test("saves a large file, a blob link and the page itself exactly", async () => {
  const large = randomBytes(9_000_000);
  const html = `<!doctype html><a id=a>Notes</a><script>a.href = window.URL.createObjectURL(new Blob(["noted"]))</script>`;
  const page = await client.open(route("/own", serveOnce(html, { "content-type": "text/html" })));
  assert.ok(large.equals(await save({ url: route("/large.bin", serve(large)) })));
  assert.equal(String(await save({ ref: refOf(page, "Notes") })), "noted");
  assert.equal(String(await save({})), html);
});

test("saves nothing that is not the whole file asked for", async () => {
  const page = await client.open(site.page("<button>Export</button>"));
  route("/sign-in", LOGIN);
  route("/cut.zip", (_, response) =>
    response.writeHead(200, { "content-length": 9_000_000 }).write(randomBytes(5_000_000), () => response.destroy()),
  );
  route("/huge.zip", (_, response) =>
    response.writeHead(200, { "content-length": 2_000_000_000 }).write(randomBytes(9000)),
  );
  await leavesNoFile(async () => {
    for (const url of [
      route("/lapsed.pdf", redirect("/sign-in")),
      route("/lapsed", redirect("/sign-in")),
      route("/false", serve(LOGIN, PDF)),
    ]) {
      assert.match(await client.fails("browser_save", { url }), /login page/);
    }
    assert.match(await client.fails("browser_save", { url: "/missing.zip" }), /HTTP 404/);
    route("/guarded", (_, response) => response.writeHead(401, { "www-authenticate": 'Basic realm="files"' }).end());
    assert.match(await client.fails("browser_save", { url: "/guarded" }), /HTTP 401/);
    assert.match(await client.fails("browser_save", { url: "/cut.zip" }), /broke off/);
    await client.fails("browser_save", { url: "/huge.zip" }, "too_large");
    await client.fails("browser_save", { ref: refOf(page, "Export") }, "not_actionable");
    await client.fails("browser_save", { url: pathToFileURL(join(foxhand.cwd, "local.pdf")).href }, "not_allowed");
  });
});

test("a download is named in the reply with its path, and overwrites nothing", async (t) => {
  await writeFile(join(foxhand.downloads, "report.csv"), "mine");
  route("/report", serve("a,b", { "content-type": "text/csv", ...attachment("report.csv") }));
  route("/archive.zip", serve("PK", { "content-type": "application/zip" }));
  route("/moved", redirect("/archive.zip"));
  route("/plain.txt", "plain");
  const make =
    "Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['made'])), download: 'made.txt' }).click()";
  await client.open(
    site.page(`<a href=/report>Report</a> <a href=/moved>Archive</a> <a href=/report?new target=_blank>New tab</a>
    <a href=/plain.txt download>Plain</a> <button onclick="${make}">Make</button>`),
  );
  for (const [label, content] of [
    ["Report", "a,b"],
    ["Archive", "PK"],
    ["New tab", "a,b"],
    ["Plain", "plain"],
    ["Make", "made"],
  ]) {
    let reply = await client.click(label);
    if (label === "Make" && isFirefoxBefore(147)) {
      t.diagnostic("Before Firefox 147, a later reply may name a script's download");
      await until(async () => (reply += await client.call("browser_snapshot")).includes("A download began"));
    }
    const [, path] = /A download began: .* as "(.*)"/.exec(reply) ?? assert.fail(`${label}: ${reply}`);
    assert.doesNotMatch(reply, /Still under way/);
    assert.ok(path.startsWith(foxhand.downloads), path);
    await until(async () => (await readFile(path, "utf8").catch(() => "")) === content);
  }
  assert.equal(await readFile(join(foxhand.downloads, "report.csv"), "utf8"), "mine");
});

test("a blocked site gives no file: not by a redirect, and not from a kept copy", async () => {
  route("/closed.pdf", serve(makePdf(["Closed"]), PDF));
  const url = site.url("/closed.pdf", "closed.test");
  const ref = keptRef(await client.open(url));
  await client.open(site.page("<p>Open"));
  await foxhand.succeeds(["sites", "block", "closed.test"]);
  const earlier = site.hits("/closed.pdf");
  await leavesNoFile(async () => {
    for (const args of [{ url }, { ref }, { url: route("/detour", redirect(url)) }])
      await client.fails("browser_save", args, "not_allowed");
  });
  await client.fails("browser_read", { ref }, "not_allowed");
  assert.doesNotMatch(await client.call("browser_status", {}), /closed\.pdf/);
  assert.equal(site.hits("/closed.pdf"), earlier);
});

test("a web page is printed to a PDF, whose table reads in rows", async () => {
  const rows = [
    ["Fern", "", "12.50"],
    ["Moss", "3", "7.00"],
    ["Iris", "41", "0.99"],
  ];
  const cells = rows.map((row) => `<tr>${row.map((cell) => `<td style="padding:9px 30px">${cell}`).join("")}`);
  const table = `<table border="1" style="border-collapse:collapse"><tr><th>Plant<th>Pots<th>Price${cells.join("")}</table>`;
  await client.open(
    site.page(`<meta charset="utf-8"><h1>Receipt</h1><p>Café garden, 250<sup>2</sup> metres</p>${table}`),
  );
  const path = savedPath(await client.call("browser_save", { path: "receipt.pdf" }));
  await client.open(pathToFileURL(path).href);
  const text = contentOf(await client.call("browser_read", {}));
  assert.match(text, /Receipt\nCafé garden, 250 ?\^2 metres/);
  assert.match(text, /\| Plant \| Pots \| Price \|\n\| Fern \| \| 12\.50 \|\n\| Moss \| 3 \| 7\.00 \|/);
});

test("a form's values stand beside their captions, and find gives the page", async () => {
  const fields = [
    "/FT/Tx/T(Text1)/V(Rowan Yard)/Rect[160 715 300 733]",
    "/FT/Btn/T(Box1)/V/Yes/AS/Yes/AP<</N<</Yes 3 0 R>>>>/Rect[160 697 172 709]",
    "/FT/Tx/T(Text2)/V(Paid)/Rect[60 650 78 668]",
  ];
  await client.open(route("/form.pdf", serve(makePdf(["Terms", "Gardener\nM|ember"], { fields }), PDF)));
  assert.match(await client.call("browser_read", {}), /Gardener +\[Rowan Yard\]\nMember +\[x\]\n\[Paid\]/);
  assert.match(await client.call("browser_read", { find: "rowan yard" }), /## Page 2 of 2\nGardener/);
});
