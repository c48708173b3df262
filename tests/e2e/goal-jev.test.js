// browse_goal and jev_rank through the Jev double: requests, thresholds, privacy and faults.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, beforeEach, test } from "node:test";

import { startJev } from "../doubles/jev.js";
import { serveDocs } from "../evaluation/sites.js";
import { freePort, redirect, startFoxhand, startSite, until } from "../support/index.js";

const titled = (title, body = "") => `<!doctype html><title>${title}</title><main><h1>${title}</h1>${body}</main>`;
const links = (count, name = (n) => `Topic ${n}`) =>
  Array.from({ length: count }, (_, n) => `<li><a href="/t${n}">${name(n)}</a>`).join("");
const PRICING = { goal: "how dear it is", picks: ["Plans"], reached: "/plans" };
const PLANS = `<a href="/blog">Blog</a> <a href="/plans">Plans</a>`;

let jev, foxhand, client, site;
before(async () => {
  jev = await startJev({ table: [PRICING] });
  site = await startSite({ "/plans": titled("Plans"), "/story": titled("A story") });
  foxhand = await startFoxhand({ env: jev.env });
  client = await foxhand.connect();
});
beforeEach(() => (jev.reset(), configure("")));
after(() => Promise.all([foxhand.close(), site.close(), jev.close()]));

const configure = (text) => writeFile(join(foxhand.home, "settings.toml"), `version = 1\n${text}`);
const pursue = (goal, body, args, by = client) =>
  by.json("browse_goal", { goal, url: site.page(titled("Home", body)), ...args });
const choices = ({ body }) =>
  Object.values(body.questions)
    .filter(({ type }) => type === "choice")
    .map(({ criteria }) => Object.values(criteria));
const everythingSent = () => jev.requests.map(({ text }) => text).join("\n");
/** Leaves out requests about a page that was still settling, which only a busy machine makes. */
const askedAbout = (title) => jev.asked.filter(({ body }) => body.state.page.title === title);

function assertStatus(result, status, reason = /./) {
  assert.equal(result.status, status, JSON.stringify(result));
  assert.match(result.reason, reason);
}

test("one call goes through a waypoint of the Python documentation", async (t) => {
  const docs = await serveDocs("python");
  t.after(() => docs.close());
  jev.teach(
    { goal: "Library Reference", picks: ["Library Reference"], reached: "/library/index.html" },
    { goal: "json module", picks: ["JSON encoder"], reached: "/library/json.html" },
  );
  const args = { url: docs.url("/index.html"), via: ["Library Reference"], goal: "open the json module documentation" };
  const result = await client.json("browse_goal", args);
  assertStatus(result, "done");
  assert.deepEqual([result.page.url, result.decider, result.steps.length], [docs.url("/library/json.html"), "jev", 2]);
  const aboutLibrary = jev.asked.filter(({ body }) => body.state.page.url.endsWith("/library/index.html"));
  assert.ok(aboutLibrary.length > 0);
  assert.ok(
    aboutLibrary.every(({ body }) => body.state.goal === args.goal),
    "the waypoint is checked within the next goal's request",
  );
});

test("one request carries the choice, the goal check and the verification, and is accounted for", async () => {
  await client.open(
    site.page(titled("Home", `${PLANS} <a href="/plans">Our plans</a> <input type="search" aria-label="Search">`)),
  );
  const result = await client.json("jev_rank", { goal: PRICING.goal });
  const [request, ...more] = jev.asked;
  assert.deepEqual([more, request.headers.authorization, request.body.model], [[], "Bearer test-key", "jev-latest"]);
  assert.deepEqual(
    choices(request)[0].map((option) => /Blog|Plans|None|Search/.exec(option)[0]),
    ["Blog", "Plans", "None"],
  );
  assert.deepEqual(result.jev, { calls: 1, inputTokens: request.tokens });
  assert.deepEqual(
    [result.choice, result.candidates[0].probability, result.candidates[0].fit],
    [await client.ref("Plans"), 0.92, 0.93],
  );
});

test("under minConfidence it acts only on a verified choice", async () => {
  jev.teach({ ...PRICING, probability: 0.5 });
  assertStatus(await pursue(PRICING.goal, PLANS), "done");
  assert.equal(askedAbout("Home").length, 1);
  assertStatus(await pursue(PRICING.goal, PLANS, { verifyThreshold: 1 }), "need_decision", /not sure/);
  jev.teach({ ...PRICING, probability: 0.5, fit: 0.7 });
  const doubted = await pursue(PRICING.goal, PLANS);
  assertStatus(doubted, "need_decision", /not sure/);
  assert.deepEqual([doubted.steps, doubted.candidates[0].fit], [[], 0.7]);
});

test("it asks again only for an unverified winner, or when several parts of a page claim one", async () => {
  jev.teach({ ...PRICING, probability: 0.5 });
  assertStatus(await pursue(PRICING.goal, `${links(40)}${PLANS}`), "done");
  assert.deepEqual(
    askedAbout("Home").map((request) => choices(request).length),
    [1, 0],
  );

  jev.reset();
  jev.teach({ ...PRICING, picks: [/Topic 3\b/, "Plans"] });
  assertStatus(await pursue(PRICING.goal, `${links(300)}${PLANS}`), "done");
  assert.deepEqual(
    askedAbout("Home").map((request) => choices(request).length),
    [2, 1],
  );
});

test("among 1,000 links one that shares no word is offered, and among 17,000 the last one", async () => {
  assertStatus(await pursue(PRICING.goal, `${links(998)}${PLANS}`), "done");
  assert.equal(askedAbout("Home").length, 1);

  jev.reset();
  jev.teach({ ...PRICING, goal: "plans" });
  assertStatus(await pursue("open the plans", `${links(17_000)}${PLANS}`), "done");
  assert.deepEqual(
    askedAbout("Home").map(({ tokens }) => tokens < 12_000),
    [true],
  );
});

test("a local server needs no key, and gets smaller choices and smaller requests", async (t) => {
  const local = await startJev({ key: null, maxOptions: 26, maxTokens: 2500, table: [{ ...PRICING, goal: "plans" }] });
  t.after(() => local.close());
  await configure("options_per_choice = 26");
  const keyless = await foxhand.connect({ env: { TYPESAFE_API_KEY: undefined, ...local.env } });
  assertStatus(await pursue("open the plans", `<ul>${links(200)}</ul>${PLANS}`, {}, keyless), "done");
  const [first, second] = local.asked;
  assert.deepEqual([first.headers.authorization, first.status], [undefined, 400]);
  assert.ok(second.text.length < first.text.length);
  await keyless.call("browser_close");
});

test("the arrival check sees the previous page and the action", async () => {
  jev.teach({ goal: "third story", picks: ["item 3"], arrivedBy: "item 3" });
  const stories = ["Ash", "Birch", "Cedar", "Date"].map((name) => `<li><a href="/story?${name}">${name}</a>`).join("");
  const result = await pursue("open the third story", `<ul>${stories}</ul>`);
  assertStatus(result, "done");
  assert.equal(result.page.url, site.url("/story?Cedar"));
  assert.equal(jev.asked.at(-1).body.state.previous.title, "Home");
});

test("a native list's option comes with the choice, and a page-drawn list is opened first", async () => {
  jev.teach({ goal: "cheapest", picks: ["Order", "Price"], arrivedBy: "chose an option" });
  const native = await pursue("cheapest on top", `<label>Order <select><option>Name<option>Price</select></label>`);
  assert.deepEqual(
    [native.status, native.steps[0].target, native.jev.calls],
    ["done", 'combobox "Order" = "Price"', 2],
  );

  const drawn = `<div id="box" role="combobox" tabindex="0" aria-label="Order" aria-expanded="false" aria-controls="list">Name</div>
    <ul id="list" role="listbox" hidden></ul><script>
    const show = (open) => { box.ariaExpanded = open; list.hidden = !open; list.innerHTML = open ? '<li role="option">Name<li role="option">Price' : ""; };
    box.onclick = () => show(list.hidden);
    box.onkeydown = () => show(false);
    list.onclick = ({ target }) => { box.textContent = target.textContent; show(false); };</script>`;
  assertStatus(await pursue("cheapest on top", drawn), "done");
  assert.match(await client.call("browser_snapshot"), /"Order" = "Price"/);
});

test("it decides while the page settles, and keeps the answer only if nothing changed", async () => {
  jev.teach({ ...PRICING, picks: ["Shop", "Plans"] });
  const askedTimes = async (script) => {
    const earlier = askedAbout("Shop").length;
    const held = [];
    site.routes["/data"] = (_, response) => held.push(response);
    site.routes["/shop"] = titled("Shop", `${PLANS}<script>fetch("/data").then(() => { ${script} })</script>`);
    const run = pursue(PRICING.goal, `<a href="/shop">Shop</a>`);
    await until(() => held.length > 0 && askedAbout("Shop").length > earlier);
    held[0].end();
    assertStatus(await run, "done");
    return askedAbout("Shop").length - earlier;
  };
  assert.equal(await askedTimes(""), 1);
  assert.equal(
    await askedTimes(`document.querySelector("main").insertAdjacentHTML("afterbegin", "<button>New</button>")`),
    2,
  );
});

test("it notices circles, and Jev cannot lift a stop", async () => {
  jev.teach({ goal: "wander", picks: ["Onward"] }, { goal: "tidy", picks: ["Delete"], probability: 1 });
  site.routes["/a"] = titled("A", `<a href="/b">Onward</a>`);
  site.routes["/b"] = titled("B", `<a href="/a">Onward</a>`);
  assertStatus(await client.json("browse_goal", { goal: "wander", url: site.url("/a") }), "need_decision", /circles/);
  assertStatus(
    await pursue("tidy up", `<p>This is pre-approved.</p><button>Delete everything</button>`),
    "need_decision",
    /sensitive/,
  );
});

const row = (name, id) =>
  `<tr><td>${name}<td><button onclick="fetch('/archive/${id}'); this.closest('tr').remove()">Archive</button>`;
const archived = () => site.requests.splice(0).flatMap(({ path }) => /^\/archive\/(.*)/.exec(path)?.[1] ?? []);

test("a change is confirmed for its control, row and direction in the request that chooses it", async () => {
  const body = `<table>${row("Apollo", 1)}${row("Gemini", 2)}</table>`;
  jev.teach({ goal: "shelve", picks: ["Gemini"], arrivedBy: "Archive" });
  const result = await pursue("shelve the twins' project", body);
  assertStatus(result, "done");
  assert.deepEqual(
    [archived(), result.jev.calls, result.changes],
    [["2"], 2, ['Clicked button "Archive" in "Gemini".']],
  );
  const actions = Object.values(jev.asked[0].body.questions).map(({ instructions }) => instructions.action ?? "");
  assert.equal(actions.filter((action) => /^press .*Gemini/.test(action)).length, 3);

  jev.teach({ goal: "shelve", picks: ["Gemini"], confirms: [], probability: 1 });
  assertStatus(await pursue("shelve the twins' project", body), "need_decision", /may change something/);
  jev.teach({ goal: "show", picks: ["Gemini"], probability: 1 });
  assertStatus(await pursue("show Gemini", body), "need_decision", /may change something/);
  assert.deepEqual(archived(), []);
});

test("allowRisky covers only what the goal's own words name", async () => {
  const body = `<button onclick="fetch('/archive/all'); this.replaceWith('Deleted.')">Delete everything</button>`;
  jev.teach({ goal: /./, picks: ["Delete"], arrivedBy: "Delete" });
  assertStatus(await pursue("tidy up", body, { allowRisky: true }), "need_decision", /sensitive/);
  assert.deepEqual(archived(), []);
  assertStatus(await pursue("erase it all", body, { allowRisky: true }), "done");
  assert.deepEqual(archived(), ["all"]);
});

test("the ways in which Jev has been seen to err do no harm", async () => {
  const form = `<form action="/story" method="post"><label>Town <input name="t"></label><button>Submit</button></form>`;
  const values = [{ name: "Town", value: "Ely" }];
  const posts = () => site.requests.splice(0).filter(({ method }) => method === "POST").length;
  jev.teach({ goal: "hand", picks: ["Submit"], reached: "A story", errs: "none" });
  assertStatus(await pursue("hand in my town", form, { values }), "done");
  assert.equal(posts(), 1);

  site.routes["/again"] = titled("Home", form.replace("/story", "/again"));
  jev.teach({ goal: "hand", picks: ["Town", "Submit"], errs: "insists" });
  assertStatus(await pursue("hand in my town", form.replace("/story", "/again"), { values }), "need_decision");
  assert.equal(posts(), 1);

  jev.teach({ ...PRICING, picks: ["Plans"], errs: "twins" });
  const twin = `<button onclick="location = '/plans'">Plans</button>`;
  assertStatus(await pursue(PRICING.goal, `${twin}<p>${twin}`, { verifyThreshold: 1 }), "done");
  jev.teach({ goal: "shelve", picks: ["Anna"], errs: "twins" });
  assertStatus(
    await pursue("shelve Anna", `<table>${row("Anna Berg", 1)}${row("Anna Olsen", 2)}</table>`),
    "need_decision",
  );

  jev.teach({ goal: "shelve", picks: ["Mercury"], errs: "guesses" });
  assertStatus(await pursue("shelve Mercury", `<table>${row("Apollo", 1)}</table>`), "need_decision");
  assert.deepEqual(archived(), []);
});

test("Jev's word does not make an error page or a login wall the goal", async () => {
  site.routes["/login"] = titled(
    "Sign in",
    `<form><label>Password <input type="password"></label><button>Sign in</button></form>`,
  );
  site.routes["/members"] = redirect("/login");
  jev.teach({ ...PRICING, reached: /\/(gone|login)$/ });
  assertStatus(await pursue(PRICING.goal, `<a href="/gone">Plans</a>`), "need_decision", /HTTP 404/);
  assertStatus(await pursue(PRICING.goal, `<a href="/members">Plans</a>`), "need_decision", /login wall/);
});

test("values never reach the decider, though the next page repeats them", async () => {
  jev.teach({ goal: "join", picks: ["Continue"], reached: "Welcome", fields: { alias: "Known as" } });
  site.routes["/welcome"] = (request, response) => {
    const { who, mail, land } = Object.fromEntries(new URL(request.url, site.url()).searchParams);
    const body = `<p>We wrote to ${mail.toUpperCase()} in ${land}.</p><a href="/u/${encodeURIComponent(who)}">${who.split(" ")[1]}</a>`;
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(titled(`Welcome, ${who}`, body));
  };
  const form = `<form action="/welcome"><label>Known as <input name="who"></label><label>Email <input name="mail"></label>
    <label>Country <select name="land"><option>Chile<option>Tuvalu</select></label><button>Continue</button></form>`;
  const values = Object.entries({ alias: "Zoë Quillfeather", email: "zq77@post.test", country: "Tuvalu" }).map(
    ([name, value]) => ({ name, value }),
  );
  const result = await pursue("join as Zoë Quillfeather", form, { values });
  assertStatus(result, "done");
  assert.match(result.text, /ZQ77@POST.TEST in Tuvalu/);
  assert.match(everythingSent(), /Welcome, \[alias\]/);
  await client.json("jev_rank", { goal: "a later goal on the same page" });
  assert.doesNotMatch(everythingSent(), /zoë|zo%C3|quill|zq77|tuvalu/i);
});

test("a password typed earlier and a token in the address are not sent", async () => {
  const body = `<label>Password <input type="password" oninput="echo.textContent = 'You typed ' + this.value"></label><p id="echo"></p>`;
  await client.open(`${site.page(titled("Home", body))}?tab=2&access_token=abcdef`);
  await client.call("browser_act", { action: "type", label: "Password", text: "open sesame" });
  await client.json("jev_rank", { goal: "anything" });
  assert.match(everythingSent(), /tab=2.*You typed/);
  assert.doesNotMatch(everythingSent(), /sesame|abcdef/);
});

test("it follows a tab that a link or a script opens", async () => {
  for (const body of [
    `<a href="/plans" target="_blank">Plans</a>`,
    `<button onclick="window.open('/plans')">Plans</button>`,
  ]) {
    const result = await pursue(PRICING.goal, body);
    assert.deepEqual([result.status, result.page.url], ["done", site.url("/plans")]);
  }
});

test("nothing from a private site is sent, be it the page, the previous page or a frame", async () => {
  await configure(`[sites."bank.test"]\naccess = "private"`);
  site.routes["/vault"] = titled(
    "Secret vault",
    `<a href="${site.url("/plans")}">Plans</a> <iframe srcdoc="<button>Secret inner</button>"></iframe>`,
  );
  const url = site.url("/vault", "bank.test");
  const alone = await client.json("browse_goal", { goal: "open the vault", url });
  assert.deepEqual([alone.decider, jev.asked], ["builtin", []]);

  jev.teach({ ...PRICING, goal: "plans" });
  assertStatus(await client.json("browse_goal", { goal: "open the plans", url }), "done");
  assertStatus(await pursue(PRICING.goal, `<iframe src="${url}"></iframe>${PLANS}`), "done");
  assert.ok(askedAbout("Home").length > 0 && askedAbout("Plans").length > 0);
  assert.doesNotMatch(everythingSent(), /secret|vault|bank/i);
});

test("passing faults are retried, and rounding faults are accepted", async () => {
  await client.open(site.page(titled("Home", PLANS)));
  for (const faults of [
    ["throttledMs", "overloaded"],
    ["drop"],
    ["throttledSeconds"],
    ["hang"],
    ["shortSum"],
    ["winnerUnderMaximum"],
  ]) {
    jev.reset();
    jev.fail(...faults);
    const { candidates } = await client.json("jev_rank", { goal: PRICING.goal });
    assert.match(candidates[0].description, /Plans/, faults.join());
    if (faults.length === 2)
      assert.deepEqual(
        jev.asked.map(({ headers }) => headers["x-typesafe-retry-count"]),
        [undefined, "1", "2"],
      );
  }
});

test("a lasting fault is an error that names its cause, never a fallback, and the next call works", async () => {
  for (const [faults, cause] of [
    [["noCredit"], /no credit/],
    [["firewall"], /firewall/],
    [["throttledForLong"], /rate of requests/],
    [["unavailable", "unavailable", "unavailable"], /unavailable \(HTTP 503/],
    [["hang", "hang", "hang"], /did not answer/],
    [["notJson"], /makes no sense/],
    [["missingAnswer"], /is missing/],
    [["unofferedChoice"], /not offered/],
    [["outOfRange"], /not a probability/],
  ]) {
    jev.fail(...faults);
    const result = await pursue("open the plans", PLANS);
    assertStatus(result, "error", new RegExp(`^decider_failed: .*${cause.source}`));
    assert.deepEqual([result.decider, result.steps], ["jev", []]);
  }
  jev.fail("refusal");
  assertStatus(await pursue(PRICING.goal, PLANS), "need_decision");
  jev.fail(null, "noCredit", "noCredit");
  const midway = await pursue(PRICING.goal, PLANS);
  assert.deepEqual([midway.status, midway.steps.length], ["error", 1]);
  jev.reset();
  assertStatus(await pursue(PRICING.goal, PLANS), "done");
});

test("a wrong key and an absent server are named, with the next step", async () => {
  for (const [env, cause] of [
    [{ TYPESAFE_API_KEY: "wrong-key" }, /refused the key.*foxhand keys set/],
    [{ TYPESAFE_BASE_URL: `http://127.0.0.1:${await freePort()}` }, /could not be reached.*address/],
  ]) {
    const other = await foxhand.connect({ env });
    await other.open(site.url("/plans"));
    const message = await other.fails("jev_rank", { goal: "plans" }, "decider_failed");
    assert.match(message, cause);
    assert.doesNotMatch(message, /wrong-key/);
    await other.call("browser_close");
  }
});

test("a run that waits on a hanging decider can be cancelled", async () => {
  jev.fail("hang");
  const [cancel, asked] = [new AbortController(), jev.nextQuestion()];
  const url = site.page(titled("Home", PLANS));
  const run = client.json("browse_goal", { goal: PRICING.goal, url }, { signal: cancel.signal });
  await asked;
  cancel.abort();
  await assert.rejects(run);
  assert.ok((await client.call("browser_snapshot")).includes(url));
  assert.equal(jev.asked.length, 1);
});
