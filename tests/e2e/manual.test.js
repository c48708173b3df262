// Runs the examples of the README and the docs as they are written, and follows their links.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";

import { startJev } from "../doubles/jev.js";
import { startDesktop } from "../support/desktop.js";
import { startDjango } from "../support/django.js";
import { ROOT, has, isFirefoxBefore, startFoxhand, startSite } from "../support/index.js";
import { makePdf } from "../support/pdf.js";

const PAGES = ["README.md", "CHANGELOG.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter(
  (name) => name.endsWith(".md"),
);
// A saved login makes changes ask, and uninstalling switches the bridge off.
const LAST = ["docs/signing-in.md", "docs/getting-started.md"];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

/** A fence names its language, and then its tool or its file. One that names nothing is a diagram. */
const examplesOf = (page) =>
  [...textOf(page).matchAll(/^ *```(\w*) ?(\S*)\n(.*?)^ *```$/gms)]
    .map(([, language, name, text]) => ({ language, name, text }))
    .filter(({ language }) => language);

let foxhand, desktop, django, site, jev, client;
before(async () => {
  [django, jev, foxhand] = await Promise.all([startDjango(), startJev(), startFoxhand()]);
  site = await startSite({
    "/invoices": `<h1>Invoices</h1><table><tr><td>March 2026<td>412.00 EUR<td>paid<td><a href=/2026-03.pdf>PDF</a></table>
      <p><select aria-label=Year><option>2025<option selected>2026</select>
      <p><input type=password aria-label=Password value=hunter22 required><p><button disabled>Pay all</button>`,
    "/2026-03.pdf": makePdf(["Total 412.00 EUR"]),
    "/cart": `<script src=/cart.js></script><button onclick="fetch('/api/orders', { method: 'POST' })">Order</button>`,
    "/cart.js": `console.log("Cart", { items: [{ sku: "a" }] })`,
    "/api/orders": (_, response) => response.writeHead(500, { "content-type": "text/plain" }).end("database is locked"),
  });
  desktop = await startDesktop(foxhand);
  await desktop.startKeyring();
  await writeFile(join(foxhand.cwd, ".env"), "WEB_EXT_API_KEY=user:1:2\n");
  await mkdir(join(foxhand.userHome, ".claude"));
  client = await foxhand.connect();
  await client.call("browser_batch", django.signIn);
});
after(async () => {
  await Promise.all([foxhand, django, site, jev].map((part) => part.close()));
  await desktop.close();
});

const withRealAddresses = (text) =>
  text.replaceAll("https://nursery.example", django.url("")).replaceAll("http://localhost:3000", site.url(""));
const withoutRefs = (text) => text.replace(/\be\d+ /g, "e ");

async function runCommand(line) {
  const words = execFileSync("bash", ["-c", `printf '%s\\0' ${line}`], { encoding: "utf8" });
  const [program, ...args] = words.split("\0").slice(0, -1);
  // The project's own scripts and tools build it, or run this very test.
  if (program.startsWith("scripts/")) return assert.ok(existsSync(join(ROOT, program)), program);
  assert.equal(program, "foxhand");
  if (args[0] === "keys")
    await writeFile(join(foxhand.home, "settings.toml"), `decider_base_url = "${jev.env.TYPESAFE_BASE_URL}"`);
  if (args[0] === "logins") await django.sql("delete from django_session");
  return foxhand.succeeds(args, { input: args[0] === "keys" ? jev.key : django.password });
}

const RUNNERS = {
  async json({ name, text }, _, t) {
    const args = JSON.parse(text);
    if (args.mock && isFirefoxBefore(153)) {
      t.diagnostic("Firefox before 153 refuses mocks, so only the refusal is checked");
      return client.fails(name, args, "unsupported");
    }
    const reply = await client.call(name, args);
    if (name === "browse_goal") assert.equal(JSON.parse(reply).status, "done", reply);
    return reply;
  },
  /** A part of the reply to the example before it. */
  text: ({ text }, reply) => has(withoutRefs(reply), withoutRefs(text.trim())),
  async sh({ text }) {
    for (const line of text.trim().split("\n")) await runCommand(line);
  },
  csv: ({ name, text }) => writeFile(join(foxhand.cwd, name), text),
  async toml({ name, text }) {
    if (name !== "settings.toml") return writeFile(join(foxhand.cwd, name), text);
    await writeFile(join(foxhand.home, name), text);
    const { stdout } = await foxhand.run(["sites", "list"]);
    await rm(join(foxhand.home, name));
    has(stdout, /block +bank\.example/);
  },
  /** A test, which imports as its neighbours do. */
  js({ text }) {
    const options = { cwd: import.meta.dirname, input: text, encoding: "utf8" };
    const { NODE_TEST_CONTEXT: _, ...env } = process.env;
    has(execFileSync(process.execPath, ["--input-type=module"], { ...options, env }), /pass 1\b/);
  },
};

for (const page of [...PAGES.filter((name) => !LAST.includes(name)), ...LAST]) {
  if (examplesOf(page).length === 0) continue;
  test(`the examples of ${page} work`, async (t) => {
    let reply;
    for (const { language, name, text } of examplesOf(page))
      reply = await RUNNERS[language]({ name, text: withRealAddresses(text) }, reply, t);
  });
}

test("what the examples change is in the database", async () => {
  assert.deepEqual(
    await django.sql(`select name, town from nursery_gardener
      where name in ('Birch Farm', 'Moss End', 'Fern Hollow', 'Ash Grove', 'Elm Court') order by id`),
    [
      ["Birch Farm", "Ely"],
      ["Moss End", "Ely"],
      ["Fern Hollow", "Bath"],
      ["Ash Grove", "Wells"],
      ["Elm Court", "Évora"],
    ],
  );
  assert.deepEqual(await django.sql("select name, pots from nursery_plant where pots <> id + 4 order by name"), [
    ["Blue Fern", 3],
    ["Dwarf Fern", 40],
    ["Dwarf Iris", 0],
    ["Wild Sage", 0],
  ]);
});

test("every link leads to a file, and to a heading there", () => {
  const anchorsOf = (page) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page} ${link}`;
    }),
  );
  assert.deepEqual(broken, []);
});
