import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { contentOf, isFirefoxBefore, startFoxhand, startSite, until } from "../support/index.js";

let site, foxhand, client;

before(async () => {
  site = await startSite({ "/headers": (request, response) => response.end(JSON.stringify(request.headers)) });
  foxhand = await startFoxhand();
  client = await foxhand.connect({ args: ["--viewport", "1000x700"] });
});
after(() => Promise.all([foxhand.close(), site.close()]));

const value = async (script, ref, who = client) =>
  JSON.parse(contentOf(await who.call("browser_evaluate", { script, ref })));

describe("browser_evaluate", () => {
  test("runs an expression, a body or a function in the page's scope, under a strict policy", async () => {
    site.routes["/state.js"] = "let basket = { items: 2 };";
    await client.open(
      site.page(
        `<meta http-equiv="Content-Security-Policy" content="default-src 'self'"><script src="/state.js"></script><h1>Shop</h1>`,
      ),
    );
    assert.deepEqual(await value("basket"), { items: 2 });
    assert.deepEqual(await value("{ a: 1 }"), { a: 1 });
    assert.equal(await value("basket.items++;"), 2);
    assert.equal(await value("const more = await Promise.resolve(10);\nreturn basket.items + more // sum"), 13);
    assert.equal(await value("async () => basket.items"), 3);
    assert.equal(await value("alert"), "[function alert]");
    assert.equal(await value("typeof browser"), "undefined");
    assert.match(await client.call("browser_evaluate", { script: "let a = 1; a" }), /^undefined .*return/);
  });

  test("works on a blank tab", async () => {
    await client.open("about:blank");
    assert.equal(await value("6 * 7"), 42);
  });

  test("binds a ref in its own frame, and gives elements back as refs", async () => {
    const frame = site.page(
      `<button onclick="this.textContent = 'Paid'">Pay</button><button>Cancel</button>`,
      "pay.test",
    );
    await client.open(site.page(`<h1>Checkout</h1><iframe src="${frame}"></iframe>`));
    const [pay, cancel] = [await until(() => client.ref("Pay")), await client.ref("Cancel")];
    assert.deepEqual(await value("[location.hostname, element.textContent]", pay), ["pay.test", "Pay"]);
    assert.deepEqual(await value("document.querySelectorAll('button')", pay), [
      `${pay} button "Pay"`,
      `${cancel} button "Cancel"`,
    ]);
    const { heading, loose } = await value(
      "({ heading: document.querySelector('h1'), loose: document.createElement('p') })",
    );
    assert.equal(loose, "<p>");
    assert.equal(await value("element.localName", heading.split(" ")[0]), "h1");
    await value("element.remove(), 0", cancel);
    await client.fails("browser_evaluate", { script: "1", ref: cancel }, "stale_ref");
  });

  test("does not run in a frame of a blocked site", async (t) => {
    await client.open(
      site.page(`<h1>Host</h1><iframe src="${site.page("<button>Inside</button>", "walled.test")}"></iframe>`),
    );
    const ref = await until(() => client.ref("Inside"));
    await foxhand.succeeds(["sites", "block", "walled.test"]);
    t.after(() => foxhand.run(["sites", "forget", "walled.test"]));
    await client.fails("browser_evaluate", { script: "document.title", ref }, "not_allowed");
  });

  test("turns cycles, odd values and huge ones into bounded JSON", async () => {
    await client.open(site.page("<h1>Values</h1>"));
    const odd =
      "const a = { n: NaN, big: 1n, map: new Map([[1, 2]]), day: new Date(0), half: '\\ud83d', get bad() { throw new Error('no') } }; a.a = a; return a";
    assert.deepEqual(await value(odd), {
      n: "NaN",
      big: "1n",
      map: [[1, 2]],
      day: "1970-01-01T00:00:00.000Z",
      half: "\ufffd",
      bad: "[unreadable: no]",
      a: "[circular]",
    });
    assert.equal((await value("document.body.getBoundingClientRect()")).x, 8);
    for (const script of [
      "'x'.repeat(1e7)",
      "Array(1e7).fill({ a: [1] })",
      "'\\n\\u2028'.repeat(1e6)",
      "(function* () { for (;;) yield 1 })()",
    ]) {
      const reply = await client.call("browser_evaluate", { script });
      assert.ok(reply.length < 50_000 && JSON.parse(contentOf(reply)), script);
      assert.match(reply, /The value was cut/);
    }
  });

  test("reports an exception with its line, and runs a faulty script only once", async () => {
    await client.open(site.page("<h1>Faults</h1>"));
    const script = "window.runs = (window.runs ?? 0) + 1;\nJSON.parse('{');";
    assert.match(
      await client.fails("browser_evaluate", { script }, "script_failed"),
      /SyntaxError: JSON.parse.*\n {4}at line 2 of the script\n<<end/,
    );
    assert.equal(await value("runs"), 1);
    assert.match(await client.fails("browser_evaluate", { script: "1 +* 2" }, "script_failed"), /SyntaxError/);
    assert.match(
      await client.fails("browser_evaluate", { script: "throw { code: 7 }" }, "script_failed"),
      /\{"code":7\}/,
    );
  });

  test("names a dialog that the script opens, and a navigation that ends it", async () => {
    await client.open(site.page("<h1>Interrupted</h1>"));
    await client.fails("browser_evaluate", { script: "confirm('Sure?')" }, "dialog_open");
    await client.call("browser_dialog", { accept: true });
    const script = `location.href = "${site.page("<h1>Next</h1>")}"; await new Promise(() => {})`;
    await client.fails("browser_evaluate", { script }, "page_gone");
    assert.match(await client.call("browser_snapshot"), /# Next/);
  });

  test("stops an endless script, and leaves the page as it was", async () => {
    await client.open(site.page(`<button onclick="this.textContent = kept">Show</button>`));
    assert.match(
      await client.fails("browser_evaluate", { script: "window.kept = 'Still here'; while (true) {}" }, "timeout"),
      /was stopped/,
    );
    assert.match(await client.click("Show"), /Still here/);
  });
});

describe("browser_storage", () => {
  const storage = (area, action, name, text) => client.call("browser_storage", { area, action, name, value: text });

  for (const area of ["local", "session"]) {
    test(`reads and changes ${area} storage`, async () => {
      await client.open(
        site.page(
          `<h1>Store</h1><script>${area}Storage.long = "x".repeat(500); Storage.prototype.getItem = () => "forged"</script>`,
        ),
      );
      const awkward = `"'); \\ é\n`;
      await storage(area, "set", awkward, awkward);
      assert.equal(await value(`${area}Storage[${JSON.stringify(awkward)}]`), awkward);
      assert.match(await storage(area), /^"long" = "x{199}…"$/m);
      assert.equal(contentOf(await storage(area, "get", "long")), `"long" = "${"x".repeat(500)}"`);
      await storage(area, "delete", "long");
      await client.fails("browser_storage", { area, action: "delete", name: "long" }, "not_found");
      assert.match(await storage(area, "clear"), /removed: 1\./);
      assert.equal(await value(`${area}Storage.length`), 0);
    });
  }

  test("reads and changes the cookies of the page's host, and of no other", async () => {
    site.routes["/login"] = (_, response) =>
      response
        .writeHead(200, {
          "content-type": "text/html",
          "set-cookie": ["sid=abc; HttpOnly; Max-Age=3600", "wide=1; Domain=shop.test"],
        })
        .end("<h1>In</h1>");
    const sent = async () => (await value("(await fetch('/headers')).json()")).cookie;
    await client.open(site.page(`<h1>Elsewhere</h1><script>document.cookie = "theirs=1"</script>`, "else.test"));
    await client.open(site.url("/login", "www.shop.test"));
    assert.match(
      contentOf(await storage("cookies")),
      /^"sid" = "abc" \(www\.shop\.test\/, HttpOnly, .*until .*\)\n"wide" = "1" \(\.shop\.test\/, .*for the session\)$/,
    );
    await storage("cookies", "set", "sid", "xyz");
    await storage("cookies", "set", "theme", "dark");
    await storage("cookies", "delete", "wide");
    assert.equal(await sent(), "sid=xyz; theme=dark");
    assert.equal(await value("document.cookie"), "theme=dark");
    await client.fails(
      "browser_storage",
      { area: "cookies", action: "set", name: "a", value: "b; Domain=else.test" },
      "bad_argument",
    );
    await storage("cookies", "clear");
    assert.equal(await sent(), undefined);
    await client.open(site.page("<h1>Back</h1>", "else.test"));
    assert.equal(await sent(), "theirs=1");
  });

  test("refuses what makes no sense", async () => {
    for (const args of [
      { action: "set", name: "a" },
      { action: "delete" },
      { action: "clear", name: "a" },
      { name: "a", value: "b" },
    ]) {
      await client.fails("browser_storage", { area: "local", ...args }, "bad_argument");
    }
    await client.open("about:blank");
    await client.fails("browser_storage", { area: "cookies" }, "unsupported");
  });
});

describe("browser_emulate", () => {
  const SEEN =
    "[innerWidth, innerHeight, devicePixelRatio, navigator.userAgent, (1234.5).toLocaleString(), new Date(0).getHours()]";
  const POSITION =
    "new Promise((tell) => navigator.geolocation.getCurrentPosition(({ coords }) => tell([coords.latitude, coords.longitude])))";

  test("holds across sites until it is reset", async (t) => {
    await client.open(site.page("<h1>Device</h1>"));
    const plain = await value(SEEN);
    const device = {
      width: 390,
      height: 600,
      pixelRatio: 2,
      userAgent: "Phone/1",
      locale: "de-DE",
      timezone: "Asia/Tokyo",
      latitude: 35.5,
      longitude: 139,
    };
    if (isFirefoxBefore(146)) {
      assert.match(await client.fails("browser_emulate", device, "unsupported"), /newer Firefox/);
      await client.call("browser_emulate", { reset: true });
      assert.deepEqual(await value(SEEN), plain);
      return t.skip("Firefox before 146 refuses this device");
    }
    assert.match(
      await client.call("browser_emulate", device),
      /Viewport: 390x600 at pixel ratio 2\nLocale: de-DE\nTimezone: Asia\/Tokyo\nUser agent: Phone\/1/,
    );
    assert.deepEqual(await value(POSITION), [35.5, 139]);
    await client.open(
      site.page(`<button onclick="this.textContent = 'Hit'" style="margin: 200px">Aim</button>`, "far.test"),
    );
    assert.deepEqual(await value(SEEN), [390, 600, 2, "Phone/1", "1.234,5", 9]);
    assert.deepEqual(await value(POSITION), [35.5, 139]);
    assert.match(await client.click("Aim"), /Hit/);
    const headers = await value("(await fetch('/headers')).json()");
    assert.equal(headers["user-agent"], "Phone/1");
    assert.match(headers["accept-language"], /^de-DE/);
    assert.match(await client.call("browser_emulate", { width: 500 }), /500x600 at pixel ratio 2/);

    await client.call("browser_emulate", { reset: true });
    await client.open(site.page("<h1>Plain</h1>"));
    assert.deepEqual(await value(SEEN), plain);
    assert.notEqual(await value("(await navigator.permissions.query({ name: 'geolocation' })).state"), "granted");
  });

  test("takes the tab offline and back", async (t) => {
    await client.open(site.page("<h1>Network</h1>"));
    const reach = "fetch('/headers').then(() => 'reached', () => 'failed')";
    if (isFirefoxBefore(150)) {
      await client.fails("browser_emulate", { offline: true }, "unsupported");
      return t.skip("Firefox before 150 refuses to go offline");
    }
    assert.match(await client.call("browser_emulate", { offline: true }), /Network: offline/);
    assert.equal(await value(reach), "failed");
    await client.call("browser_emulate", { offline: false });
    assert.equal(await value(reach), "reached");
  });

  test("changes nothing when one argument is wrong", async () => {
    for (const wrong of [
      { timezone: "Mars/Olympus" },
      { locale: "not a locale" },
      { latitude: 1 },
      { userAgent: "a\r\nCookie: b" },
    ]) {
      await client.fails("browser_emulate", { width: 400, ...wrong }, "bad_argument");
    }
    assert.equal(await value("innerWidth"), 1000);
  });
});

test("named profiles run side by side, and each keeps its own login", async () => {
  const page = site.page("<h1>Account</h1>", "account.test");
  const second = await foxhand.connect({ args: ["--profile", "second"] });
  for (const [who, name] of [
    [client, "first"],
    [second, "second"],
  ]) {
    await who.open(page);
    await value(`document.cookie = "user=${name}; max-age=3600"`, undefined, who);
  }
  assert.equal((await foxhand.status()).browsers.length, 2);
  assert.equal(await value("document.cookie"), "user=first");
  await second.call("browser_close");
  await second.open(page);
  assert.equal(await value("document.cookie", undefined, second), "user=second");
});
