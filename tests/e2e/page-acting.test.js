import { describe, test } from "node:test";

import { CASES, runCase } from "../suites/cases.js";
import { pointingTests } from "../suites/pointing.js";
import { typingTests } from "../suites/typing.js";
import { widgetTests } from "../suites/widgets.js";
import { useBrowser } from "../support/browsing.js";
import { has, lacks } from "../support/index.js";

const browsing = useBrowser();

describe("cases", () => {
  for (const known of CASES) test(known.name, () => runCase(known, { ...browsing, cwd: browsing.foxhand.cwd }));
});

describe("pointing", () => pointingTests(browsing));
describe("typing", () => typingTests(browsing));
describe("widget libraries", () => widgetTests(browsing));

describe("with trusted input", () => {
  test("hovering applies :hover styles", async () => {
    await browsing.show(`<style>li:not(:hover) ul { display: none }</style><li style="margin-top:400px"><a href="#">Shop</a><ul><li><a href="#hats" onclick="out('hats');return false">Hats</a></ul></li>`);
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
    lacks(stdout, "oauth-code");
  });

  test("a link to a new tab is named", async () => {
    await browsing.show(`<a target="_blank" href="${browsing.page("<title>Second</title>")}">Open</a>`);
    has(await browsing.act("click", "Open"), /A new tab opened: tabId \d+, "Second"/);
  });
});
