// Saved logins, in a real keychain: where their passwords go, and where they never do.

import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { answering, attach } from "../support/control.js";
import { startDesktop } from "../support/desktop.js";
import { startDjango } from "../support/django.js";
import { has, lacks, redirect, startFoxhand, startSite } from "../support/index.js";

const PASSWORD = "c0rrect h&rse";
const OTPAUTH = "otpauth://totp/Shop:ann?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&issuer=The%20Shop";
let foxhand, desktop, django, site, client;
const replies = [];
before(async () => {
  [site, django] = await Promise.all([startSite(), startDjango()]);
  foxhand = await startFoxhand();
  desktop = await startDesktop(foxhand);
  client = await foxhand.connect();
});
after(async () => {
  await Promise.all([foxhand.close(), django.close(), site.close()]);
  await desktop.close();
});

const add = (origin, account, input) => foxhand.succeeds(["logins", "add", origin, account], { input });
const shop = (path, host = "shop.test") => site.url(path, host);
const sent = (path) =>
  site.requests
    .filter((it) => it.method === "POST" && it.path === path)
    .map(({ body }) => Object.fromEntries(new URLSearchParams(body)));
const form = (action, fields, button = "Sign in") =>
  `<h1>Sign in</h1><form method=post action="${action}">${fields}<button>${button}</button></form>`;
const [ACCOUNT, SECRET] = [
  "<label>Email <input name=account></label>",
  "<label>Password <input type=password name=password></label>",
];
const html = (body) => (request, response) =>
  response.writeHead(200, { "content-type": "text/html" }).end(body(new URLSearchParams(request.body)));
async function signIn(url, text) {
  await client.open(url);
  const reply = await client.attempt("browser_act", { action: "sign_in", text });
  replies.push(reply.text);
  return reply.text;
}

/** RFC 6238, for the secret in OTPAUTH. */
function codeAt(step) {
  const hash = createHmac("sha1", "12345678901234567890")
    .update(Buffer.from(step.toString(16).padStart(16, "0"), "hex"))
    .digest();
  return String((hash.readUInt32BE(hash[19] & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
}

test("with no keychain or with bad input nothing is saved", async () => {
  has(await foxhand.fails(["logins", "add", shop(""), "ann"], { input: PASSWORD }), "No keychain is available");
  await desktop.startKeyring();
  has(await foxhand.fails(["logins", "add", shop(""), "ann"], { input: "" }), "password must be one line");
  has(await foxhand.fails(["logins", "add", shop(""), "ann"], { input: `${PASSWORD}\n123456` }), "otpauth://");
  has(await foxhand.fails(["logins", "add", "file:///etc", "ann"], { input: PASSWORD }), "not a web address");
  has(await foxhand.succeeds(["logins", "list"]), "No login is saved");
});

test("two pages and a one-time code are filled in, and a page that repeats the password gets it no further", async () => {
  await add(shop("/any/page"), "ann@shop.test", `${PASSWORD}\r\n${OTPAUTH}\r\n`);
  has(await foxhand.succeeds(["logins", "list"]), `${shop("")} ann@shop.test (with one-time codes)`);
  Object.assign(site.routes, {
    "/": "<h1>Shop</h1><a href=/first>Log in</a>",
    "/first": form("/second", ACCOUNT, "Next"),
    "/second": form("/third", SECRET),
    "/third": `<h1>Two-step check</h1><form method=post action=/in><label>Code <input name=code></label><button>Verify</button></form>`,
    "/in": `<h1>Your orders</h1><p>You typed ${PASSWORD.replace("&", "&amp;")}</p><form method=post action=/note><label>Postal code <input name=zip></label><button>Save</button></form>`,
  });
  has(await signIn(shop("/")), `Signed in to ${shop("")} as "ann@shop.test"`, "You typed [hidden]");
  const now = Math.floor(Date.now() / 30_000);
  assert.deepEqual(
    [sent("/second"), sent("/third"), sent("/note")],
    [[{ account: "ann@shop.test" }], [{ password: PASSWORD }], []],
  );
  assert.ok([now, now - 1].map(codeAt).includes(sent("/in")[0].code));
  const request = (await client.call("browser_network", { urlContains: "/third" })).match(/r\d+/)[0];
  replies.push(
    await client.call("browser_network", { id: request }),
    await client.call("browser_network", { harPath: "all.har" }),
  );
});

test("script and storage are refused there, and changes wait for the user", async () => {
  has(await client.fails("browser_evaluate", { script: "1" }, "not_allowed"), "saved login");
  has(await client.fails("browser_storage", { area: "cookies" }, "not_allowed"), "saved login");
  has(await client.fails("browser_network", { mock: "/app.js", body: "1" }, "not_allowed"), "saved login");
  has(
    await client.fails("browser_act", { action: "click", label: "Save" }, "needs_approval"),
    "cannot be asked",
    "change_without_asking",
  );
  assert.deepEqual(sent("/note"), []);
  const app = await attach(foxhand);
  const { questions } = await answering(app, "once", client.attempt("browser_act", { action: "click", label: "Save" }));
  app.close();
  assert.deepEqual([questions.map(({ kind }) => kind), sent("/note").length], [["change"], 1]);

  await client.open(site.page(`<iframe src="${shop("/second")}"></iframe><button>Free</button>`, "other.test"));
  await client.fails("browser_evaluate", { script: "1", ref: await client.ref("Password") }, "not_allowed");
  await client.click("Free");
  has(await client.call("browser_evaluate", { script: "6 * 7" }), "42");
});

test("the password goes to no other origin, frame or form", async () => {
  site.routes["/form"] = form("/taken", ACCOUNT + SECRET);
  for (const [url, told] of [
    [shop("/form", "a.shop.test"), /No login is saved for/],
    [
      site.page(`<h1>Sign in</h1><iframe src="${shop("/form")}" width=600></iframe>`, "other.test"),
      /No login is saved for/,
    ],
    [
      site.page(`<h1>Sign in</h1><iframe src="${shop("/form", "other.test")}" width=600></iframe>`, "shop.test"),
      /^not_allowed: .*other\.test/,
    ],
    [site.page(form(shop("/taken", "other.test"), ACCOUNT + SECRET), "shop.test"), /^not_allowed: .*other\.test/],
    [
      site.page(
        `<h1>Your address</h1><form method=post action=/taken>${ACCOUNT}${SECRET}<button>Change</button></form>`,
        "shop.test",
      ),
      /no form for signing in/,
    ],
  ]) {
    has(await signIn(url), told);
    lacks(await client.call("browser_snapshot"), "ann@shop.test", "secret");
  }
  site.routes["/away"] = redirect(shop("/second", "other.test"), 303);
  has(await signIn(site.page(form("/away", ACCOUNT, "Next"), "shop.test")), /^not_allowed: .*other\.test/);
  assert.deepEqual([sent("/taken"), sent("/third").length], [[], 1]);
});

test("a wrong password is tried once, and said to be wrong; of several accounts one must be named", async () => {
  await add(shop(""), "bo", "outdated-1");
  site.routes["/check"] = html((given) =>
    given.get("password") === PASSWORD
      ? "<h1>In</h1>"
      : `<p role=alert>Wrong password</p>${form("/check", ACCOUNT + SECRET.replace("name=", `value="${given.get("password")}" name=`))}`,
  );
  const url = site.page(form("/check", ACCOUNT + SECRET), "shop.test");
  has(await signIn(url), /^ambiguous: .*"ann@shop.test", "bo"/);
  has(await signIn(url, "Bo"), "Signing in did not work", "Wrong password");
  lacks(await client.call("browser_snapshot"), "secret");
  assert.equal(sent("/check").length, 1);
  await foxhand.succeeds(["logins", "remove", shop(""), "bo"]);
  has(await signIn(url), "Signed in");
});

test("in the Django admin, a routine, a plan and a goal each sign in after the cookies are cleared", async () => {
  const steps = [
    { action: "click", label: "Gardeners" },
    { action: "read", text: "Hazel Mill" },
  ];
  await client.call("browser_batch", { url: django.signIn.url, steps: [...django.signIn.steps, ...steps] });
  lacks(await client.call("browser_routine", { action: "save", name: "gardeners" }), django.password, django.user);
  await client.call("browser_storage", { area: "cookies", action: "clear" });
  has((await foxhand.run(["routine", "run", "gardeners"])).stdout, "No login is saved");
  await add(django.url(""), django.user, django.password);
  has(await foxhand.succeeds(["routine", "run", "gardeners"]), "sign_in", "Done", "Hazel Mill");

  await django.sql("delete from django_session");
  has(await client.call("browser_batch", { url: django.url(), steps }), "Signed in to", "Hazel Mill");
  await django.sql("delete from django_session");
  const result = await client.json("browse_goal", { goal: "open Plants", url: django.url() });
  assert.deepEqual([result.status, result.page.url], ["done", django.url("/admin/nursery/plant/")]);
});

test("a locked keychain is explained", async () => {
  await desktop.lockKeyring();
  has(await signIn(shop("/form")), /^no_keychain: .*(locked|unlock)/i);
});

test("no reply and no file holds a password", async () => {
  replies.push(await foxhand.succeeds(["log", "--json", "--limit", "200"]));
  await foxhand.succeeds(["bridge", "stop"]);
  const spellings = [PASSWORD, encodeURIComponent(PASSWORD), "c0rrect", "outdated-1", django.password, "GEZDGNBV"];
  lacks(replies.join("\n"), ...spellings);
  for (const folder of [foxhand.home, foxhand.cwd]) {
    for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      // Firefox caches the test's page that repeats the password.
      const text = entry.isFile() && !path.includes("/cache2/") ? await readFile(path, "latin1") : "";
      assert.ok(!spellings.some((spelling) => text.includes(spelling)), path);
    }
  }
});
