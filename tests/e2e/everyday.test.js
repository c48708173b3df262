// The extension in the user's own Firefox, from the first click to a revoked pairing. The tests build on each other.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { WebSocketServer } from "ws";

import { answering, attach } from "../support/control.js";
import { startDesktop } from "../support/desktop.js";
import { startWithExtension, switchOnAndPair } from "../support/everyday.js";
import { colourAt, hang, redirect, refOf, startFoxhand, startSite, until } from "../support/index.js";
import { makePdf } from "../support/pdf.js";

let foxhand, desktop, site, firefox, app, client;
before(async () => {
  foxhand = await startFoxhand({ env: { FIREFOX_HEADLESS: undefined } });
  desktop = await startDesktop(foxhand);
  site = await startSite({ "/hang": hang });
  firefox = await startWithExtension(foxhand, desktop, site);
});
after(async () => {
  app?.close();
  await desktop.close();
  await foxhand.close();
  await site.close();
});

async function startBridge() {
  await foxhand.succeeds(["bridge", "start"]);
  app = await attach(foxhand);
}
async function stopBridge() {
  app.close();
  await foxhand.succeeds(["bridge", "stop"]);
}
const requested = (host) => site.requestsTo(host).length > 0;
const settings = () => readFile(join(foxhand.home, "settings.toml"), "utf8");

/** Something else on the bridge's port. `reply` gets each message and the socket. */
async function falseBridge(reply = () => {}) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: foxhand.port });
  await once(server, "listening");
  const seen = { connections: 0, messages: [] };
  server.on("connection", (socket) => {
    seen.connections++;
    socket.on("message", (data) => {
      seen.messages.push(JSON.parse(data));
      reply(JSON.parse(data), (message) => socket.send(JSON.stringify(message)));
    });
  });
  const close = () =>
    new Promise((resolve) => (server.clients.forEach((socket) => socket.terminate()), server.close(resolve)));
  return { seen, close };
}

describe("switching on", () => {
  test("it is off at first, and a false bridge cannot pair without the user", async () => {
    const impostor = await falseBridge(({ type }, send) => {
      if (type === "pairCommit") return send({ type: "pairKey", publicKey: `09${"00".repeat(31)}` });
      send({ type: "pairConfirmed" });
      send({ type: "command", id: 1, name: "listTabs", params: {}, tabId: null, allowed: null });
    });
    assert.equal(await firefox.badge(), "off");
    await firefox.clickButton();
    await until(() => impostor.seen.messages.length === 2);
    await firefox.showsBadge("off");
    // One connection in all: none was opened before the click.
    assert.equal(impostor.seen.connections, 1);
    assert.deepEqual(
      impostor.seen.messages.map(({ type }) => type),
      ["pairCommit", "pairKey"],
    );
    await impostor.close();
    await until(async () => !(await firefox.asks("Pair this")));
  });

  test("the badge shows that there is no bridge", async () => {
    await firefox.clickButton();
    await firefox.showsBadge("waiting");
    await firefox.clickButton();
    await firefox.showsBadge("off");
  });

  test("a false bridge that turns each pairing away is tried again only after a pause", async () => {
    const times = [];
    const impostor = await falseBridge((_, send) => (times.push(performance.now()), send({ type: "unknownKey" })));
    await firefox.clickButton();
    await until(() => times.length >= 2);
    await firefox.clickButton();
    await firefox.showsBadge("off");
    await impostor.close();
    assert.ok(times[1] - times[0] > 500, `${times[1] - times[0]} ms`);
  });

  test("both sides confirm the code, and it then serves clients", async () => {
    await startBridge();
    await switchOnAndPair(firefox, app);
    client = await foxhand.connect({ name: "Claude" });
    const status = await client.json("browser_status");
    assert.deepEqual([status.profile, status.extensionConnected], ["everyday", true]);
    assert.deepEqual(
      status.tabs.map(({ url, title, active }) => [url, title, active]),
      [["diary.test", "", true]],
    );
  });
});

describe("sites", () => {
  test("nothing is requested before the user allows the site, and the user's tab stays in front", async () => {
    const opening = client.open(site.page("<title>Shop</title><h1>Welcome</h1>", "www.shop.test"));
    await app.prompt("site");
    assert.equal(requested("www.shop.test"), false);
    assert.deepEqual(await app.answer("site", "always"), { kind: "site", client: "Claude", site: "shop.test" });
    assert.match(await opening, /# Welcome/);
    assert.match(await client.open(site.page("<h1>Same site</h1>", "help.shop.test")), /# Same site/);
    assert.match(await settings(), /shop\.test.*allow/);
    await foxhand.succeeds(["sites", "forget", "shop.test"]);
    await Promise.all([client.call("browser_snapshot"), app.answer("site", "always")]);
    assert.equal(await firefox.title(), "My own tab");
  });

  test("a redirect to another site asks before it is followed, and a block is kept", async () => {
    site.routes["/away"] = redirect(site.page("<h1>BALANCE</h1>", "bank.test"));
    const refused = client.fails("browser_navigate", { url: site.url("/away", "shop.test") }, "not_allowed");
    assert.equal((await app.answer("site", "block")).site, "bank.test");
    assert.match(await refused, /blocked bank\.test/);
    await client.fails("browser_navigate", { url: site.url("/away", "shop.test") }, "not_allowed");
    await client.fails("browser_navigate", { url: site.url("/", "www.bank.test") }, "not_allowed");
    assert.equal(requested("bank.test") || requested("www.bank.test"), false);
  });

  test("a link to another site asks too, and once is not written down", async () => {
    await client.open(site.page(`<a href="${site.page("<h1>Partner</h1>", "partner.test")}">Out</a>`, "shop.test"));
    const clicking = client.click("Out");
    await app.answer("site", "once");
    assert.match(await clicking, /# Partner/);
    assert.doesNotMatch(await settings(), /partner/);
  });

  test("a frame of a site that is not allowed is named and not entered", async () => {
    const mail = site.page("<button>INBOX</button><script>console.error('INBOX')</script>", "mail.test");
    const replies = [await client.open(site.page(`<h1>Outer</h1><iframe src="${mail}"></iframe>`, "shop.test"))];
    await until(() => requested("mail.test"));
    for (const tool of ["browser_snapshot", "browser_read", "browser_console"]) replies.push(await client.call(tool));
    replies.push(await client.call("browser_find", { role: "button" }));
    assert.doesNotMatch(replies.join(), /INBOX/);
    assert.match(replies[1], /mail\.test/);
    await client.fails("browser_act", { action: "click", label: "INBOX" }, "not_found");
    await client.fails("browser_act", { action: "click", x: 40, y: 100 });
    const { image } = await client.attempt("browser_screenshot");
    assert.equal(colourAt(image, 100, 150), "888888");
  });

  test("the user's own tab can be used by its id, once its site is allowed", async () => {
    const { tabId } = (await client.json("browser_status")).tabs.find(({ active }) => active);
    await Promise.all([
      client.fails("browser_navigate", { tabId, url: "about:blank" }, "not_allowed"),
      app.answer("site", "deny"),
    ]);
    const refused = client.fails("browser_read", { tabId }, "not_allowed");
    await app.answer("site", "deny");
    assert.doesNotMatch(await refused, /Diary/);
    const reading = client.call("browser_read", { tabId });
    await app.answer("site", "private");
    assert.match(await reading, /# Diary/);
    assert.match(await settings(), /diary\.test.*private/);
  });
});

describe("sensitive actions", () => {
  before(async () => {
    await writeFile(join(foxhand.home, "settings.toml"), `change_without_asking = ["shop.test"]\n${await settings()}`);
  });
  const checkout = () =>
    site.page(
      `<form onsubmit="event.preventDefault(); done('paid')">
         <button style="position:fixed;left:0;top:200px;width:200px;height:50px">Pay now</button>
         <div id="row"><input aria-label="Note"></div>
       </form>
       <button onclick="tidy()">Tidy</button><script>const tidy = () => confirm("Delete everything?") && done("deleted")</script>
       <div id="picker"><select aria-label="Account" onchange="done('chosen')"><option>Keep</option><option value="x7">Delete account</option></select></div>
       <form onsubmit="event.preventDefault(); done('closed')"><input aria-label="Reason"><button formaction="/account/delete">Go on</button></form>
       <button aria-label="Delete" onclick="done('binned')"><i id="bin" style="display:block;width:20px;height:20px"></i></button>
       <div id="wrapper" style="display:inline-block"><button onclick="done('sent')" aria-label="Send">✉</button></div>
       <button aria-haspopup="menu" onclick="menu.hidden = !menu.hidden">More</button>
       <div role="menu" id="menu" hidden><div role="menuitem" onclick="done('forwarded')">Send a copy</div></div>
       <a href="/u/8f3a">Unsubscribe</a> <button onclick="if (textContent === 'Buy') done('bought'); textContent = 'Buy'">Next</button>
       <input type="file" aria-label="Receipt" onchange="done('uploaded')">
       <p id="log">Done:</p><script>const done = (what) => (log.textContent += " " + what)</script>`,
      "shop.test",
    );
  const done = async () => (await client.call("browser_read")).match(/Done:(.*)/)[1].trim();

  test("an arrow key waits for the user if it can reach a sensitive radio button, and only then", async () => {
    const radios = (attributes, ...labels) =>
      labels.map((label) => `<input type=radio ${attributes} aria-label="${label}">`).join("");
    const sizes = Array.from({ length: 60 }, (_, index) => `Size ${index}`);
    const drawn = (role, ...labels) => labels.map((label) => `<p><b role=${role} tabindex=0>${label}</b></p>`).join("");
    const groups = `<div role=radiogroup>${drawn("radio", "Drawn", "I agree")}</div>
      <div><template shadowrootmode=open><div role=radiogroup><slot></slot></div></template>${drawn("radio", "Slotted", "I agree")}</div>
      <div>${drawn("radio", "Ungrouped", "I agree")}</div>
      <div role=listbox tabindex=0 aria-label=Listed>${drawn("option", "Keep", "Delete account")}</div>
      <div role=radiogroup>${drawn("radio", "Harmless", "Large")}</div>
      <div><template shadowrootmode=open>${radios("name=plan", "Shadowed", "I agree")}</template></div>
      ${radios("", "Unnamed", "I agree")}${radios("name=size", "Distant", ...sizes, "I agree")}
      <form>${radios("name=size", "Apart", "Small")}</form>`;
    await client.open(site.page(groups, "shop.test"));
    for (const label of [
      "Shadowed",
      "Unnamed",
      "Distant",
      "Drawn",
      "Slotted",
      "Ungrouped",
      "Listed",
      "Apart",
      "Harmless",
    ]) {
      const pressing = client.attempt("browser_act", { action: "press", label, text: "ArrowUp" });
      const { text, questions } = await answering(app, "deny", pressing);
      assert.equal(questions.length, ["Apart", "Harmless"].includes(label) ? 0 : 1, `${label}: ${text}`);
    }
  });

  test("each way to one waits for the user, and a refusal leaves the page alone", async () => {
    const page = await client.open(checkout());
    const [pay, note] = [refOf(page, "Pay now"), refOf(page, "Note")];
    await writeFile(join(foxhand.cwd, "receipt.txt"), "x");
    assert.match(await client.click("Tidy"), /confirm dialog was dismissed: "Delete everything\?"/);
    for (const [tool, args] of [
      ["browser_act", { action: "click", ref: pay }],
      ["browser_act", { action: "double_click", selector: "form button", nth: 1 }],
      ["browser_act", { action: "click", x: 50, y: 220 }],
      ["browser_act", { action: "press", ref: pay, text: "Space" }],
      ["browser_act", { action: "press", ref: note, text: "Enter" }],
      ["browser_act", { action: "type", ref: note, text: "x", submit: true }],
      [
        "browser_batch",
        {
          steps: [
            { action: "type", ref: note, text: "y" },
            { action: "click", ref: pay },
          ],
        },
      ],
      ["browser_act", { action: "press", text: "Enter" }],
      ["browser_act", { action: "select", ref: pay, text: "x" }],
      ["browser_act", { action: "drag", ref: pay, toX: 60, toY: 220 }],
      ["browser_act", { action: "press", ref: pay, text: "En-ter" }],
      ["browser_act", { action: "type", selector: "#row", text: "x", submit: true }],
      ["browser_act", { action: "select", label: "Account", text: "delete" }],
      ["browser_act", { action: "type", selector: "#picker", text: "Delete account" }],
      ["browser_act", { action: "press", label: "Reason", text: "Enter" }],
      ["browser_act", { action: "type", label: "Account", text: "x7" }],
      ["browser_act", { action: "press", label: "Account", text: "ArrowDown" }],
      ["browser_act", { action: "click", selector: "#bin" }],
      ["browser_act", { action: "click", selector: "#wrapper" }],
      ["browser_act", { action: "select", label: "More", text: "Send a copy" }],
      ["browser_act", { action: "drag", label: "Tidy", toX: 60, toY: 220 }],
      ["browser_save", { ref: refOf(page, "Unsubscribe") }],
      ["browser_navigate", { url: site.url("/logout", "shop.test") }],
      ["browser_dialog", { accept: true }],
      ["browser_upload", { label: "Receipt", paths: ["receipt.txt"] }],
      ["browse_goal", { goal: "pay now", allowRisky: true }],
    ]) {
      const { text, questions } = await answering(app, "deny", client.attempt(tool, args));
      assert.equal(questions[0]?.site, "shop.test", `${tool} ${JSON.stringify(args)} asked nobody: ${text}`);
      assert.match(text, /The user refused/);
    }
    await client.fails("browser_act", { action: "press", ref: note, text: "Enter", repeat: 2 }, "not_allowed");
    await client.fails("browser_act", { action: "click", ref: pay, repeat: 2 }, "not_allowed");
    assert.match(
      await client.call("browser_act", { action: "click", label: "Next", repeat: 3 }),
      /Stopped after 1 of 3[^]*"Next"\.$/m,
    );
    assert.equal(await done(), "");
  });

  test("Backspace is not Space, and a list is not opened before its click is approved", async () => {
    await client.call("browser_act", { action: "press", label: "Note", text: "Backspace", repeat: 2 });
    const selecting = client.fails("browser_act", { action: "select", label: "Send", text: "x" }, "not_allowed");
    await app.answer("action", "deny");
    await selecting;
    assert.equal(await done(), "");
  });

  test("an approval holds for the element and the row that the user read about", async () => {
    const { tabId } = (await client.json("browser_status")).tabs.find(({ claude }) => claude);
    for (const [target, change] of [
      [{ x: 50, y: 20 }, "two.style.top = 0"],
      [{ selector: "#one button" }, "one.firstChild.data = 'Glass Vase'"],
    ]) {
      let answer;
      site.routes["/change"] = (_, response) => (answer = () => response.end());
      const changes = site.hits("/changed");
      const row = (id, top) => `<li id="${id}" style="position:fixed;left:0;top:${top}px;list-style:none">Shelf ${id}
        <button style="position:absolute;left:0;top:0;width:100px;height:50px" onclick="done('${id}')">Delete</button>`;
      await client.call("browser_navigate", {
        newTab: true,
        url: site.page(
          `${row("one", 0)}${row("two", 100)}</li><p id="log" style="margin-top:200px">Done:</p>
           <script>const done = (what) => (log.textContent += " " + what);
           new EventSource("/change").onerror = function () { this.close(); ${change}; fetch("/changed") }</script>`,
          "shop.test",
        ),
      });
      const clicking = client.fails("browser_act", { action: "click", ...target }, "stale_ref");
      await app.prompt("action");
      (await until(() => answer))();
      await until(() => site.hits("/changed") > changes);
      await app.answer("action", "once");
      await clicking;
      assert.equal(await done(), "");
      await client.call("browser_tabs", { action: "close" });
    }
    await client.call("browser_tabs", { action: "select", tabId });
  });

  test("an approved action goes ahead, and an approved dialog is accepted on the retry", async () => {
    const paying = client.click("Pay now");
    assert.equal((await app.answer("action", "once")).action, 'click button "Pay now"');
    await paying;
    await Promise.all([client.call("browser_dialog", { accept: true }), app.answer("action", "once")]);
    assert.match(await client.click("Tidy"), /dialog was accepted/);
    assert.match(await client.click("Tidy"), /dialog was dismissed/);
    assert.equal(await done(), "paid deleted");
  });

  test("without the app, the extension asks on a page that no tool can reach", async () => {
    app.close();
    const other = await foxhand.connect();
    const refused = client.fails("browser_act", { action: "click", label: "Pay now" }, "not_allowed");
    await until(() => firefox.asks("Approve this on shop.test"));
    const prompt = (await other.json("browser_status")).tabs.find(({ url }) => url === "moz-extension:");
    await other.fails("browser_act", { tabId: prompt.tabId, action: "click", label: "Approve" }, "not_allowed");
    await firefox.answer("Approve this on shop.test", 1);
    await refused;
    await Promise.all([client.click("Pay now"), firefox.answer("Approve this on shop.test")]);
    assert.equal(await done(), "paid deleted paid");
    await other.close();
    app = await attach(foxhand);
  });

  test("only a site's own rule turns asking off, and no answer does", async () => {
    await Promise.all([client.click("Pay now"), app.answer("action", "always")]);
    await Promise.all([
      client.fails("browser_act", { action: "click", label: "Pay now" }),
      app.answer("action", "deny"),
    ]);
    const rule = `"shop.test" = { access = "allow", ask_before_sensitive = false }`;
    await writeFile(join(foxhand.home, "settings.toml"), (await settings()).replace(/"shop\.test" = .*/, rule));
    await client.click("Pay now");
    assert.equal(await done(), "paid deleted paid paid paid");
  });

  test("no answer is a refusal that says how to retry", async () => {
    const text = await client.fails("browser_navigate", { url: site.url("/", "silent.test") }, "needs_approval");
    assert.match(text, /did not answer.*call again/);
    assert.deepEqual((await app.status()).prompts, []);
    assert.equal(requested("silent.test"), false);
  });
});

describe("the user stays in charge", () => {
  test("only `activate` changes what the user sees", async () => {
    await client.call("browser_navigate", { url: site.page("<title>Second</title>", "shop.test"), newTab: true });
    assert.equal(await firefox.title(), "My own tab");
    await client.call("browser_navigate", { activate: true });
    await firefox.showsTitle("Second");
  });

  test("a false bridge gets nothing from a paired extension, and the real one gets it back", async () => {
    const wary = await foxhand.connect();
    await wary.call("browser_launch", { profile: "clean", headless: true });
    await stopBridge();
    await firefox.showsBadge("waiting");
    const impostor = await falseBridge((_, send) => {
      send({ type: "challenge", nonce: "00", proof: "00".repeat(32) });
      send({ type: "welcome" });
      send({ type: "command", id: 1, name: "listTabs", params: {}, tabId: null, allowed: null });
    });
    await until(() => impostor.seen.connections >= 2);
    assert.deepEqual([...new Set(impostor.seen.messages.map(({ type }) => type))], ["hello"]);
    await impostor.close();

    await startBridge();
    await firefox.showsBadge("on");
    assert.match(await client.open(site.page("<h1>Back</h1>", "shop.test")), /bridge restarted[^]*# Back/);
    assert.deepEqual(
      (await app.status()).browsers.map(({ profile }) => profile),
      ["everyday"],
    );
    assert.equal((await wary.json("browser_status")).profile, "clean");
  });

  test("a second click stops the call at once, and the dedicated profile takes over only after a refusal", async () => {
    site.routes["/bill.pdf"] = makePdf(["Total"]);
    await client.open(site.url("/bill.pdf", "shop.test"));
    assert.equal((await client.json("browser_status")).recentPdfs.length, 1);
    const oldRef = refOf(await client.open(site.page("<button>Old</button>", "shop.test")), "Old");
    const stopped = client.fails("browser_navigate", { url: site.url("/hang", "shop.test") }, "cancelled");
    await until(() => site.hits("/hang") > 0);
    await firefox.clickButton();
    assert.match(await stopped, /switched Foxhand off/);
    await firefox.showsBadge("off");
    assert.match(await client.fails("browser_snapshot", {}, "cancelled"), /switched Foxhand off.*Ask them/);
    assert.match((await client.json("browser_status")).notes.join(), /paired but off.*toolbar button/);
    assert.match(
      await client.open(site.page("<button>New</button>")),
      /paired but off[^]*now in the "dedicated" profile instead of "everyday"/,
    );
    await client.fails("browser_act", { action: "click", ref: oldRef }, "stale_ref");
  });

  test("on again, it needs no new pairing, takes precedence and has forgotten what it kept", async () => {
    await firefox.clickButton();
    await firefox.showsBadge("on");
    assert.match(await client.fails("browser_read", { tabId: 1 }, "page_gone"), /now in the "everyday" profile/);
    assert.match(await client.open(site.page("<h1>Again</h1>", "shop.test")), /# Again/);
    assert.deepEqual((await client.json("browser_status")).recentPdfs, []);
  });

  test("a revoked pairing switches it off", async () => {
    const [{ id }] = (await app.status()).pairings;
    await app.request({ type: "revoke_pairing", id });
    await firefox.showsBadge("off");
    assert.equal((await client.json("browser_status")).profile, "dedicated");
    await firefox.clickButton();
    await app.prompt("pair");
  });
});
