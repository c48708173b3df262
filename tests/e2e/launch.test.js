// The dedicated Firefox in a real window, with every launch option.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:https";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { startDesktop } from "../support/desktop.js";
import { findFirefoxWindow } from "../support/firefox-window.js";
import { firefoxPath, hang, has, newUser, startFoxhand, startSite, until } from "../support/index.js";

let foxhand, desktop, site, secure, client, profile;
before(async () => {
  foxhand = await startFoxhand({ env: { FIREFOX_HEADLESS: undefined } });
  desktop = await startDesktop(foxhand);
  site = await startSite({
    "/start":
      "<title>Start page</title><p id=facts></p><script>facts.append(`${innerWidth}x${innerHeight} ${navigator.language}`)</script>",
    "/login": (_, response) =>
      response.writeHead(200, { "set-cookie": "who=ann; Max-Age=9999", "content-type": "text/html" }).end("In"),
    "/me": (request, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end(`Cookie: ${request.headers.cookie}`),
  });
  const pem = execFileSync(
    "openssl",
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=a.test -keyout - -out -".split(" "),
    { stdio: "pipe" },
  );
  secure = createServer({ key: pem, cert: pem }, (_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("Self-signed"),
  );
  await once(secure.listen(0, "127.0.0.1"), "listening");
  profile = join(foxhand.cwd, "my profile");
  await writeFile(join(foxhand.cwd, "local.html"), "<button onclick='this.append(`ed`)'>Click</button>");
  const options = ["--viewport", "900x500", "--start-url", site.url("/start"), "--pref", "intl.accept_languages=nb"];
  const permissions = ["--accept-insecure-certs", "--allow-file-urls"];
  client = await foxhand.connect({
    args: ["--profile-path", profile, "--firefox-arg=--name=handmade", ...options, ...permissions],
  });
});
after(async () => {
  await foxhand.close();
  await Promise.all([desktop.close(), site.close()]);
  secure.close().closeAllConnections();
});

const secureUrl = () => `https://127.0.0.1:${secure.address().port}/`;
const fileUrl = () => pathToFileURL(join(foxhand.cwd, "local.html")).href;

test("it starts on the start page with the viewport, prefs, arguments and profile, and its badge shows ON", async () => {
  has(await client.call("browser_snapshot"), "Start page", "900x500 nb");
  const [{ pid, headless }] = (await foxhand.status()).browsers;
  assert.equal(headless, false);
  has(await readFile(`/proc/${pid}/cmdline`, "utf8"), "--name=handmade");
  assert.ok(existsSync(join(profile, "user.js")));
  await (await findFirefoxWindow(desktop, "Start page")).showsBadge("on");
});

test("input is trusted, and the page has the focus", async () => {
  const log = (type) => `on${type}="if (event.isTrusted) seen.textContent += ' ${type}'"`;
  await client.open(
    site.page(`<input aria-label="Name" ${["focus", "keydown", "change"].map(log).join(" ")}><p id=seen>Seen:</p>`),
  );
  has(
    await client.call("browser_act", { action: "type", label: "Name", text: "a", submit: true }),
    /Seen: focus( keydown)+ change/,
  );
});

test("self-signed certificates and local files open", async () => {
  has(await client.open(secureUrl()), "Self-signed");
  has(await client.open(fileUrl()), 'button "Click"');
  has(await client.click("Click"), 'button "Clicked"');
});

test("a client that needs other options is told about --profile, and files stay closed to it", async () => {
  const other = await foxhand.connect({ args: ["--profile-path", profile, "--viewport", "640x480"] });
  has(await other.fails("browser_snapshot", {}, "bad_argument"), "--viewport", "--profile NAME");
  has(await other.fails("browser_navigate", { url: fileUrl() }, "not_allowed"), "--allow-file-urls");
  await other.close();
});

test("when the user closes the window, the call under way says so, and the next one starts Firefox again", async () => {
  site.routes["/stuck"] = hang;
  await client.open(site.url("/start"));
  const window = await findFirefoxWindow(desktop, "Start page");
  const stuck = client.fails("browser_navigate", { url: site.url("/stuck") });
  await until(() => site.hits("/stuck") > 0);
  await window.keys("ctrl+shift+w");
  assert.match(await stuck, /^(no_browser: Firefox closed or crashed|page_gone)/);
  await until(async () => (await foxhand.status()).browsers.length === 0, "Firefox to exit");
  has(await client.open(site.url("/start")), "Firefox was restarted", "Start page");
});

test("the profile keeps its logins between runs, and none of the options", async () => {
  await client.open(site.url("/login"));
  has(await client.call("browser_close"), "Closed the");
  const plain = await foxhand.connect({ args: ["--profile-path", profile, "--headless"] });
  has(await plain.open(site.url("/me")), "who=ann");
  has(await plain.open(site.url("/start")), "en-US");
  has(await plain.fails("browser_navigate", { url: secureUrl() }, "navigation_failed"), "certificate");
});

test("a Firefox that ends at its start gets one more try, and no third", async (t) => {
  for (const failures of [1, 2]) {
    const foxhand = await newUser(t);
    const [program, starts] = ["firefox", "starts"].map((name) => join(foxhand.cwd, name));
    const script = `#!/bin/sh
      case "$*" in *--profile*) echo >> '${starts}'; [ $(wc -l < '${starts}') -gt ${failures} ] || exit 1; esac
      exec '${firefoxPath()}' "$@"`;
    await writeFile(program, script, { mode: 0o755 });
    const client = await foxhand.connect({ env: { FIREFOX_PATH: program } });
    const { isError, text } = await client.attempt("browser_navigate", { url: "about:blank" });
    assert.equal(isError, failures === 2, text);
    assert.equal(await readFile(starts, "utf8"), "\n\n");
  }
});
