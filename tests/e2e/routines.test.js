// Errands that run again, on the Django admin and on pages that change between the runs.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { ERRANDS } from "../apps/errands.js";
import { useBrowser } from "../support/browsing.js";
import { startDjango } from "../support/django.js";
import { has, hang, lacks, newUser, refOf, startFoxhand, startSite, until } from "../support/index.js";
import { click, set } from "../support/steps.js";

const pairs = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));

describe("routines", { concurrency: true }, () => {
  // It mostly waits, so it runs beside the others.
  test("one that needs more time says so, goes on, and is not begun twice", async (t) => {
    const [foxhand, site] = [await newUser(t), await startSite()];
    t.after(site.close);
    const client = await foxhand.connect();
    const routine = (args) => client.json("browser_routine", { name: "slow", ...args });
    const waits = `<p id=a></p><script>const poll = () => fetch("/state").then((it) => it.text()).then((text) => a.textContent = text); setInterval(poll, 500)</script>`;
    site.routes["/slow"] = waits;
    let arrivals = 0;
    site.routes["/state"] = (_, response) => response.end(`Stage ${Math.floor(++arrivals / 10)}`);
    const steps = Array.from({ length: 9 }, (_, at) => `[[steps]]\naction = "wait"\ntext = "Stage ${at + 1}"`);
    await writeFile(join(foxhand.cwd, "slow.toml"), `version = 1\nurl = "${site.url("/slow")}"\n${steps.join("\n")}`);
    await foxhand.succeeds(["routine", "import", "slow.toml"]);
    assert.equal((await routine({ action: "run" })).status, "running");
    has(await client.fails("browser_routine", { action: "run", name: "slow" }, "not_allowed"), "wait");
    const ended = await until(async () => {
      const result = await routine({ action: "wait" });
      return result.status !== "running" && result;
    });
    assert.deepEqual([ended.status, ended.steps.length, site.hits("/slow")], ["done", 9, 1]);
    await client.fails("browser_routine", { action: "wait" }, "not_found");
  });

  describe("one after the other", { concurrency: false }, () => {
    let decider;
    const browsing = useBrowser(async (_, onClose) => {
      decider = await startSite();
      onClose(decider.close);
      const foxhand = await startFoxhand({ env: { TYPESAFE_BASE_URL: decider.url(""), TYPESAFE_API_KEY: "key" } });
      onClose(foxhand.close);
      return { foxhand, client: await foxhand.connect() };
    });
    const { call } = browsing;
    const save = (name, values = {}, more = {}) =>
      call("browser_routine", { action: "save", name, values: pairs(values), ...more });
    const run = (name, values = {}, more = {}) =>
      browsing.client.json("browser_routine", { action: "run", name, values: pairs(values), ...more });
    const isDone = (result) => assert.equal(result.status, "done", JSON.stringify(result));
    const fileOf = (name) => join(browsing.foxhand.home, "routines", `${name}.toml`);

    describe("on pages that change", () => {
      const posts = () =>
        browsing.site.requests
          .filter(({ method }) => method === "POST")
          .map(({ body }) => decodeURIComponent(body.replaceAll("+", " ")));
      const row = (name) =>
        `<tr><td>${name}<td>Active<td><form method=post action=/noted><input type=hidden name=who value="${name}"><button>Remind</button></form>`;
      const table = (...names) =>
        `<h1>Members</h1><input type=search aria-label=Find value="Anna Berg"><table><tr><th>Name<th>State<th>${names.map(row).join("")}</table>`;
      const serve = (routes) => {
        Object.assign(
          browsing.site.routes,
          { "/noted": "<p role=status>Reminder noted</p>", "/help": "<h1>Help</h1>" },
          routes,
        );
        browsing.site.requests.length = 0;
      };

      test("refs and points become names and places, and dead ends go", async () => {
        serve({
          "/": `<a href=/help>Help</a> <a href=/members style="position:fixed;left:90px;top:90px">Members</a>`,
          "/members": table("Bo Dahl", "Anna Berg"),
        });
        await browsing.client.open(browsing.site.url("/"));
        await browsing.act("click", "Help");
        await call("browser_navigate", { back: true });
        await browsing.refuses("not_found", "click", "Nothing like it");
        const page = await call("browser_act", { action: "click", x: 100, y: 97 });
        await call("browser_act", { action: "click", ref: page.match(/e\d+(?= button "Remind")/g)[1] });
        has(
          await save("remind", { member: "Anna Berg", town: "Ely" }, { description: "Reminds one member" }),
          /\/\nClick “Members”\nClick “Remind” in “{member}”\n<</,
          "No step used the value of: town",
        );
        has(await call("browser_routine", { action: "list" }), `"remind" (member) Reminds one member`);
        has(await call("browser_routine", { action: "show", name: "Remind" }), "version = 1", `within = "{member}"`);
      });

      test("a run survives new classes, another order and a new menu", async () => {
        const card = (name) =>
          `<div class=card><form method=post action=/noted><input type=hidden name=who value="${name}"><button class=x1>Remind</button></form><h3>${name}</h3></div>`;
        serve({
          "/": `<nav><details><summary>More</summary><a href=/people>Members</a></details></nav>`,
          "/people": `<main>${["Cy Ek", "Bo Dahl Jr", "Bo Dahl"].map(card).join("")}</main>`,
        });
        const result = await run("remind", { Member: "Bo Dahl" });
        isDone(result);
        assert.deepEqual(
          [posts(), result.changes, result.messages],
          [["who=Bo Dahl"], [`click button "Remind"`], ["Reminder noted"]],
        );
      });

      test("it takes no lookalike of a row or of a control", async () => {
        for (const members of [
          table("Anna Berg-Olsen"),
          table("Anna Berg 2", "Bo Dahl"),
          table("Bo Dahl"),
          table("Anna Berg").replace("Remind<", "Remind everyone<"),
          table("Anna Berg").replace(/<form.*form>/, "Remind"),
        ]) {
          serve({ "/": `<a href=/members>Members</a>`, "/members": members });
          const result = await run("remind", { member: "Anna Berg" });
          assert.deepEqual([result.status, result.changes, posts()], ["need_decision", undefined, []], members);
          has(result.reason, "Step 2 of 2");
        }
      });

      test("a field that is named after its row is that row's alone", async () => {
        const stock = (...names) =>
          `<table><tr><th>Name<th>Pots${names.map((name) => `<tr><th>${name}<td><input type=number>`).join("")}</table>`;
        serve({ "/stock": stock("Blue Fern 2", "Blue Fern") });
        const steps = [set("Pots", "3", { within: "Blue Fern" })];
        await call("browser_batch", { url: browsing.site.url("/stock"), steps });
        await save("pots");
        isDone(await run("pots"));
        serve({ "/stock": stock("Blue Fern 2", "Wild Sage") });
        assert.equal((await run("pots")).status, "need_decision");
        await call("browser_routine", { action: "delete", name: "pots" });
      });

      test("a stopped run is finished by hand, and saved as the mended routine", async () => {
        serve({ "/members": table("Anna Berg", "Bo Dahl").replaceAll("Remind<", "Nudge<") });
        const { hint, snapshot } = await run("remind", { member: "Anna Berg" });
        has(hint, "2. Click “Remind” in “{member}”");
        await call("browser_act", { action: "click", ref: refOf(snapshot, "Nudge") });
        has(await save("remind"), "in place of the earlier one", "Click “Members”\nClick “Nudge” in “{member}”");
        isDone(await run("remind", { member: "Bo Dahl" }));
        assert.deepEqual(posts(), ["who=Anna Berg", "who=Bo Dahl"]);
      });

      test("a sensitive step needs allowRisky at each run, and a secret is never kept", async () => {
        serve({
          "/pay": `<form method=post action=/noted><label>Card number <input name=card></label><label>Plan <select name=plan><option>Oak<option>Elm tree</select></label><button>Pay now</button></form>`,
        });
        await call("browser_batch", {
          url: browsing.site.url("/pay"),
          steps: [set("Card number", "4242424242424242"), set("Plan", "Oak"), click("Pay now")],
        });
        has(await save("pay", { plan: "Oak" }), "plan, Card number");
        lacks(await readFile(fileOf("pay"), "utf8"), "4242");
        const values = { plan: "Oak", "Card number": "5555555555554444" };
        has((await run("pay", values)).hint, "allowRisky");
        has((await run("pay", { ...values, plan: "Elm" }, { allowRisky: true })).reason, "no option of just that name");
        assert.equal(posts().length, 1);
        isDone(await run("pay", values, { allowRisky: true }));
        assert.equal(posts()[1], "card=5555555555554444&plan=Oak");
      });

      test("steps that expect a secret are not saved, and those that expect other words are", async () => {
        serve({
          "/echo": `<label>Card number <input oninput="shown.textContent = 'Using ' + value"></label><p id=shown>`,
        });
        const enter = (expect) =>
          call("browser_batch", {
            url: browsing.site.url("/echo"),
            steps: [set("Card number", "4242424242424242", { expect })],
          });
        await enter("Using 4242424242424242");
        has(
          await browsing.client.fails("browser_routine", { action: "save", name: "echo" }, "not_allowed"),
          "repeats a secret",
        );
        await enter("Using");
        await save("echo");
        lacks(await readFile(fileOf("echo"), "utf8"), "42424242");
      });

      test("a skipped step's secret becomes a parameter, and its other texts stay", async () => {
        serve({});
        const optional = { optional: true };
        await call("browser_batch", {
          url: browsing.site.url("/help"),
          steps: [set("Card number", "4242424242424242", optional), set("Card title", "Milk", optional)],
        });
        await save("skipped");
        const file = await readFile(fileOf("skipped"), "utf8");
        has(file, "{Card number}", '"Milk"');
        lacks(file, "42424242");
      });

      test("wrong parameters and damaged or newer files are named before anything is done", async () => {
        const { foxhand, client, site } = browsing;
        serve({});
        has(
          await client.fails(
            "browser_routine",
            { action: "run", name: "remind", values: pairs({ membre: "A" }) },
            "bad_argument",
          ),
          `no parameter "membre"`,
          `"member" is missing`,
        );
        has(await client.fails("browser_routine", { action: "run", name: "other" }, "not_found"), "pay, remind");
        await foxhand.succeeds(["routine", "export", "remind", "copy.toml"]);
        const sound = await readFile(join(foxhand.cwd, "copy.toml"), "utf8");
        for (const [text, told] of [
          [sound.replace(`"click"`, `"clack"`), /line 7: `action`/],
          [sound.replace("version = 1", "version = 2"), /line 1: version 2 .* newer/],
        ]) {
          await writeFile(fileOf("remind"), text);
          has(await foxhand.fails(["routine", "run", "remind", "--value", "member=A"]), told);
          has(await client.fails("browser_routine", { action: "save", name: "remind" }), told);
          has(await foxhand.succeeds(["routine", "list"]), told, "pay");
          assert.equal(await readFile(fileOf("remind"), "utf8"), text);
        }
        has(await foxhand.fails(["routine", "import", "copy.toml", "--name", "remind"]), "already");
        await foxhand.succeeds(["routine", "delete", "remind"]);
        await foxhand.succeeds(["routine", "import", "copy.toml"]);
        has(await foxhand.succeeds(["routine", "show", "copy"]), "2 Click “Nudge” in “{member}”");
        assert.deepEqual(site.requests, []);
      });

      test("a row that may have been sent when the bridge died is not repeated, unless the person says so", async () => {
        const { foxhand, site } = browsing;
        serve({ "/members": table("Anna Berg", "Bo Dahl").replaceAll("Remind<", "Nudge<"), "/noted": hang });
        await writeFile(join(foxhand.cwd, "two.csv"), "member\nAnna Berg\nBo Dahl\n");
        const command = ["routine", "run", "copy", "--input", "two.csv"];
        const first = foxhand.run(command);
        await until(() => posts().length > 0);
        process.kill((await foxhand.status()).pid, "SIGKILL");
        has((await first).stdout, /Line 2: stopped.*may have been sent/);
        site.routes["/noted"] = "Noted";
        const second = await foxhand.run(command);
        has(second.stdout, /Line 2: unsure.*--redo 2/, "Line 3: done");
        assert.deepEqual([second.code, posts()], [1, ["who=Anna Berg", "who=Bo Dahl"]]);
        has(await foxhand.succeeds([...command, "--redo", "2"]), "Line 2: done", "Line 3: skipped");
        assert.equal(posts().length, 3);
      });
    });

    describe("on the Django admin", () => {
      let django;
      before(async () => {
        django = await startDjango();
        await call("browser_batch", django.signIn);
      });
      after(() => django.close());

      test("an errand done by plan runs again with new values", async () => {
        await call("browser_batch", { url: django.url(), steps: ERRANDS[0].steps });
        await save("order", { gardener: "Hazel Mill", due: "2028-04-09", plant: "Wild Thyme", count: "12" });
        isDone(await run("order", { gardener: "Birch Farm", due: "2029-01-02", plant: "Dwarf Fern", count: "7" }));
        assert.deepEqual(await django.sql(ERRANDS[0].query.replace("2028-04-09", "2029-01-02")), [
          ["Birch Farm", "potted", "Dwarf Fern", 7],
          ["Birch Farm", "potted", "Blue Iris", 1],
        ]);
      });

      test("a form that was refused once is sent once, and a refusal stops a run", async () => {
        await call("browser_batch", {
          url: django.url("/admin/nursery/gardener/add/"),
          steps: [set("Name", "Moss End"), click("Save")],
        });
        await call("browser_batch", { steps: [set("Town", "Ely"), click("Save")] });
        has(
          await save("gardener", { name: "Moss End", town: "Ely" }),
          /add\/\nSet “Name” to “{name}”\nSet “Town” to “{town}”\nClick “Save”\n<</,
        );
        const refused = await run("gardener", { name: "Nowhere", town: "" });
        assert.equal(refused.status, "need_decision");
        has(refused.reason, "Step 3 of 3", "may not have been taken");
      });

      test("50 rows of a CSV file arrive once each, though the bridge is killed half way", async () => {
        const { foxhand } = browsing;
        const names = Array.from({ length: 50 }, (_, at) => `Row ${at + 1}, Évora`);
        await writeFile(
          join(foxhand.cwd, "new.csv"),
          `\ufeffNew gardeners;;\r\n;;\r\nTOWN;Note;Name\r\n${names.map((name) => `Batch;;${name}\r\n`).join("")};;\r\n`,
        );
        // Closing Firefox writes its cookies.
        await foxhand.succeeds(["firefox", "stop"]);
        const command = ["routine", "run", "gardener", "--input", "new.csv"];
        const first = foxhand.start(command, { input: "" });
        await until(() => first.output.stdout.match(/done/g)?.length >= 25, "half the rows", 240_000);
        process.kill((await foxhand.status()).pid, "SIGKILL");
        assert.equal((await first.ended).code, 1);
        const arrived = async () =>
          (await django.sql("select name from nursery_gardener where town = 'Batch' order by id")).flat();
        const second = await foxhand.run(command);
        has(second.stdout, "Line 4: skipped", "Line 53: done");
        // The kill may fall just before a row is sent. The person is then told to look, as here.
        const unsure = second.stdout.match(/Line (\d+): unsure/)?.[1];
        if (unsure && !(await arrived()).includes(names[unsure - 4]))
          await foxhand.succeeds([...command, "--redo", unsure]);
        assert.deepEqual((await arrived()).toSorted(), names.toSorted());
      });

      test("no decider was asked", () => assert.deepEqual(decider.requests, []));
    });
  });
});
