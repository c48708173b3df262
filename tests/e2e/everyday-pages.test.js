// Pages in the user's own Firefox: a background tab and synthetic input, while the user's tab stays selected.

import assert from "node:assert/strict";
import { afterEach, describe, test } from "node:test";

import { CASES, runCase } from "../suites/cases.js";
import { actingTests } from "../suites/acting.js";
import { useBrowser } from "../support/browsing.js";
import { attach } from "../support/control.js";
import { startDesktop } from "../support/desktop.js";
import { OPTIONS_PAGE, startWithExtension, storedByExtension, switchOnAndPair } from "../support/everyday.js";
import { freePort, has, lacks, startFoxhand, until } from "../support/index.js";

const NEVER_ASKING = ["127.0.0.1", "localhost", "other.test"].map(
  (site) => `"${site}" = { access = "allow", ask_before_sensitive = false }\n`,
);
const SETTINGS = `version = 1\nallow_all_sites = true\n\n[sites]\n${NEVER_ASKING.join("")}`;

let firefox;
const browsing = useBrowser(async (site, onClose) => {
  const foxhand = await startFoxhand({ env: { FIREFOX_HEADLESS: undefined }, settings: SETTINGS });
  onClose(foxhand.close);
  const desktop = await startDesktop(foxhand);
  onClose(desktop.close);
  await foxhand.succeeds(["bridge", "start"]);
  firefox = await startWithExtension(foxhand, desktop, site, { port: await freePort() });
  await setPortInOptions(foxhand);
  const app = await attach(foxhand);
  await switchOnAndPair(firefox, app);
  app.close();
  return { foxhand, client: await foxhand.connect() };
});

async function setPortInOptions(foxhand) {
  await firefox.findButton();
  await firefox.open(OPTIONS_PAGE, "Foxhand options");
  const isSaved = async () => (await storedByExtension(foxhand)).port === foxhand.port;
  // Keys are lost until the page has the focus.
  await until(async () => {
    await firefox.keys("ctrl+a", ...String(foxhand.port), "Return");
    return until(isSaved, "the file", 3000);
  }, "the port to be saved");
  await firefox.keys("ctrl+w");
  await firefox.showsTitle("My own tab");
}

afterEach(async () => assert.equal(await firefox.title(), "My own tab"));

const showCase = (name) => browsing.client.open(browsing.site.url(`/cases/${name}.html`));

describe("cases", () => {
  for (const known of CASES.filter(({ trusted, name }) => !trusted && name !== "native-dialogs")) {
    test(known.name, () => runCase(known, { ...browsing, cwd: browsing.foxhand.cwd }));
  }

  test("a blocked popup is reported, with the way out", async () => {
    await showCase("popup-tab");
    has(await browsing.act("click", "Show bill"), "popup blocked", "dedicated profile");
  });

  test("a page that turns synthetic input down shows that it did", async () => {
    await showCase("trusted-click");
    has(await browsing.act("click", "Open thread"), "synthetic click ignored");
  });

  test("a dialog is dismissed and reported, and browser_dialog answers its next showing", async () => {
    await showCase("native-dialogs");
    has(await browsing.act("click", "Delete draft"), 'dismissed: "Discard it for good?"', "RESULT: kept");
    await browsing.call("browser_dialog", { accept: true });
    has(await browsing.act("click", "Delete draft"), "RESULT: discarded");
    has(await browsing.act("click", "Rename file"), "What should it be called?");
    await browsing.call("browser_dialog", { accept: true, text: "minutes" });
    has(await browsing.act("click", "Rename file"), "now called minutes (end)");
  });
});

actingTests(browsing);

describe("with synthetic input", () => {
  test("a click makes the whole pointer and focus sequence", async () => {
    await browsing.show(`<button>Go</button><script>
      const seen = [];
      for (const type of ["pointerover", "mouseover", "pointerdown", "mousedown", "focus", "pointerup", "mouseup", "click"])
        document.querySelector("button").addEventListener(type, () => (seen.push(type), type === "click" && out(seen.join(" "))));
    </script>`);
    has(await browsing.act("click", "Go"), "pointerover mouseover pointerdown mousedown focus pointerup mouseup click");
  });

  test("a shortcut takes effect only with its own modifiers", async () => {
    await browsing.show(`<textarea aria-label="Note" oninput="out(value + '!')">abc</textarea>`);
    await browsing.act("press", "Note", { text: "End" });
    const press = async (...keys) => {
      for (const text of keys) await browsing.act("press", undefined, { text });
      return browsing.call("browser_snapshot");
    };
    has(await press("Alt+A", "Control+Shift+A", "Control+Enter", "x"), "Result: abcx!");
    has(await press("Control+Z"), "Result: abc!");
    has(await press("Control+Shift+Z", "Control+Alt+Z"), "Result: abcx!");
  });

  test("_blank and _top links are opened through the tab", async () => {
    const target = browsing.page("<h1>Arrived</h1>");
    await browsing.show(`<a target="_blank" href="${target}">Blank</a>`);
    has(await browsing.act("click", "Blank"), `URL: ${target}`);
    await browsing.show(
      `<iframe src="${browsing.page(`<a target="_top" href="${target}">Top</a>`, "other.test")}"></iframe>`,
    );
    has(await browsing.act("click", "Top"), `URL: ${target}`);
  });

  test("a click that the page ignores is said to have done nothing, with the way out", async () => {
    await browsing.show(`<button onclick="event.isTrusted && out('hit')">Go</button>`);
    has(await browsing.act("click", "Go"), "Nothing changed", "browser_launch", "activate");
  });

  test("a page that draws nothing while hidden is named, with the way out", async () => {
    has(await browsing.show(`<body><script>if (!document.hidden) out("drawn")</script>`), "activate");
  });
});

describe("developer tools", () => {
  test("console and network cover the client's own tab", async () => {
    await browsing.show(`<script>console.warn("first script"); fetch("/missing.json")</script>Text`);
    has(await browsing.call("browser_console"), "first script");
    has(await browsing.call("browser_network", { failed: true }), "/missing.json", "404");
    lacks(await browsing.call("browser_network"), "diary.test");
  });

  test("script, storage and emulation are refused, with the way to the dedicated profile", async () => {
    for (const [tool, args] of [
      ["browser_evaluate", { script: "1" }],
      ["browser_storage", { area: "cookies" }],
      ["browser_emulate", { offline: true }],
    ]) {
      has(await browsing.client.fails(tool, args, "not_allowed"), "browser_launch");
    }
  });
});
