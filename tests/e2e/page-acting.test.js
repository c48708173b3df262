import { describe, test } from "node:test";

import { CASES, runCase } from "../suites/cases.js";
import { actingTests } from "../suites/acting.js";
import { useBrowser } from "../support/browsing.js";
import { has, lacks, newUser, until } from "../support/index.js";

const browsing = useBrowser();

describe("cases", () => {
  for (const known of CASES) test(known.name, () => runCase(known, { ...browsing, cwd: browsing.foxhand.cwd }));
});

actingTests(browsing);

describe("with trusted input", () => {
  test("hovering applies :hover styles", async () => {
    await browsing.show(
      `<style>li:not(:hover) ul { display: none }</style><li style="margin-top:400px"><a href="#">Shop</a><ul><li><a href="#hats" onclick="out('hats');return false">Hats</a></ul></li>`,
    );
    has(await browsing.act("hover", "Shop"), 'link "Hats"');
    has(await browsing.act("click", "Hats"), "Result: hats");
  });

  test("typing that a dialog cuts short is not reported as done", async () => {
    await browsing.show(`<input aria-label="Name" onclick="alert('Careful')">`);
    has(await browsing.act("type", "Name", { text: "Ada", submit: true }), /^A dialog interrupted type/, "Careful");
    await browsing.call("browser_dialog", { accept: true });
  });

  test("a secret is masked where it is echoed, cannot be guessed by selector, and stays out of the log", async () => {
    const url = browsing.page(`<label>Card number <input oninput="setAttribute('value', value); out(value)"></label>`);
    await browsing.client.open(`${url}?code=oauth-code`);
    has(await browsing.act("type", "Card number", { text: "4000123412341234" }), "Result: [hidden]");
    await browsing.client.fails("browser_find", { selector: `input[value^="4"]` }, "not_allowed");
    const { stdout } = await browsing.foxhand.run(["log", "--json"]);
    has(stdout, "?code=[hidden]");
    lacks(stdout, "oauth-code", "4000123412341234");
  });

  test("a batch goes on in the tab that a link or a script opens", async () => {
    const draft = browsing.page(`<button onclick="out('new tab')">Discard</button>`);
    for (const label of ["By link", "By script"]) {
      await browsing.show(`<a target="_blank" href="${draft}">By link</a><button onclick="window.open('${draft}')">By script</button>
        <button onclick="out('old tab')">Discard</button>`);
      const steps = [label, "Discard"].map((label) => ({ action: "click", label }));
      has(await browsing.call("browser_batch", { steps }), "Result: new tab");
      await browsing.call("browser_tabs", { action: "close" });
    }
  });

  test("a call gets its own notes, and not those of one that runs beside it", async (t) => {
    const foxhand = await newUser(t);
    const client = await foxhand.connect();
    await client.call("browser_launch");
    await foxhand.succeeds(["firefox", "stop"]);
    let answer;
    browsing.site.routes["/held"] = (_, response) => (answer = () => response.end("Here"));
    const opening = client.open(browsing.site.url("/held"));
    await until(() => answer);
    lacks(await client.call("browser_status"), "was restarted");
    answer();
    has(await opening, "was restarted");
  });

  test("a link to a new tab is named", async () => {
    await browsing.show(`<a target="_blank" href="${browsing.page("<title>Second</title>")}">Open</a>`);
    has(await browsing.act("click", "Open"), /A new tab opened: tabId \d+, "Second"/);
  });
});

test("keys reach a tab after another was opened", async () => {
  const first = await browsing.show(`<button onclick="out('pressed')">Add</button>`);
  await browsing.call("browser_navigate", { url: browsing.page("Another"), newTab: true });
  await browsing.call("browser_tabs", { action: "select", tabId: Number(first.match(/^Tab: (\d+)/m)[1]) });
  has(await browsing.call("browser_act", { action: "press", label: "Add", text: "Enter" }), "Result: pressed");
});
