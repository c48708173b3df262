// After each fault the call ends with a true message, the next call works, and a restart or a new tab is announced.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { attach } from "../support/control.js";
import { descendants, hang, isRunning, processName, refOf, startFoxhand, startSite, until } from "../support/index.js";

let foxhand, site, client;
before(async () => {
  foxhand = await startFoxhand();
  site = await startSite({ "/hang": hang });
  client = await foxhand.connect();
});
after(async () => {
  await foxhand.close();
  await site.close();
});

const firefoxPid = async () => (await foxhand.status()).browsers[0].pid;
const recovers = async (who = client) => {
  const reply = await who.open(site.page("<button>Alive</button>"));
  assert.match(await who.call("browser_act", { action: "click", ref: refOf(reply, "Alive") }), /^Clicked/m);
  return reply;
};
const allEnd = (pids) => until(() => !pids.some(isRunning), "Firefox's processes to end");

/** Starts a call that cannot finish, and returns once the server has its request. */
async function stuckCall(who = client, options = {}) {
  const earlier = site.hits("/hang");
  const reply = who.attempt("browser_navigate", { url: site.url(`/hang?${earlier}`) }, options);
  await until(() => site.hits("/hang") > earlier);
  return { reply };
}

describe("pages", () => {
  test("an alert during the load", async () => {
    assert.match(
      await client.open(site.page("<script>alert('Early')</script><h1>Late</h1>")),
      /alert dialog is open: "Early"/,
    );
    await client.fails("browser_snapshot", {}, "dialog_open");
    assert.match(await client.call("browser_dialog", { accept: true }), /# Late/);
  });

  test("a question is dismissed by opening another address, and not by a reload", async () => {
    await client.open(site.page(`<button onclick="confirm('Sure?') && navigator.sendBeacon('/yes')">Ask</button>`));
    assert.match(await client.click("Ask"), /confirm dialog is open/);
    await client.fails("browser_navigate", { reload: true }, "dialog_open");
    const reply = await client.open(site.page("<h1>Elsewhere</h1>"));
    assert.match(reply, /Dismissed the confirm dialog/);
    assert.match(reply, /# Elsewhere/);
    assert.equal(site.hits("/yes"), 0);
  });

  test("beforeunload, refused and then accepted", async () => {
    await client.open(
      site.page("<button>Draft</button><script>onbeforeunload = (event) => event.preventDefault()</script>"),
    );
    await client.click("Draft");
    const elsewhere = site.page("<h1>Elsewhere</h1>");
    assert.match(await client.open(elsewhere), /beforeunload dialog is open/);
    assert.match(await client.call("browser_dialog", { accept: false }), /button "Draft"/);
    await client.click("Draft");
    assert.match(await client.open(elsewhere), /beforeunload dialog is open/);
    assert.match(await client.call("browser_dialog", { accept: true }), /# Elsewhere/);
  });

  test("a script that never ends, in a click", async () => {
    await client.open(site.page("<button onclick='while (true);'>Spin</button>"));
    assert.match(
      await client.fails("browser_act", { action: "click", label: "Spin" }, "timeout"),
      /page does not respond/,
    );
    await recovers();
  });

  test("a script that never ends, during the load", async () => {
    const url = site.page("<h1>Spin</h1><script>while (true);</script>");
    assert.match(await client.fails("browser_navigate", { url }, "timeout"), /page does not respond/);
    await recovers();
  });

  test("a server that never answers, while another tab goes on", async () => {
    const other = await foxhand.connect();
    const { reply } = await stuckCall();
    await recovers(other);
    await other.close();
    assert.match((await reply).text, /^navigation_failed: The server did not answer/);
    await recovers();
  });

  test("the page's process crashes", async () => {
    const ref = refOf(await client.open(site.page("<button>Before</button>")), "Before");
    const isForPages = (pid) => /Isolated Web|Web Content/.test(processName(pid));
    const pids = descendants(await firefoxPid()).filter(isForPages);
    pids.forEach((pid) => process.kill(pid, "SIGKILL"));
    await until(async () => (await client.json("browser_status")).tabs.some(({ title }) => /crash/.test(title)));
    assert.match(await client.fails("browser_snapshot", {}, "page_gone"), /crashed/);
    assert.match(await client.fails("browser_act", { action: "click", ref }, "page_gone"), /crashed/);
    await recovers();
  });

  test("the working tab closes in the middle of a call", async () => {
    const other = await foxhand.connect();
    await other.open(
      site.page(
        `<button onclick="window.popup = window.open('${site.page("<h1>Popup</h1>")}')">Open</button><button onclick="popup.close()">Shut</button>`,
      ),
    );
    const tabId = Number((await other.click("Open")).match(/tabId (\d+)/)[1]);
    await client.call("browser_tabs", { action: "select", tabId });
    const { reply } = await stuckCall();
    await other.click("Shut");
    assert.match((await reply).text, /^page_gone: /);
    assert.match(await recovers(), new RegExp(`working tab ${tabId} was closed`));
    await other.close();
  });
});

describe("clients", () => {
  test("ten calls at once on one connection run in the order they were sent", async () => {
    await client.open(
      site.page(
        `${[...Array(10).keys()].map((n) => `<button onclick="log.textContent += ${n}">b${n}</button>`).join("")}<p id=log>Order:</p>`,
      ),
    );
    await Promise.all([...Array(10).keys()].map((n) => client.click(`b${n}`)));
    assert.match(await client.call("browser_read"), /Order:0123456789/);
  });

  test("a client cancels", async () => {
    const cancel = new AbortController();
    const { reply } = await stuckCall(client, { signal: cancel.signal });
    cancel.abort();
    await assert.rejects(reply);
    await until(async () => (await foxhand.status()).running.length === 0);
    await recovers();
  });

  test("a client is killed, and its tab goes with it", async () => {
    const tabs = async () => (await client.json("browser_status")).tabs.map(({ url }) => url);
    const doomed = await foxhand.connect();
    const url = site.page("<h1>Doomed</h1>");
    await doomed.open(url);
    const { reply } = await stuckCall(doomed);
    assert.ok((await tabs()).includes(url));
    process.kill(doomed.pid, "SIGKILL");
    await assert.rejects(reply);
    await until(async () => !(await tabs()).includes(url));
    assert.deepEqual((await foxhand.status()).running, []);
    await recovers();
  });
});

describe("Firefox", () => {
  for (const [fault, signal, message] of [
    ["is killed", "SIGKILL", /^no_browser: Firefox closed or crashed/],
    ["is closed", "SIGTERM", /^(no_browser: Firefox closed or crashed|page_gone)/],
    ["freezes", "SIGSTOP", /^timeout: Firefox stopped responding/],
  ]) {
    test(fault, async () => {
      const ref = refOf(await client.open(site.page("<button>Before</button>")), "Before");
      const pid = await firefoxPid();
      const family = [pid, ...descendants(pid)];
      const { reply } = await stuckCall();
      process.kill(pid, signal);
      assert.match((await reply).text, message);
      await allEnd(family);
      assert.match(await recovers(), /Firefox was restarted/);
      await client.fails("browser_act", { action: "click", ref }, "stale_ref");
    });
  }
});

describe("the bridge", () => {
  test("is killed in the middle of a run", async () => {
    site.routes["/invoices"] = hang;
    const ref = refOf(await client.open(site.page(`<a href="/invoices">Invoices</a>`)), "Invoices");
    const { pid } = await foxhand.status();
    const family = descendants(pid);
    const running = client.attempt("browse_goal", { goal: "open the invoices" });
    await until(() => site.hits("/invoices") === 1);
    process.kill(pid, "SIGKILL");

    const { text, isError } = await running;
    assert.ok(isError && /^no_bridge: /.test(text), text);
    await allEnd(family);
    assert.match(await recovers(), /bridge restarted/);
    await client.fails("browser_act", { action: "click", ref }, "stale_ref");
    assert.equal(site.hits("/invoices"), 1);
    const log = (await foxhand.run(["log", "--json"])).stdout;
    assert.match(log, /"summary":"open the invoices","outcome":"interrupted"/);
  });

  test("stops every call when the user says so", async () => {
    const app = await attach(foxhand);
    const { reply } = await stuckCall();
    await app.request({ type: "stop_calls", only: null });
    assert.match((await reply).text, /^cancelled: /);
    app.close();
    assert.match(await client.fails("browser_snapshot", {}, "cancelled"), /Ask them whether to go on/);
    await recovers();
  });
});
