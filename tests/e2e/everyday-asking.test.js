// In the user's own Firefox nothing changes without their yes, as the Django admin's database shows.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";

import { answering } from "../support/control.js";
import { startDjango } from "../support/django.js";
import { useEverydayFirefox } from "../support/everyday-user.js";
import { has, lacks } from "../support/index.js";
import { click, set } from "../support/steps.js";

const settings = `allow_all_sites = true\n[sites]\n"127.0.0.1" = "allow"\n`;
const browsing = useEverydayFirefox({ settings });

const django = await startDjango();
after(django.close);

const withAnswer = (answer, tool, args) => answering(browsing.app, answer, browsing.client.attempt(tool, args));
const asked = async (...call) => (await withAnswer(...call)).questions.map(({ kind }) => kind);
const gardener = (id) => django.url(`/admin/nursery/gardener/${id}/change/`);
const entries = async () => (await django.sql("select count(*) from django_admin_log"))[0][0];

test("a plan is one question, which lists its steps and no secret", async () => {
  const { questions, isError, text } = await withAnswer("once", "browser_batch", django.signIn);
  assert.equal(isError, false, text);
  assert.deepEqual(
    questions.map(({ kind, site, action, scene }) => [kind, site, action, scene.steps]),
    [
      [
        "change",
        "127.0.0.1",
        'set textbox "Username:"',
        [`set "Username": "${django.user}"`, 'type "Password": [hidden]'],
      ],
    ],
  );
  const [{ scene }] = questions;
  assert.match(scene.title, /Log in/);
  assert.ok(scene.picture.jpeg.length > 1000 && scene.picture.target.width > 0);
});

test("moving, reading, searching, sorting and paging never ask", async () => {
  const search = { action: "type", label: "Search", text: "Birch", submit: true };
  const steps = [
    click("Orders"),
    click("2"),
    search,
    click("Potted", { within: "By state" }),
    click("Due"),
    { action: "read" },
  ];
  const { questions, isError, text } = await withAnswer("deny", "browser_batch", { url: django.url(), steps });
  assert.deepEqual([questions, isError], [[], false], text);
});

test("a click, Enter, a plan and a goal change nothing after a no", async () => {
  const values = [{ name: "Town", value: "Ely" }];
  for (const [tool, args] of [
    ["browser_act", click("Save")],
    ["browser_act", { action: "press", label: "Town", text: "Enter" }],
    ["browser_batch", { steps: [set("Town", "Ely"), click("Save")] }],
    ["browse_goal", { goal: "change the town and save", values, allowRisky: true }],
  ]) {
    await browsing.client.open(gardener(1));
    const { text, questions } = await withAnswer("deny", tool, args);
    has(text, "The user refused");
    assert.equal(questions.length, 1);
  }
  assert.equal(await entries(), 0);
});

test("five steps are one question, and the next call asks again", async () => {
  const steps = [
    click("Gardeners"),
    set("Search", "Rowan Yard"),
    { action: "press", text: "Enter" },
    click("Rowan Yard"),
  ];
  steps.push(
    set("Town", "Évora"),
    set("Member", "yes"),
    click("Save and continue editing"),
    set("Town", "Ely"),
    click("Save"),
  );
  const { questions, text } = await withAnswer("once", "browser_batch", { url: django.url(), steps });
  assert.deepEqual(
    questions.map(({ scene }) => scene.steps.length),
    [5],
    text,
  );
  assert.deepEqual(await django.sql("select name, town from nursery_gardener where member"), [["Rowan Yard", "Ely"]]);
  await browsing.client.open(gardener(1));
  assert.deepEqual(await asked("deny", "browser_act", click("Save")), ["change"]);
  has(
    await browsing.foxhand.succeeds(["log"]),
    "You allowed changes on 127.0.0.1 this once, in the app.",
    "* take 9 steps",
  );
});

test("a deletion and its confirmation are one question, in a plan or in two calls", async () => {
  const order = (id) => django.url(`/admin/nursery/order/${id}/change/`);
  const steps = [click("Delete", { role: "link" }), click("Yes, I’m sure")];
  assert.equal((await asked("once", "browser_batch", { url: order(1), steps })).length, 1);
  await browsing.client.open(order(2));
  const inTwo = [...(await asked("once", "browser_act", steps[0])), ...(await asked("once", "browser_act", steps[1]))];
  assert.equal(inTwo.length, 1);
  assert.deepEqual(await django.sql("select min(id) from nursery_order"), [[3]]);
});

test("a sensitive step asks by itself, unless the approved plan named it", async () => {
  const url = browsing.page(
    `<input aria-label="Note"><p>Oak shelf <button onclick="out('gone')">Delete for good</button>`,
    "shop.test",
  );
  const plan = (label) => ({ url, steps: [set("Note", "x"), click(label)] });
  assert.deepEqual(await asked("once", "browser_batch", plan("Delete for good")), ["change"]);
  const { questions } = await withAnswer("once", "browser_batch", plan("good"));
  assert.deepEqual(
    questions.map(({ kind }) => kind),
    ["change", "action"],
  );
});

test("the same button in another row is no confirmation, and neither is one in a box that was opened since", async () => {
  const row = (name) => `<p>${name} <button>Delete</button>`;
  const box = `<button aria-haspopup="dialog" onclick="box.showModal()">More</button><dialog id="box">${row("Vase")}</dialog>`;
  await browsing.client.open(
    browsing.page(`<div style="position:fixed">${row("Oak")}${row("Elm")}${box}</div>`, "shop.test"),
  );
  for (const within of ["Oak", "Elm"])
    assert.deepEqual(await asked("once", "browser_act", click("Delete", { within })), ["action"]);
  await browsing.act("click", "More");
  assert.deepEqual(await asked("deny", "browser_act", click("Delete", { within: "Vase" })), ["action"]);
});

test("a form that a mere link or a search posts is held until the user agrees", async () => {
  const { site } = browsing;
  site.routes["/posted"] = "<h1>Posted</h1>";
  const url = browsing.page(
    `<a href="/next" onclick="document.forms[0].submit(); return false">Next chapter</a>
     <form method="post" action="/posted"><input type="search" aria-label="Find"></form>`,
    "shop.test",
  );
  for (const step of [click("Next chapter"), { action: "type", label: "Find", text: "x", submit: true }]) {
    await browsing.client.open(url);
    has((await withAnswer("deny", "browser_act", step)).text, "The user refused");
  }
  assert.equal(site.hits("/posted"), 0);
  await browsing.client.open(url);
  has((await withAnswer("once", "browser_act", click("Next chapter"))).text, "# Posted");
});

test("30 minutes hold for one site, and always does not allow the site itself", async () => {
  const tick = async (host, answer) => {
    await browsing.client.open(browsing.page(`<label><input type="checkbox">Gift</label><button>Send</button>`, host));
    return asked(answer, "browser_act", { action: "check", label: "Gift" });
  };
  assert.deepEqual([await tick("one.test", "for_a_while"), await tick("one.test", "deny")], [["change"], []]);
  assert.deepEqual(await asked("deny", "browser_act", click("Send")), ["action"]);
  assert.deepEqual([await tick("two.test", "always"), await tick("two.test", "deny")], [["change"], []]);
  const stored = await readFile(join(browsing.foxhand.home, "settings.toml"), "utf8");
  has(stored, 'change_without_asking = ["two.test"]');
  lacks(stored, "one.test", '"two.test" =');
});

test("Firefox asks too, shows it on its badge, and brings the tab forward on request", async () => {
  const { firefox } = browsing;
  await browsing.client.open(
    browsing.page(`<title>Basket</title><li>Oak shelf <button onclick="out('kept')">Keep</button>`, "three.test"),
  );
  const clicking = browsing.act("click", "Keep");
  const { id, question } = await browsing.app.prompt("change");
  assert.equal(question.scene.place, "Oak shelf · Keep");
  await firefox.showsBadge("waiting");
  await browsing.app.request({ type: "show_tab", prompt: id });
  await firefox.showsTitle("Basket");
  await firefox.keys("shift");
  await firefox.answer("Let Claude make changes on three.test");
  has(await clicking, "Result: kept");
  assert.deepEqual((await browsing.app.status()).prompts, []);
  has(await browsing.foxhand.succeeds(["log", "-n", "1"]), "this once, in Firefox.");
});
