import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { contentOf, startFoxhand, startSite, until } from "../support/index.js";

let site, foxhand, client;

before(async () => {
  site = await startSite();
  foxhand = await startFoxhand();
  client = await foxhand.connect();
});
after(() => Promise.all([foxhand.close(), site.close()]));

const read = (args) => client.call("browser_console", args);
/** The lines between the markers, without the sources. */
const messages = (reply) =>
  contentOf(reply)
    .split("\n")
    .map((line) => line.replace(/ \(\S+:\d+:\d+\)/, ""));
const readUntil = (text) => until(() => read().then((reply) => reply.includes(text) && reply), text);

test("every level is there from the first script on, with its source", async () => {
  site.routes["/first.js"] =
    `console.debug("a");\nconsole.log("b");\nconsole.info("c");\nconsole.warn("d");\nconsole.error("e");`;
  await client.open(site.page(`<script src="/first.js"></script><h1>Levels</h1>`));
  const reply = await read();
  assert.deepEqual(messages(reply), ["debug: a", "log: b", "info: c", "warn: d", "error: e"]);
  assert.match(reply, /^warn: d \(\/first\.js:4:9\)$/m);
  assert.doesNotMatch(reply, /Recording began/);
});

test("filters narrow the list, and clear empties it", async () => {
  await client.open(
    site.page(
      `<h1>Filters</h1><script>console.log("Apple"); console.warn("pear"); console.error("apple pie")</script>`,
    ),
  );
  assert.deepEqual(messages(await read({ level: "warn" })), ["warn: pear", "error: apple pie"]);
  assert.deepEqual(messages(await read({ contains: "apple" })), ["log: Apple", "error: apple pie"]);
  assert.deepEqual(messages(await read({ limit: 2 })), ["warn: pear", "error: apple pie"]);
  assert.equal(messages(await read({ sinceMs: 600_000 })).length, 3);
  await until(async () => /No message matches; the console holds 3/.test(await read({ sinceMs: 1 })));
  assert.equal(messages(await read({ clear: true })).length, 3);
  assert.equal(await read(), "The console is empty.");
});

test("objects are readable as they were when logged, and no getter runs", async () => {
  await client.open(
    site.page(`<button id="go" class="big">Go</button><script>
      class Cart { items = [{ sku: "a", tags: new Set([1]) }]; get total() { document.title = "ran"; } }
      const cart = new Cart(); cart.self = cart;
      console.log(cart); cart.items = [];
      console.log(new Map([["k", [1, null, undefined]]]), 10n, Symbol("s"), /x/g, new Date(0), function pay() {}, go);
      console.log({ get risky() { throw 1; } }, new Proxy({ reactive: true }, {}), new Uint8Array(2));
      console.log("%c%s has %d items, 100%%", "color: red", "Cart", 2.5, "left over");
      console.log(Array.from({ length: 1e5 }, () => 0));
      console.assert(true, "unseen"); console.assert(false, "seen"); console.count(); console.count();
    </script>`),
  );
  assert.deepEqual(messages(await read()), [
    'log: Cart {items: [{sku: "a", tags: Set {…}}], self: [circular]}',
    'log: Map {"k" => [1, null, undefined]} 10n Symbol(s) /x/g 1970-01-01T00:00:00.000Z function pay() <button id="go" class="big">',
    "log: {risky: [getter]} {reactive: true} Uint8Array [0, 0]",
    "log: Cart has 2 items, 100% left over",
    `log: [${"0, ".repeat(20)}… 99980 more]`,
    "error: Assertion failed: seen",
    "log: default: 1",
    "log: default: 2",
  ]);
});

test("uncaught errors, rejections, violations and failed resources are errors", async () => {
  site.routes["/faults.js"] =
    `function inner() { throw new TypeError("broken"); }\nsetTimeout(() => inner());\nPromise.reject(new RangeError("refused"));`;
  const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'self'">`;
  await client.open(
    site.page(`${policy}<script src="/faults.js"></script><script>1</script><img src="/gone.png"><h1>Faults</h1>`),
  );
  for (const text of ["broken", "refused", "Security", "gone.png"]) await readUntil(text);
  const reply = await read({ level: "error" });
  assert.match(
    reply,
    /^error: Uncaught TypeError: broken \(\/faults\.js:1:\d+\)\n {4}at inner \/faults\.js:1:\d+\n {4}at \/faults\.js:2:\d+$/m,
  );
  assert.match(reply, /^error: Uncaught \(in promise\) RangeError: refused \(\/faults\.js:3:\d+\)$/m);
  assert.match(reply, /^error: Content Security Policy: script-src-elem blocked inline/m);
  assert.match(reply, /^error: Failed to load <img> \(\/gone\.png\)$/m);
});

test("it covers the current page with all its frames, and folds repeats", async () => {
  await client.open(site.page(`<h1>Before</h1><script>console.log("earlier page")</script>`));
  const foreign = site.page(`<script>console.log("other site")</script>`, "other.test");
  await client.open(
    site.page(`<h1>Frames</h1><script>for (let n = 0; n < 3; n++) console.log("again")</script>
      <iframe src="${foreign}"></iframe><iframe srcdoc="<script>console.log('inline frame')</script>"></iframe>
      <iframe sandbox="allow-scripts" src="${site.page(`<script>console.log("sandboxed")</script>`)}"></iframe>`),
  );
  for (const text of ["other site", "inline frame", "sandboxed"]) await readUntil(text);
  assert.deepEqual(messages(await read()).sort(), [
    "log: again, 3 times",
    "log: inline frame",
    "log: other site",
    "log: sandboxed",
  ]);
});

test("a frame of a blocked site gives away neither messages nor errors", async (t) => {
  const hidden = site.page(
    `<script>console.log("secret log"); onmessage = () => { throw new Error("secret error"); };
      onerror = () => parent.postMessage("", "*")</script>`,
    "hidden.test",
  );
  await client.open(
    site.page(`<button onclick="frames[0].postMessage('', '*')">Poke</button>
      <script>onmessage = () => console.log("poked")</script><iframe src="${hidden}"></iframe>`),
  );
  await readUntil("secret log");
  await foxhand.succeeds(["sites", "block", "hidden.test"]);
  t.after(() => foxhand.run(["sites", "forget", "hidden.test"]));
  const replies = [await client.click("Poke")];
  await until(async () => replies.push(await read()) && replies.at(-1).includes("poked"));
  // The error travels apart from the log, so it could also come with the next reply.
  replies.push(await read());
  assert.doesNotMatch(replies.join("\n"), /secret/);
  assert.match(replies.at(-1), /Frames left out.*: 1\./);
});

test("a click's reply names the error that it caused, each time", async () => {
  site.routes["/handler.js"] = `go.onclick = () => {\n  null.total;\n};`;
  await client.open(site.page(`<button id="go">Go</button><script src="/handler.js"></script>`));
  for (let time = 0; time < 3; time++)
    assert.match(await client.click("Go"), /^Uncaught error: "TypeError: .*null.*" at \S+\/handler\.js:2:\d+$/m);
});

test("a click's reply holds both its failed request and the exception that followed", async () => {
  site.routes["/api/orders"] = (_, response) => response.writeHead(500).end("database is locked");
  site.routes["/order.js"] =
    `go.onclick = async () => {\n  const reply = await fetch("/api/orders", { method: "POST" });\n  if (!reply.ok) throw new Error("order failed");\n};`;
  await client.open(site.page(`<button id="go">Order</button><script src="/order.js"></script>`));
  const reply = await client.click("Order");
  assert.match(reply, /POST \S*\/api\/orders gave 500: "database is locked"/);
  assert.match(reply, /Error: order failed" at \S+\/order\.js:3:\d+/);
});

test("an error outlasts 200,000 later lines, and the page stays usable", async () => {
  const flood = `<script>console.error("the cause"); for (let n = 1; n <= 200000; n++) console.log("line", n)</script>`;
  // On a slow machine, this call may find the page busy.
  await client.attempt("browser_navigate", {
    url: site.page(`<button onclick="this.textContent = 'Alive'">Poke</button>${flood}`),
  });
  const reply = await readUntil("line 200000");
  assert.deepEqual([messages(reply)[0], messages(reply).at(-1)], ["error: the cause", "log: line 200000"]);
  assert.match(reply, /Older messages dropped: 199000\./);
  assert.match(await client.click("Poke"), /Alive/);
});

test("the first error outlasts a flood of errors", async () => {
  await client.open(
    site.page(`<h1>Errors</h1><script>for (let n = 0; n <= 5000; n++) console.error("fault", n)</script>`),
  );
  const shown = messages(await read());
  assert.deepEqual([shown[0], shown.at(-1)], ["error: fault 0", "error: fault 5000"]);
});
