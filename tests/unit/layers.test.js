import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { joinModules } from "../../extension/background/page/join-modules.js";
import { checkContentScripts, checkCrate } from "../../scripts/check-layers.js";

/** A folder with these files in it, for the length of a test. */
function folderOf(t, files) {
  const folder = mkdtempSync(join(tmpdir(), "foxhand-layers-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [file, source] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), source);
  }
  return folder;
}

const LAYERED = {
  "requests/index.js": `import { a } from "../see/a.js";\nimport {\n  b,\n  twice,\n} from "../see/b.js";\ntwice(a + b);\n`,
  "see/a.js": `import { b } from "./b.js";\nexport const a = b + 1;\n`,
  "see/b.js": `import { c } from "../base/c.js";\nexport const b = c + 1;\nexport function twice(n) { return n * 2; }\n`,
  "base/c.js": "export const c = 1;\n",
};

test("modules are joined once each, after what they import", async () => {
  const joined = await joinModules("file:///requests/index.js", async (url) => LAYERED[url.slice("file:///".length)]);
  assert.equal(runInNewContext(joined), 10);
});

test("two ways down to one file are no circle", async (t) => {
  assert.deepEqual(await checkContentScripts(folderOf(t, LAYERED)), []);
});

for (const [fault, file, line, expected] of [
  ["a circle", "see/b.js", `import { a } from "./a.js";`, /circle: see\/a.js -> see\/b.js -> see\/a.js/],
  ["a circle of types", "see/b.js", `/** @import { A } from "./a.js" */`, /circle/],
  ["a crossed layer", "base/d.js", `import { a } from "../see/a.js";`, /base\/d.js may not import see\/a.js/],
  ["a file in no layer", "stray.js", "", /stray.js is in no layer/],
  ["a name declared twice", "base/c.js", "function twice() {}", /'twice' has already been declared/],
  ["a name of the browser's", "base/c.js", "function focus() {}", /'focus' has already been declared/],
  ["a renamed import", "see/a.js", `import { c as d } from "../base/c.js";`, /cannot be joined/],
]) {
  test(`${fault} fails the check`, async (t) => {
    const problems = await checkContentScripts(folderOf(t, { ...LAYERED, [file]: `${line}\n${LAYERED[file] ?? ""}` }));
    assert.equal(problems.length, 1);
    assert.match(problems[0], expected);
  });
}

const CRATE = {
  "lib.rs": "mod gate;\nmod plan;\nmod tab;\npub use tab::Tab;",
  "tab.rs": "use crate::gate::Gate;",
  "gate.rs": "use std::{fmt, sync::Arc};\n#[cfg(test)]\nmod tests {\n  use crate::Tab;\n}",
  "plan/mod.rs": "mod run;\nuse self::run::Run;",
  "plan/run.rs": "use crate::{Tab, gate::{self, Gate}};",
};

test("a crate whose files go one way passes, whatever its tests use", (t) => {
  assert.deepEqual(checkCrate(folderOf(t, CRATE)), []);
});

for (const [fault, file, line, expected] of [
  ["a nested use", "gate.rs", "use crate::{plan::{run::Run}};", /gate.rs -> plan\/run.rs -> .*gate.rs/],
  ["a name that lib.rs passes on", "gate.rs", "fn pass(tab: crate::Tab) {}", /gate.rs -> tab.rs -> gate.rs/],
  ["a child that uses its parent", "plan/run.rs", "use super::Plan;", /plan\/mod.rs -> plan\/run.rs -> plan\/mod.rs/],
]) {
  test(`a circle in a crate is found through ${fault}`, (t) => {
    assert.match(checkCrate(folderOf(t, { ...CRATE, [file]: `${line}\n${CRATE[file]}` }))[0], expected);
  });
}
