// browse_goal and jev_rank with the built-in decider.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { serveDocs } from "../evaluation/sites.js";
import { makePdf } from "../support/pdf.js";
import { freePort, hang, redirect, slow, startFoxhand, startSite, until } from "../support/index.js";

const titled = (title, body = "") =>
  `<!doctype html><title>${title} | Acme</title><main><h1>${title}</h1>${body}</main>`;
const actions = (result) => result.steps.map((step) => `${step.action} ${step.target}`);

let foxhand, client, site;
before(async () => {
  site = await startSite({
    "/pricing": titled("Pricing", "<p>Ten euros a month.</p>"),
    "/settings": titled("Settings"),
    "/story": (request, response) => {
      const subject = [...new URL(request.url, site.url()).searchParams.values()].join(" ");
      response.writeHead(200, { "content-type": "text/html" }).end(titled(`A story: ${subject}`));
    },
    "/kettle": titled("Green kettle"),
    "/login": titled(
      "Sign in",
      `<form><label>User <input name="user"></label><label>Password <input type="password"></label><button>Sign in</button></form>`,
    ),
    "/invoices": redirect("/login"),
  });
  foxhand = await startFoxhand();
  client = await foxhand.connect();
});
after(() => Promise.all([foxhand.close(), site.close()]));

const pursue = (goal, body, args, options) =>
  client.json("browse_goal", { goal, url: site.page(titled("Home", body)), ...args }, options);

function assertDone(result, path) {
  assert.equal(result.status, "done", JSON.stringify(result));
  if (path) assert.equal(result.page.url, site.url(path));
}

function assertHandedBack(result, reason) {
  assert.equal(result.status, "need_decision", JSON.stringify(result));
  assert.match(result.reason, reason);
}

test("one call goes through a waypoint of the Python documentation, and reports each step as progress", async (t) => {
  const docs = await serveDocs("python");
  t.after(() => docs.close());
  const progress = [];
  const args = { url: docs.url("/index.html"), via: ["Library Reference"], goal: "open the json module documentation" };
  const result = await client.json("browse_goal", args, { onprogress: (update) => progress.push(update.message) });
  assertDone(result);
  assert.equal(result.page.url, docs.url("/library/json.html"));
  assert.deepEqual([result.decider, result.jev, result.steps.length], ["builtin", { calls: 0, inputTokens: 0 }, 2]);
  assert.deepEqual(Object.keys(result.steps[0]), [
    "step",
    "url",
    "action",
    "target",
    "probability",
    "confidence",
    "fit",
    "ms",
  ]);
  assert.match(result.text, /JSON encoder and decoder/);
  assert.match(progress.join("\n"), /Library Reference.*\n.*json/);
});

test("a doubt is handed back with five candidates, whose refs work at once", async () => {
  const others = ["Blog", "Jobs", "Press", "Status"].map((name) => `<a href="/${name}">${name}</a>`).join(" ");
  const body = `<a href="/pricing">Team pricing</a> <a href="/settings">Solo pricing</a> ${others}`;
  const result = await pursue("open the pricing of a plan", body);
  assertHandedBack(result, /clearly|not sure/);
  assert.deepEqual([result.steps, result.candidates.length], [[], 5]);
  assert.match(await client.call("browser_act", { action: "click", ref: result.candidates[0].ref }), /Ten euros/);
});

test("jev_rank ranks without acting", async () => {
  const url = site.page(titled("Home", `<a href="/settings">Settings</a> <a href="/pricing">Tarifs d'été</a>`));
  await client.open(url);
  const result = await client.json("jev_rank", { goal: "ouvrir les tarifs d'ete" });
  assert.deepEqual(
    [result.choice, result.page.url, result.decider],
    [await client.ref("Tarifs d'été"), url, "builtin"],
  );
  assert.ok(result.confidence > 0.9 && result.goalReachedProbability < 0.1);
});

test("an until condition must hold, and maxSteps counts over the waypoints", async () => {
  const body = `<a href="/pricing">Pricing</a>`;
  assertDone(await pursue("open pricing", body, { untilText: "euros a month" }), "/pricing");
  assertHandedBack(await pursue("open pricing", body, { untilUrl: "/plans" }), /Nothing/);
  site.routes["/more"] = titled("Products", body);
  const cut = await pursue("open pricing", `<a href="/more">Products</a>`, { via: ["Products"], maxSteps: 1 });
  assert.deepEqual([cut.status, actions(cut)], ["max_steps", ['click link "Products"']]);
});

test("a page that did not load is not reached, though its address is the wanted one", async () => {
  const follow = (url) => pursue("open pricing", `<a href="${url}">Pricing</a>`, { untilUrl: "/pricing" });
  assertHandedBack(await follow(`http://127.0.0.1:${await freePort()}/pricing`), /did not load/);
  assertDone(await follow(site.url("/pricing")), "/pricing");
});

test("typeText is typed once, with Enter only in a search field", async () => {
  site.routes["/find"] = titled("Results", `<form><input type="search" name="q"></form><a href="/pricing">Pricing</a>`);
  const found = await pursue(
    "open pricing",
    `<form action="/find"><input type="search" name="q" aria-label="Search"></form>`,
    { typeText: "price list" },
  );
  assertDone(found, "/pricing");
  assert.deepEqual(
    site.requests.filter(({ path }) => path === "/find").map(({ url }) => url),
    ["/find?q=price+list"],
  );

  const typed = await pursue(
    "enter the nickname",
    `<form action="/nick"><label>Nickname <input name="n"></label></form>`,
    { typeText: "Fox" },
  );
  assertDone(typed);
  assert.match(await client.call("browser_snapshot"), /"Nickname" = "Fox"/);
  assert.equal(site.hits("/nick"), 0);
});

test("the third story is counted among the titles", async () => {
  const story = (n) =>
    `<li><a class="title" href="/story?n=${n}">What happened on day ${n} of the voyage</a> <a href="/user">ada</a> <a href="/story?talk=${n}">${n} comments</a></li>`;
  const stories = `<ol>${[1, 2, 3, 4].map(story).join("")}</ol>`;
  assertDone(await pursue("open the third story", stories), "/story?n=3");
  assertDone(await pursue("open the comments of the second story", stories), "/story?talk=2");
  const missing = await pursue("open the fifth story", stories);
  assert.deepEqual([missing.status, missing.steps], ["need_decision", []]);

  const part = (name) =>
    `<li><a href="/story?part=${name}">Keeping ${name}</a><ul>${["Feeding", "Housing", "Breeding"].map((topic) => `<li><a href="/story?${topic}${name}">${topic} ${name}</a>`).join("")}</ul>`;
  assertDone(
    await pursue("open the third section", `<ul>${["geese", "goats", "ducks"].map(part).join("")}</ul>`),
    "/story?part=ducks",
  );
});

test("a row tells like controls apart, and a list's option is picked from the goal", async () => {
  const row = (month) => `<tr><td>${month} invoice</td><td><a href="/story?m=${month}">View</a></td></tr>`;
  assertDone(
    await pursue("open the March invoice", `<table>${["February", "March", "April"].map(row).join("")}</table>`),
    "/story?m=March",
  );
  const sorted = await pursue("sort by price", `<label>Sort by <select><option>Name<option>Price</select></label>`);
  assertDone(sorted);
  assert.deepEqual(actions(sorted), ['select combobox "Sort by" = "Price"']);
});

test("it stops before a sensitive action unless allowRisky is set", async () => {
  site.routes["/deleted"] = titled("Goodbye");
  const body = `<form action="/deleted" method="post"><button>Supprimer le compte</button></form>`;
  const stopped = await pursue("supprimer le compte", body);
  assertHandedBack(stopped, /sensitive.*delete something/);
  assert.match(stopped.candidates[0].description, /Supprimer le compte/);
  assert.equal(site.hits("/deleted"), 0);
  assertDone(await pursue("supprimer le compte", body, { allowRisky: true }), "/deleted");
});

test("links to one address are as sensitive as the gravest of them, however the address is spelled", async () => {
  assertHandedBack(
    await pursue("open the details", `<a href="/purge">Details</a> <a href="/purge/">Delete the account</a>`),
    /sensitive.*delete something/,
  );
  assert.equal(site.hits("/purge"), 0);
});

test("card fields make a button sensitive with no form around them, in a component and in a provider's frame", async () => {
  for (const body of [
    `<div><label>Card number <input></label><p><button>Continue</button></div>`,
    `<form><div><template shadowrootmode="closed"><label>Card number <input></label></template></div>
      <span><template shadowrootmode="closed"><button><slot></slot></button></template>Continue</span></form>`,
    `<form><iframe title="Secure card payment input frame" srcdoc="<input>"></iframe><button>Continue</button></form>`,
  ]) {
    assertHandedBack(await pursue("continue", body), /sensitive.*card fields/);
  }
});

test("an icon makes a button sensitive though its name leaves the icon out", async () => {
  const button = (icon) =>
    `<button><span class="kit-icon"><span role="img" aria-label="${icon}" class="kit-${icon}"></span></span>Draft</button>`;
  assertHandedBack(await pursue("click Draft", button("delete")), /sensitive.*its icon/);
  assert.doesNotMatch(JSON.stringify(await pursue("click Draft", button("file"))), /sensitive/);
});

test("it follows a new tab, which becomes the working tab", async () => {
  const result = await pursue("open pricing", `<a href="/pricing" target="_blank">Pricing</a>`);
  assertDone(result, "/pricing");
  const { tabs } = await client.json("browser_status");
  assert.equal(tabs.find((tab) => tab.claude).tabId, result.page.tabId);
});

test("it opens a menu, turns pages and scrolls to reveal the target", async () => {
  const menu = `<button aria-expanded="false" onclick="this.ariaExpanded = true; items.hidden = false">Account</button>
    <ul id="items" hidden><li><a href="/settings">Settings</a></ul>`;
  assertDone(await pursue("open the settings", menu), "/settings");

  site.routes["/list"] = (request, response) => {
    const page = Number(new URL(request.url, site.url()).searchParams.get("page") ?? 1);
    const item = page === 3 ? `<a href="/kettle">Green kettle</a>` : `<a href="/other${page}">Plate ${page}</a>`;
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(titled("Goods", `${item} <a href="?page=${page + 1}">Next</a>`));
  };
  const paged = await client.json("browse_goal", { goal: "open the green kettle", url: site.url("/list") });
  assert.deepEqual(actions(paged), ['click link "Next"', 'click link "Next"', 'click link "Green kettle"']);

  const feed = `<div style="height: 3000px"></div><p id="end">Older</p><script>
    new IntersectionObserver(([entry]) => entry.isIntersecting && (end.innerHTML = '<a href="/kettle">Green kettle</a>')).observe(end)</script>`;
  const scrolled = await pursue("open the green kettle", feed);
  assertDone(scrolled, "/kettle");
  assert.equal(scrolled.steps[0].action, "scroll");
});

test("a cookie banner in the way is declined, or else handed back", async () => {
  const banner = (buttons) =>
    `<a href="/pricing">Pricing</a><div style="position: fixed; inset: 0; background: white" onclick="this.remove()">We use cookies. ${buttons}</div>`;
  const declined = await pursue("open pricing", banner("<button>Accept all</button><button>Reject all</button>"));
  assertDone(declined, "/pricing");
  assert.deepEqual(actions(declined), ['click button "Reject all"', 'click link "Pricing"']);
  const stuck = await pursue("open pricing", banner("<button>Accept all</button>"));
  assertHandedBack(stuck, /cookie banner/);
  assert.deepEqual([stuck.steps, stuck.candidates[0].description.includes("Accept all")], [[], true]);
});

test("a login wall, a CAPTCHA, an error page, a dead button and a dialog are named, and never done", async () => {
  site.routes["/check"] = titled("One moment", `<iframe src="/recaptcha/api2/anchor"></iframe>`);
  for (const [body, reason] of [
    [`<a href="/invoices">Invoices</a>`, /login wall/],
    [`<a href="/check">Invoices</a>`, /CAPTCHA/],
    [`<a href="/gone">Invoices</a>`, /error page/],
    [`<button>Invoices</button>`, /did nothing/],
    [`<button onclick="confirm('Really?')">Invoices</button>`, /confirm dialog.*Really/],
  ]) {
    assertHandedBack(await pursue("open the invoices", body), reason);
  }
  await client.call("browser_dialog", { accept: false });
});

test("a click that led to a blocked site stays among the steps", async () => {
  await foxhand.succeeds(["sites", "block", "closed.test"]);
  const result = await pursue("open pricing", `<a href="${site.url("/pricing", "closed.test")}">Pricing</a>`);
  assertHandedBack(result, /^not_allowed/);
  assert.deepEqual(actions(result), ['click link "Pricing"']);
});

test("a cancelled run takes no further action", async () => {
  const held = [];
  site.routes["/held"] = (_, response) => held.push(response);
  site.routes["/never"] = titled("Never");
  const cancel = new AbortController();
  const run = pursue("open never", `<a href="/held">Products</a>`, { via: ["Products"] }, { signal: cancel.signal });
  await until(() => held.length > 0);
  cancel.abort();
  await assert.rejects(run);
  await until(async () => (await foxhand.run(["log", "--json"])).stdout.includes('"cancelled"'));
  held[0].writeHead(200, { "content-type": "text/html" }).end(titled("Products", `<a href="/never">Never</a>`));
  await client.call("browser_wait", { text: "Never" });
  assert.equal(site.hits("/never"), 0);
});

test("an empty goal or condition is refused by name", async () => {
  assert.match(await client.fails("browse_goal", { goal: " " }, "bad_argument"), /goal/);
  assert.match(await client.fails("browse_goal", { goal: "x", untilUrl: " " }, "bad_argument"), /untilUrl/);
});

const BOOKING = `<form action="/booked" method="post">
  <label>Full name <input name="name" required></label>
  <label>Email address <input name="email" type="email" required></label>
  <label>Day <input name="day" type="date"></label>
  <label>Guests <select name="guests"><option>1<option>2<option>3</select></label>
  <label>City <input id="city" role="combobox" aria-autocomplete="list" aria-controls="cities"></label>
  <input type="hidden" name="city" id="code"><ul id="cities" role="listbox" hidden></ul>
  <fieldset><legend>Seating</legend><label><input type="radio" name="seat" value="in"> Inside</label>
    <label><input type="radio" name="seat" value="out"> Terrace</label></fieldset>
  <label><input type="checkbox" name="chair" onchange="age.parentNode.hidden = false"> High chair</label>
  <label hidden>Age of the child <input id="age" name="age"></label>
  <button>Request a table</button></form>
  <script>city.oninput = () => {
    cities.hidden = false;
    cities.innerHTML = '<li role="option" id="lyr">Lyons Road</li><li role="option" id="lys">Lyon</li>';
  };
  cities.onclick = ({ target }) => { code.value = target.id; city.value = target.textContent; cities.hidden = true; };</script>`;
const named = (values) => ({ values: Object.entries(values).map(([name, value]) => ({ name, value })) });

test("values fill a whole form in one step, and the run goes on to submit it", async () => {
  site.routes["/booked"] = titled("Thank you");
  const values = {
    name: "Ada",
    email: "a@b.test",
    day: "2031-03-04",
    guests: "3",
    city: "Lyon",
    seating: "Terrace",
    "high chair": "yes",
    age: "2",
  };
  const result = await pursue("request a table", BOOKING, named(values));
  assertDone(result, "/booked");
  assert.deepEqual(
    result.steps.map((step) => step.action),
    ["fill", "click"],
  );
  const sent = site.requests.findLast(({ path }) => path === "/booked").body;
  assert.equal(sent, "name=Ada&email=a%40b.test&day=2031-03-04&guests=3&city=lys&seat=out&chair=on&age=2");
});

test("the Enter that ends a search is not pressed in a field that the search brings up", async () => {
  const body = `<input type="search" aria-label="Search" onkeydown="if (event.key === 'Enter') document.forms[0].hidden = false">
    <form hidden action="/posted" method="post"><label>Message <input name="m"></label><button>Send</button></form>`;
  await pursue("write to a contact", body, named({ Search: "Ada", Message: "Hello" }));
  assert.equal(site.hits("/posted"), 0);
  assert.match(await client.call("browser_snapshot"), /"Message" = "Hello"/);
});

test("a goal that asks for more than filling is not done by filling", async () => {
  const form = (button) =>
    `<nav><a href="/pricing">Pricing</a></nav><form action="/sent" method="post"><label>Town <input name="t"></label><button>${button}</button></form>`;
  site.routes["/sent"] = titled("Thank you");
  for (const [goal, button] of [
    ["fill in the form and save", "Save"],
    ["enter my town and continue", "Continue"],
    ["remplir le formulaire et continuer", "Continuer"],
  ]) {
    assertDone(await pursue(goal, form(button), named({ town: "Ely" })), "/sent");
  }
  for (const goal of ["fill in the form and dispatch", "fill in the form to enrol"]) {
    const result = await pursue(goal, form("Onward"), named({ town: "Ely" }));
    assertHandedBack(result, /form is filled/);
    assert.deepEqual([result.steps.length, result.candidates[0].description.includes("Onward")], [1, true]);
  }
  const filled = await pursue(
    "enter my name and town",
    `<label>Name <input></label>${form("Save")}`,
    named({ name: "Ada", town: "Ely" }),
  );
  assert.deepEqual([filled.status, filled.steps.map((step) => step.action)], ["done", ["fill"]]);
});

test("a slow page is waited for, and an unanswered request is not taken for nothing or for success", async () => {
  site.routes["/reports"] = slow(6000, titled("Reports"));
  assertDone(await pursue("open the reports", `<a href="/reports">Reports</a>`), "/reports");
  site.routes["/never"] = hang;
  const result = await pursue(
    "save the draft",
    `<button onclick="fetch('/never', { method: 'POST' }); this.after('Working')">Save draft</button>`,
  );
  assertHandedBack(result, /slow to answer.*may have taken effect/);
});

test("a required field with no value, or a value with no field, is handed back by name", async () => {
  assertHandedBack(
    await pursue("request a table", BOOKING, named({ name: "Ada", guests: "2" })),
    /required for textbox "Email address"/,
  );
  assertHandedBack(
    await pursue("request a table", BOOKING, named({ name: "Ada", email: "a@b.test", fax: "1" })),
    /"fax"/,
  );
});

test("a form that comes back with a complaint is not done", async () => {
  const form = `<form action="/refused" method="post"><label>User <input name="u"></label>
    <label>Password <input name="p" type="password"></label><button>Sign in</button></form>`;
  site.routes["/refused"] = titled("Sign in", `<p>That did not work.</p>${form}`);
  assertHandedBack(await pursue("sign in", form, named({ user: "ada", password: "open sesame" })), /login wall/);
});

test("a form is not submitted without a required value or with one that the page cut, even with no form element", async () => {
  const loose = `<label>Town <input></label><label>Code <input required maxlength="4"></label><button onclick="fetch('/loose')">Save</button>`;
  assertHandedBack(await pursue("save the address", loose, named({ town: "Ely" })), /required for textbox "Code"/);
  assertHandedBack(
    await pursue("save the address", loose, named({ town: "Ely", code: "123456" })),
    /"Code" does not hold the value/,
  );
  assert.equal(site.hits("/loose"), 0);
});

test("a page's word of success does not count if it stood there before, or if the server refused", async () => {
  const form = `<p>Your saved addresses</p><form action="/again" method="post"><label>Town <input name="t"></label><button>Update</button></form>`;
  site.routes["/again"] = titled("Home", form);
  assert.match(
    (await pursue("update the address", form, named({ town: "Ely" }))).status,
    /^(need_decision|max_steps)$/,
  );

  site.routes["/api"] = (_, response) => response.writeHead(500).end("The disk is full");
  const optimist = `<h2>Address</h2><label>Town <input></label><button onclick="fetch('/api', { method: 'POST' }); this.parentNode.innerHTML = 'Saved, thank you'">Save</button>`;
  assertHandedBack(await pursue("save the address", optimist, named({ town: "Ely" })), /refused the action.*POST.*500/);
});

test("a hand-back tells what changed, what the page said, what found no field, and shows the page", async () => {
  const body = `<label>Town <input></label><button onclick="this.nextSibling.textContent = 'Queued as 7'">Save</button><p role="status"></p>`;
  const unclear = await pursue("fill in the form and save", body, named({ town: "Ely" }));
  assertHandedBack(unclear, /was sent, but the page does not show how it went/);
  assert.deepEqual(
    [unclear.changes, unclear.messages],
    [['Set textbox "Town".', 'Clicked button "Save".'], ["Queued as 7"]],
  );
  assert.match(unclear.hint, /Do not repeat/);

  const long = Array.from({ length: 200 }, (_, n) => `<p>Paragraph ${n} of the terms</p>`).join("");
  const unsent = await pursue("fill in the form and save", body + long, named({ town: "Ely", fax: "1" }));
  assert.deepEqual([unsent.unplaced, unsent.changes], [["fax"], ['Set textbox "Town".']]);
  assert.match(unsent.snapshot, /e\d+ button "Save"/);
  assert.ok(unsent.snapshot.length <= 2500);
});

test("a step's confidence is that of the element that was used", async () => {
  const menu = `<button aria-expanded="false" onclick="this.after(Object.assign(document.createElement('a'), { href: '/settings', text: 'Settings' }))">Menu</button>`;
  const { steps } = await pursue("open the settings", menu);
  assert.deepEqual(
    steps.map(({ confidence }) => confidence > 0.5),
    [false, true],
  );
});

test("a PDF is done only if it is what the goal names", async () => {
  site.routes["/terms.pdf"] = makePdf(["The terms"]);
  const body = `<a href="/terms.pdf">Terms</a>`;
  assertDone(await pursue("open the terms", body));
  assert.equal((await pursue("open the price list", body, { via: ["Terms"] })).status, "need_decision");
});

test("credentials in values get a run past a login wall, which is not the goal", async () => {
  site.routes["/orders"] = (request, response) => {
    const wall = `<form method="post"><label>User <input name="u"></label><label>Password <input name="p" type="password"></label><button>Sign in</button></form>`;
    const page = request.body === "u=ada&p=sesame-sesame" ? titled("Orders") : titled("Sign in", wall);
    response.writeHead(200, { "content-type": "text/html" }).end(page);
  };
  const body = `<a href="/orders">Orders</a>`;
  assertDone(await pursue("open the orders", body, named({ user: "ada", password: "sesame-sesame" })), "/orders");
  assertHandedBack(
    await pursue("open the orders", body, named({ user: "ada", password: "not-the-one" })),
    /login wall/,
  );
});

test("a request for consent that is not about cookies is left for the user", async () => {
  const modal = `<a href="/pricing">Pricing</a><dialog id="ask">Do you consent to the treatment? <button>Accept</button><button>Decline</button></dialog><script>ask.showModal()</script>`;
  const result = await pursue("open pricing", modal);
  assert.deepEqual([result.status, result.steps], ["need_decision", []]);
});

test("a title with the word search in it is opened, and its results are not it", async () => {
  site.routes["/results"] = titled("Tickets", `<a href="/ticket">Search fails on Mondays</a>`);
  site.routes["/ticket"] = titled("Search fails on Mondays");
  const box = `<form action="/results"><input type="search" name="q" aria-label="Search"></form>`;
  const typeText = "Search fails on Mondays";
  assertDone(await pursue(`open the ticket "${typeText}"`, box, { typeText }), "/ticket");
  assertDone(await pursue("search for Mondays", box, { typeText: "Mondays" }), "/results?q=Mondays");
});

test("a page that offers to create a thing is not that thing", async () => {
  site.routes["/blank"] = titled("Creating Lisbon depot");
  const link = `<a href="/blank">Lisbon depot</a>`;
  assert.equal((await pursue("open the Lisbon depot", link)).status, "need_decision");
  site.routes["/blank"] = titled("Lisbon depot");
  assertDone(await pursue("open the Lisbon depot", link), "/blank");
});

test("a button for another object is not pressed, however little its noun says", async () => {
  const editor = `<form onsubmit="this.outerHTML = '<p role=status>Your note was added.'; return false">
    <button type="button" onclick="fetch('/linked')">Add a link</button><textarea aria-label="Note"></textarea><button>Add note</button></form>`;
  assertDone(await pursue("add a note", editor, named({ note: "Ripe" })));
  await pursue("add a note", editor.replace(">Add note<", ">Onward<"), named({ note: "Ripe" }));
  assert.equal(site.hits("/linked"), 0);
});

test("a breadcrumb that bears the page's name is no command, and a button that does is one", async () => {
  const crumb = `<nav><a href="#">Built-in Kettles</a></nav>`;
  site.routes["/built-in"] = crumb + titled("Built-in Kettles", `<p>Use <a href=/pricing>open()</a> first.`);
  assertDone(await pursue("Built-in Kettles", `<a href=/built-in>Built-in Kettles</a>`), "/built-in");
  site.routes["/renew"] = titled("Renew lease", `<a href="#" onclick="return false">Renew lease</a>`);
  assert.equal((await pursue("Renew lease", `<a href=/renew>Renew lease</a>`)).status, "need_decision");
});

test("a list whose pager has only numbers is searched for the name", async () => {
  site.routes["/people"] = ({ url }, response) => {
    const row = url.includes("q=") ? `<a href="/story?of=Rowan+Yard">Rowan Yard</a>` : `<a href=/kettle>Alder Farm</a>`;
    const list = `<form><input type=search name=q aria-label=Search></form><p>${row}<p>1 <a href="?p=2">2</a>`;
    response.writeHead(200, { "content-type": "text/html" }).end(titled("People", list));
  };
  assertDone(await client.json("browse_goal", { goal: "open Rowan Yard", url: site.url("/people") }));
});
