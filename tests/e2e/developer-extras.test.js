// Streams, workers, mocks, the colour scheme, comparing, video, JSON snapshots and resources.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { WebSocketServer } from "ws";

import { useBrowser } from "../support/browsing.js";
import { has, isFirefoxBefore, lacks, slow, until } from "../support/index.js";

const browsing = useBrowser();
const { show, call, act } = browsing;
const evaluate = (script) => call("browser_evaluate", { script });
const shows = (tool, args, ...parts) =>
  until(async () => {
    const reply = await call(tool, args);
    has(reply, ...parts);
    return reply;
  });
const idOf = async (urlContains) => (await shows("browser_network", { urlContains }, /^r\d+/m)).match(/^r\d+/gm).at(-1);

test("a WebSocket's messages are listed in order, with credentials masked", async (t) => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  t.after(() => server.close());
  await once(server, "listening");
  server.on("connection", (socket) =>
    socket.once("message", () => [
      socket.send("pong\nsent: forged"),
      socket.send(Buffer.alloc(3)),
      socket.close(4000, "bye"),
    ]),
  );
  await show(`<script>class Own extends WebSocket {}
    const socket = new Own("ws://127.0.0.1:${server.address().port}/live");
    try { socket.send("early") } catch (error) { window.early = error.name }
    socket.onopen = () => socket.send('42["join",{"token":"t0ps3cret","room":"blue"}]')</script>`);
  const id = await idOf("/live");
  const reply = await shows("browser_network", { id }, "closed: 4000 bye");
  has(
    reply,
    /Messages: 4\n {2}sent: 42.*"blue".*\n {2}received: pong\n {6}sent: forged\n {2}received: \(binary, 3 bytes\)/,
  );
  lacks(reply, "t0ps3cret", "early");
  has(
    await evaluate("[early, socket instanceof Own, socket instanceof WebSocket, WebSocket.OPEN].join()"),
    "InvalidStateError,true,true,1",
  );
  await show("Elsewhere");
  has(await call("browser_network", { id }), "Its messages are not known");
});

test("an event stream that is still open lists its whole events", async () => {
  browsing.site.routes["/events"] = (_, response) =>
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .write(": ping\n\ndata: one\n\nevent: sale\ndata: two\n\ndata: half");
  await show(`<script>new EventSource("/events")</script>`);
  const reply = await shows(
    "browser_network",
    { id: await idOf("/events") },
    "Messages: 2\n  received: data: one\n  received: event: sale",
  );
  lacks(reply, "half", "ping");
});

test("workers of each kind are in the console and the network list", async (t) => {
  Object.assign(browsing.site.routes, {
    "/w/own.js": `console.warn("own", { n: 1 }); fetch("/w/by-own"); setTimeout(() => { throw new Error("own broke") })`,
    "/w/shared.js": `console.log("shared"); fetch("/w/by-shared")`,
    "/w/service.js": `// Strict.\n"use strict";\nconsole.info("strict", (function () { return !this })());
      onactivate = (event) => event.waitUntil(clients.claim());
      addEventListener("fetch", (event) => event.request.url.endsWith("/made-up") && event.respondWith(fetch("/w/by-service").then(() => new Response("made"))))`,
    "/w/": `<script>console.log("page"); new Worker("own.js"); new SharedWorker("shared.js");
      new Worker(URL.createObjectURL(new Blob(["console.log('blob')"])));
      navigator.serviceWorker.register("service.js"); navigator.serviceWorker.oncontrollerchange = () => fetch("made-up")</script>`,
  });
  lacks(await browsing.client.open(browsing.site.url("/w/")), "Still under way");
  if (isFirefoxBefore(153)) t.diagnostic("Before Firefox 153, what a page's own workers log is not checked");
  const expected = [
    ...(isFirefoxBefore(153) ? [] : [/warn: \[worker\] own .*\(\/w\/own.js:1:9\)/, "log: [worker] blob"]),
    /error: Uncaught .*own broke/,
    "log: [shared worker] shared",
    "info: [service worker] strict true (/w/service.js:3:9)",
  ];
  await shows("browser_console", {}, ...expected);
  const again = await call("browser_console", { clear: true });
  has(again, ...expected);
  assert.equal(again.match(/page \(/g).length, 1);
  has(await call("browser_console"), "empty");
  await shows(
    "browser_network",
    { urlContains: "/w/" },
    "/w/by-own 404",
    /by-shared 404 .*by a worker/,
    /by-service 404 .*by a worker/,
    /made-up 200 .*answered by a service worker/,
  );
});

test("an action waits for a request that a service worker answers, and no longer", async () => {
  browsing.site.routes["/w/by-service"] = slow(600, "late");
  browsing.site.routes["/w/ask"] =
    `<button onclick="fetch('made-up').then((it) => it.text()).then((text) => this.after('Got ' + text))">Ask</button>`;
  await browsing.client.open(browsing.site.url("/w/ask"));
  const reply = await act("click", "Ask");
  has(reply, "Got made");
  lacks(reply, "Still under way");
});

test("a mock answers or fails the requests that match, in its tab, until it is ended", async (t) => {
  const { site, client } = browsing;
  Object.assign(site.routes, { "/api/cart": "real", "/api/user": "real" });
  const get = (url, options = "{}") =>
    evaluate(
      `fetch("${url}", ${options}).then(async (it) => it.status + " " + it.headers.get("content-type") + " " + await it.text(), () => "failed")`,
    );
  await show("Shop");
  if (isFirefoxBefore(153)) {
    await client.fails("browser_network", { mock: "/api/cart", status: 503 }, "unsupported");
    return t.skip("Firefox before 153 refuses mocks");
  }
  has(await call("browser_network", { mock: "/api/cart", status: 503, body: "[1]" }), `Mocked: "/api/cart" gives 503.`);
  has(await get("/api/cart?x"), "503 application/json [1]");
  has(
    await get(site.url("/api/cart", "other.test"), `{ method: "PUT", headers: { "X-A": 1 } }`),
    "503 application/json [1]",
  );
  has(await get("/api/user"), /200 .* real/);
  assert.equal(site.hits("/api/cart"), 0);
  await shows("browser_network", { urlContains: "/api/cart" }, "GET /api/cart?x 503", "Mocked:");
  await call("browser_network", { mock: "/api/cart", status: 0 });
  has(await get("/api/cart"), "failed");

  const other = await browsing.foxhand.connect();
  has(await other.open(site.url("/api/cart")), "real");
  await other.call("browser_close");
  has(await call("browser_network", { mock: "/api/cart" }), "has ended");
  has(await get("/api/cart"), /200 .* real/);
  await client.fails("browser_network", { mock: "/api/cart" }, "not_found");
  await client.fails("browser_network", { mock: "/api", status: 99 }, "bad_argument");
});

test("the colour scheme is emulated, and reset", async () => {
  await show("<style>@media (prefers-color-scheme: dark) { body { color: rgb(1, 2, 3) } }</style>Night");
  has(await call("browser_emulate", { colorScheme: "dark" }), "Colour scheme: dark");
  has(await evaluate("getComputedStyle(document.body).color"), "rgb(1, 2, 3)");
  has(await call("browser_emulate", { reset: true }), "Colour scheme: light");
});

const SQUARE = `<body style="margin:0;background:#00f"><div id=square style="width:128px;height:72px"></div>
  <button style="opacity:0.01;position:fixed;inset:0 auto auto 0" onclick="square.style.background = '#f00'; this.remove()">Paint</button>`;

test("a picture is compared with an earlier one", async () => {
  await show(SQUARE);
  await call("browser_screenshot", { path: "before.png" });
  has(await call("browser_screenshot", { compareTo: "before.png" }), "the pictures are the same");
  await act("click", "Paint");
  const changed = await browsing.client.attempt("browser_screenshot", { compareTo: "before.png" });
  has(changed.text, "1.00% of the pixels differ (9216), from (0, 0) to (127, 71)");
  assert.equal(changed.image.mimeType, "image/png");
  has(
    await call("browser_screenshot", { compareTo: "before.png", selector: "#square" }),
    "It was 1280x720 px, and is 128x72",
  );
  await call("browser_network", { harPath: "all.har" });
  await browsing.client.fails("browser_screenshot", { compareTo: "all.har" }, "bad_argument");
});

test("a video shows the tab across pages, with a card number covered, and Firefox plays it", async () => {
  const { client, foxhand, site } = browsing;
  await client.fails("browser_screenshot", { video: "stop" }, "not_found");
  await show(SQUARE);
  await call("browser_screenshot", { video: "start" });
  await show(
    `<body style="margin:0;background:#f00"><input value=4242424242424242 style="width:200px;height:100px;background:#0f0">`,
  );
  await client.fails("browser_screenshot", { video: "stop", path: ".hidden/film" }, "not_allowed");
  has(await call("browser_screenshot", { video: "stop", path: "film" }), /film\.webm: [\d.]+ s at 1280x720/);
  const film = await readFile(join(foxhand.cwd, "film.webm"));
  site.routes["/film"] = (_, response) => response.end(film);
  await show("Player");
  const colours =
    await evaluate(`const video = document.createElement("video"), event = (type) => new Promise((done) => video.addEventListener(type, done));
    const colour = (x, y) => {
      const pen = new OffscreenCanvas(1280, 720).getContext("2d");
      pen.drawImage(video, 0, 0);
      return [...pen.getImageData(x, y, 1, 1).data.slice(0, 3)].map((part) => Math.round(part / 128)).join("");
    };
    Object.assign(video, { muted: true, src: URL.createObjectURL(await (await fetch("/film")).blob()) });
    await event("loadeddata");
    const first = colour(600, 400);
    await Promise.all([video.play(), event("ended")]);
    return [first, colour(600, 400), colour(100, 15), Number.isFinite(video.duration)].join()`);
  has(colours, "002,200,111,true");
});

test("a snapshot as JSON has refs that work, hides secrets and leads on", async () => {
  await show(
    `<h2>Sign in</h2>Hello<input type=password aria-label=Word value=hunter22><button onclick="out('in')">Go</button><a href=/x>More</a>`,
  );
  const { items, nextOffset } = await browsing.client.json("browser_snapshot", { format: "json", limit: 2, offset: 0 });
  assert.deepEqual(
    items.map(({ ref: _, ...item }) => item),
    [
      { kind: "heading", level: 2, text: "Sign in" },
      { kind: "text", text: "Hello Go More" },
      { kind: "control", role: "textbox", name: "Word", states: ["secret"], nested: true },
      { kind: "control", role: "button", name: "Go", nested: true },
    ],
  );
  has(await call("browser_snapshot", { format: "json", offset: nextOffset }), `"name":"More"`);
  has(await call("browser_act", { action: "click", ref: items[3].ref }), "Result: in");
});

test("the page, its console and requests, and each routine are resources", async () => {
  await show(`<button onclick="console.log('pressed')">Go</button>`);
  await act("click", "Go");
  await call("browser_routine", { action: "save", name: "Press Gö" });
  const mcp = browsing.client.sdk;
  const { resources } = await mcp.listResources();
  const texts = await Promise.all(resources.map(async ({ uri }) => (await mcp.readResource({ uri })).contents[0].text));
  assert.deepEqual(
    resources.map(({ name }) => name),
    ["page", "console", "requests", "Press Gö"],
  );
  [`button "Go"`, "log: pressed", "GET /page-", `label = "Go"`].forEach((part, at) => has(texts[at], part));
  await assert.rejects(mcp.readResource({ uri: "foxhand://routines/..%2Fsettings" }), /no such resource/);
  const core = await browsing.foxhand.connect({ args: ["--tools", "core"] });
  assert.equal((await core.sdk.listResources()).resources.length, 2);
});
