import assert from "node:assert/strict";
import { mkdir, readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, test } from "node:test";

import { secretTests } from "../suites/secrets.js";
import { siteRuleTests } from "../suites/site-rules.js";
import { useBrowser } from "../support/browsing.js";
import { attach } from "../support/control.js";
import { has, lacks, until } from "../support/index.js";
import { querySqlite } from "../support/sqlite.js";

const browsing = useBrowser();
const { show, act, call } = browsing;

describe("site rules", () => siteRuleTests(browsing));
describe("secrets", () => secretTests(browsing));

test("a thumbnail is the same whatever was typed", async (t) => {
  const app = await attach(browsing.foxhand);
  t.after(app.close);
  const url = browsing.page(`<form method="post" action="${browsing.page("Sent")}" style="font-size:30px">
    <input aria-label="Card number" style="font:inherit;outline:0" oninput="echo.textContent = inner.shadowRoot.textContent = value">
    <p id="echo" style="font-family:monospace"></p><p id="inner" style="font-family:monospace"><template shadowrootmode="open"></template></p>
    <button>Continue</button></form>`);
  const history = join(browsing.foxhand.home, "history.sqlite");
  const pictures = () => querySqlite(history, "select thumbnail from thumbnails where number = 2 order by record");
  for (const value of ["4242424242424242", "5555555555554444"])
    await call("browse_goal", { url, goal: "continue", allowRisky: true, values: [{ name: "Card number", value }] });
  const [[first], [second]] = await until(async () => (await pictures()).length === 2 && pictures());
  assert.equal(first, second);
});

test("an upload from outside the usual folders waits for the user", async (t) => {
  const { userHome, home, cwd } = browsing.foxhand;
  const folder = join(userHome, "Documents");
  await mkdir(folder);
  await Promise.all([folder, cwd].map((place) => writeFile(join(place, "will.txt"), "x")));
  await show(`<input type="file" aria-label="File" onchange="out(files[0].name); value = ''">`);
  const upload = (path) => ["browser_upload", { label: "File", paths: [path] }];
  const will = upload(join(folder, "will.txt"));
  has(await browsing.client.fails(...will, "needs_approval"), "upload_folders");
  lacks(await call("browser_read"), "Result");
  await call(...upload("will.txt"));
  await call("browser_screenshot", { path: join(folder, "home-v1.2") });
  has(await call(...upload(join(folder, "home-v1.2.png"))), "Result: home-v1.2.png");

  const app = await attach(browsing.foxhand);
  t.after(app.close);
  const [, asked] = await Promise.all([browsing.client.fails(...will, "not_allowed"), app.answer("upload", "deny")]);
  assert.deepEqual([asked.folder, asked.files, asked.site], [folder, ["will.txt"], "127.0.0.1"]);
  await Promise.all([call(...will), app.answer("upload", "always")]);
  has(await readFile(join(home, "settings.toml"), "utf8"), `upload_folders = ["${folder}"]`);
  await call(...will);
});

test("a click that reaches the page only in part is not reported as made", async () => {
  const swallow = `for (const type of ["pointerup", "mouseup", "click"]) addEventListener(type, (event) => event.stopImmediatePropagation(), true)`;
  await show(`<button onclick="out('hit')">Go</button><script>${swallow}</script>`);
  const reply = await browsing.refuses("not_actionable", "click", "Go");
  has(reply, "did not receive", "may have been sent");
  lacks(reply, "Clicked");
});

test("clients that click at the same time each get their whole click", async (t) => {
  const url = browsing.page(`<button onclick="out(++this.value)" value="0">Add</button>`);
  const work = async () => {
    const client = await browsing.foxhand.connect();
    t.after(client.close);
    await client.open(url);
    for (let count = 1; count <= 10; count++) has(await client.click("Add"), `Result: ${count}`);
  };
  await Promise.all([work(), work(), work(), work()]);
});

describe("downloads", () => {
  const files = () => readdir(browsing.foxhand.downloads);
  const SIZE = 200_000;
  /** Sends half of a file, and returns a function that gives the response, to send the rest or break it off. */
  async function begin(name) {
    let held;
    browsing.site.routes[`/${name}`] = (_, response) =>
      (held = response.writeHead(200, { "content-type": "application/octet-stream", "content-length": SIZE })).write(
        Buffer.alloc(SIZE / 2),
      );
    await show(`<a href="/${name}">Get</a>`);
    has(await act("click", "Get"), "A download began");
    return held;
  }
  const told = (words) => until(async () => (await call("browser_snapshot")).includes(words), words);

  test("one that breaks off is reported, and leaves no file", async () => {
    (await begin("broken.bin")).destroy();
    await told("failed");
    assert.deepEqual(await files(), []);
  });

  test("those that no action asked for are stopped and reported", async () => {
    const flood = `for (let n = 0; n < 4; n++) setTimeout(() => Object.assign(document.createElement("a"),
      { href: window.URL.createObjectURL(new Blob(["junk"])), download: "junk" + n + ".bin" }).click(), n * 50)`;
    let replies = await show(`<p>News</p><script>${flood}</script>`);
    await until(async () => (replies += await call("browser_snapshot")).match(/no action asked for it/g)?.length === 4);
    assert.deepEqual(await files(), []);
  });

  test("closing waits for one, and says that it is complete", async () => {
    const response = await begin("export.bin");
    const closing = call("browser_close");
    await until(async () => (await browsing.foxhand.status()).running.length > 0);
    response.end(Buffer.alloc(SIZE / 2));
    has(await closing, `is complete: ${SIZE} bytes`);
    assert.equal((await readFile(join(browsing.foxhand.downloads, "export.bin"))).length, SIZE);
  });

  test("stopping Firefox leaves no file of one", async () => {
    await begin("endless.bin");
    await browsing.foxhand.succeeds(["firefox", "stop"]);
    assert.deepEqual(await files(), ["export.bin"]);
  });
});
