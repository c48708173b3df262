// The site rules hold all the time in a client's tabs, and for documents with no site of their own.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { startJev } from "../doubles/jev.js";
import { has, lacks, until } from "../support/index.js";

export function siteRuleTests(browsing) {
  const { show, act, call } = browsing;
  const rule = (access, site) => browsing.foxhand.succeeds(["sites", access, site]);
  let jev;
  before(async () => (jev = await startJev()));
  after(() => jev.close());

  test("a blocked site loads by no kind of request, in or between calls", async () => {
    await rule("block", "closed.test");
    const url = browsing.page("<h1>Closed</h1>", "www.closed.test");
    let release;
    browsing.site.routes["/later"] = (_, response) => (release = () => response.end());
    await show(`<object data="${url}"></object><embed src="${url}"><img src="${url}"><script src="${url}"></script>
      <img src="${browsing.site.url("/near.png", "unclosed.test")}"><a target="_blank" href="${url}">Out</a><script>
      new EventSource("/later").onerror = async function () {
        this.close();
        document.body.append(Object.assign(document.createElement("iframe"), { src: "${url}" }));
        await fetch("${url}", { mode: "no-cors" }).catch(() => {});
        setTimeout(() => fetch("/tried"));
      }</script>`);
    (await until(() => release))();
    await until(() => browsing.site.hits("/tried") > 0 && browsing.site.requestsTo("unclosed.test").length > 0);
    has(
      (await browsing.client.attempt("browser_act", { action: "click", label: "Out" })).text,
      "closed.test",
      "blocked",
    );
    assert.deepEqual(browsing.site.requestsTo("www.closed.test"), []);
  });

  test("a rule reaches a call that is under way", async () => {
    await browsing.client.open(browsing.page("<p>Waiting room", "sudden.test"));
    const waiting = browsing.client.fails("browser_wait", { text: "Never", timeoutMs: 40_000 }, "not_allowed");
    await until(async () => (await browsing.foxhand.status()).running.length > 0);
    await rule("block", "sudden.test");
    lacks(await waiting, "Waiting room");
  });

  test("a blank document belongs to the site that made it", async (t) => {
    const client = await browsing.foxhand.connect({ env: jev.env });
    t.after(client.close);
    await rule("private", "clinic.test");
    // Firefox opens a window only for a real click, so in the everyday profile the page blanks its own tab.
    const fill = `document.title = 'Result 4471'; document.body.innerHTML = '<h1>Result 4471</h1><button>Close</button>'`;
    const isEveryday = (await client.json("browser_status")).profile === "everyday";
    const script = isEveryday ? "location = 'about:blank'" : `open('').eval(&quot;${fill}&quot;)`;
    await client.open(browsing.page(`<button onclick="${script}">Printable view</button>`, "clinic.test"));
    const reply = await client.click("Printable view");
    const tabId = Number(/(?:tabId|Tab:) (\d+)/.exec(reply)[1]);
    jev.reset();
    has(await client.call("jev_rank", { goal: "close it", tabId }), "private");
    assert.deepEqual(jev.asked, []);
    await rule("block", "clinic.test");
    await client.fails("browser_read", { tabId }, "not_allowed");
    lacks(await client.call("browser_tabs"), "4471");
    await client.call("browser_navigate", { tabId, url: "about:blank" });
    await client.call("browser_read", { tabId });
  });

  test("a rule for a host of other people's sites does not reach them", async () => {
    await rule("block", "amazonaws.com");
    await show(`<iframe src="${browsing.page("<button>Own bucket</button>", "kiln.s3.amazonaws.com")}"></iframe>
      <iframe src="${browsing.page("<button>Console</button>", "www.amazonaws.com")}"></iframe>`);
    await act("hover", "Own bucket");
    lacks(await call("browser_snapshot"), "Console");
  });

  test("what fields hold does not reach the decider", async (t) => {
    const client = await browsing.foxhand.connect({ env: jev.env });
    t.after(client.close);
    await client.open(
      browsing.page(`<label><input type="checkbox"> Remind <input value="Quillon"> weekly</label>
        <p><span id="land">Country</span> <span role="combobox" tabindex="0" aria-labelledby="land">Vanuatu</span>
        <a href="/help">Help with countries</a></p>`),
    );
    jev.reset();
    await client.call("jev_rank", { goal: "get help" });
    has(jev.asked[0].text, "Remind", "Country");
    lacks(jev.asked[0].text, "Quillon", "Vanuatu");
  });
}
