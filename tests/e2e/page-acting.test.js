import { describe, test } from "node:test";

import { CASES, runCase } from "../suites/cases.js";
import { pointingTests } from "../suites/pointing.js";
import { typingTests } from "../suites/typing.js";
import { widgetTests } from "../suites/widgets.js";
import { has, useBrowser } from "../support/browsing.js";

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

  test("a link to a new tab is named", async () => {
    await browsing.show(`<a target="_blank" href="${browsing.page("<title>Second</title>")}">Open</a>`);
    has(await browsing.act("click", "Open"), /A new tab opened: tabId \d+, "Second"/);
  });
});
