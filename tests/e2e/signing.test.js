import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { appendFile, cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, beforeEach, test } from "node:test";
import { promisify } from "node:util";

import JSZip from "jszip";

import { startAmo } from "../doubles/amo.js";
import { ROOT, startFoxhand, startSite, until } from "../support/index.js";

let amo, foxhand;

beforeEach(async () => {
  amo = await startAmo();
  foxhand = await startFoxhand({ env: amo.env });
});
afterEach(() => Promise.all([foxhand.close(), amo.close()]));

const SIGN = ["extension", "sign"];
const signedFile = () => join(foxhand.home, "signing/foxhand.xpi");
const forgetSigning = () => rm(join(foxhand.home, "signing"), { recursive: true });
const onlyAddon = () => [...amo.addons.values()][0];

/** Signs, and returns the identity of the package. */
async function signed(env) {
  await foxhand.succeeds(SIGN, { env });
  const zip = await JSZip.loadAsync(await readFile(signedFile()));
  const manifest = JSON.parse(await zip.file("manifest.json").async("string"));
  return { id: manifest.browser_specific_settings.gecko.id, version: manifest.version };
}

async function refused(message, env) {
  assert.match(await foxhand.fails(SIGN, { env }), message);
  await assert.rejects(readFile(signedFile()));
}

async function copyOfExtension() {
  const folder = join(foxhand.cwd, "extension");
  await cp(join(ROOT, "extension"), folder, { recursive: true });
  return folder;
}

test("web-ext sign accepts the AMO double", async () => {
  const artifacts = join(foxhand.cwd, "signed");
  const args = ["sign", "--channel", "unlisted", "--source-dir", await copyOfExtension(), "--artifacts-dir", artifacts];
  await promisify(execFile)(join(ROOT, "node_modules/.bin/web-ext"), args, {
    env: { ...foxhand.env, NO_UPDATE_NOTIFIER: "1" },
  });
  assert.deepEqual(await readFile(join(artifacts, "signed.xpi")), onlyAddon().versions[0].bytes);
});

test("packing is offline and gives the same bytes for the same files", async () => {
  await foxhand.succeeds(["extension", "pack", "a.xpi"]);
  await foxhand.succeeds(["extension", "pack", "b.xpi"], {
    env: { FOXHAND_EXTENSION_DIR: await copyOfExtension(), TZ: "Asia/Tokyo" },
  });
  assert.ok((await readFile(join(foxhand.cwd, "a.xpi"))).equals(await readFile(join(foxhand.cwd, "b.xpi"))));
  assert.deepEqual(amo.requests, []);
});

test("signing shows each stage, and stores no key", async () => {
  assert.match(await foxhand.succeeds(SIGN), /Packing[^]*Uploading[^]*checks[^]*signature[^]*Downloading[^]*Signed: /);
  assert.deepEqual(await readFile(signedFile()), onlyAddon().versions[0].bytes);
  const job = await readFile(join(foxhand.home, "signing/job.json"), "utf8");
  assert.ok(!job.includes(amo.env.WEB_EXT_API_SECRET) && !job.includes(amo.env.WEB_EXT_API_KEY));
});

test("unchanged content is uploaded once, even from a new machine with new keys", async () => {
  const first = await signed();
  assert.deepEqual(await signed(), first);
  await forgetSigning();
  amo.accounts.set("user:1001:8", "another secret");
  assert.deepEqual(await signed({ WEB_EXT_API_KEY: "user:1001:8", WEB_EXT_API_SECRET: "another secret" }), first);
  assert.equal(amo.uploads.size, 1);
});

test("changed content gets a new version, and another account another ID", async () => {
  const first = await signed();
  const folder = await copyOfExtension();
  await appendFile(join(folder, "background/main.js"), "// changed\n");
  const changed = await signed({ FOXHAND_EXTENSION_DIR: folder });
  assert.equal(changed.id, first.id);
  assert.notEqual(changed.version, first.version);
  amo.accounts.set("user:2002:1", "their secret");
  assert.notEqual((await signed({ WEB_EXT_API_KEY: "user:2002:1", WEB_EXT_API_SECRET: "their secret" })).id, first.id);
});

test("a job runs once at a time, and survives an outage and a kill", async () => {
  amo.verdict = "unreviewed";
  const job = foxhand.start(SIGN);
  await until(() => job.output.stdout.includes("Waiting for the signature"));
  await refused(/being signed already/);
  amo.outages = 1;
  await until(() => amo.outages === 0);
  const looks = onlyAddon().versions[0].looks;
  await until(() => onlyAddon().versions[0].looks > looks);
  job.kill("SIGKILL");
  await job.ended;
  amo.verdict = "public";
  await signed();
  assert.equal(amo.uploads.size, 1);
});

test("the token stays at AMO's origin when a download is redirected", async (t) => {
  await signed();
  await forgetSigning();
  const mirror = await startSite({ "/a.xpi": onlyAddon().versions[0].bytes });
  t.after(mirror.close);
  amo.downloadsAt = mirror.url("/a.xpi");
  await signed();
  assert.deepEqual(
    mirror.requests.map((request) => request.headers.authorization),
    [undefined],
  );
});

for (const [fault, change, message, env] of [
  ["no keys", {}, /needs an AMO key.*api\/key.*--temporary/, { WEB_EXT_API_SECRET: undefined }],
  ["a wrong key", {}, /does not know this key.*JWT issuer/, { WEB_EXT_API_KEY: "user:9:9" }],
  ["a wrong secret", {}, /secret does not fit.*JWT secret/, { WEB_EXT_API_SECRET: "wrong" }],
  ["a slow clock", { clockAheadSeconds: 600 }, /clock is behind.*Set the date/],
  ["a fast clock", { clockAheadSeconds: -600 }, /clock is ahead.*Set the date/],
  ["an unaccepted agreement", { agreementAccepted: false }, /developer agreement.*Accept it/],
  ["failed validation", { validationErrors: ["A banned library."] }, /validation: A banned library\./],
  ["throttling", { throttleSeconds: 70_000 }, /limits how often.*in 20 hours/],
  ["an outage", { outages: 1 }, /unavailable \(status 503\)/],
  ["a cut download", { truncateDownloads: true }, /checksum/],
  ["an altered package", { alterPackage: (zip) => zip.file("extra.js", "") }, /differs from what was uploaded/],
]) {
  test(`${fault} gets its own message`, async () => {
    Object.assign(amo, change);
    await refused(message, env);
  });
}

test("a clock that is a minute off does no harm", async () => {
  amo.clockAheadSeconds = -60;
  await signed();
});

test("after a rejection, signing again submits a new version", async () => {
  amo.verdict = "disabled";
  await refused(/rejected or disabled/);
  amo.verdict = "public";
  assert.notEqual((await signed()).version, onlyAddon().versions[0].version);
});

test("a used version and a taken ID are each explained, and then avoided", async () => {
  const first = await signed();
  await forgetSigning();
  onlyAddon().versions[0].deleted = true;
  await refused(/uploaded before.*new number/);
  assert.notEqual((await signed()).version, first.version);
  await forgetSigning();
  onlyAddon().owner = "someone else";
  await refused(/ID is taken.*new ID/);
  assert.notEqual((await signed()).id, first.id);
});

test("a file that is not Foxhand's package is not opened", async () => {
  await writeFile(
    join(foxhand.cwd, "other.xpi"),
    await new JSZip().file("manifest.json", "{}").generateAsync({ type: "nodebuffer" }),
  );
  assert.match(await foxhand.fails(["extension", "install", "other.xpi"]), /not a package of the Foxhand extension/);
  assert.ok(!(await readdir(foxhand.home)).some((name) => name.endsWith(".xpi")));
});

test("with no display, installing says which file to open", async () => {
  const { stderr } = await foxhand.run(["extension", "install"]);
  const [, file] = /no display.* open (\S+) in Firefox/.exec(stderr);
  assert.deepEqual(await readFile(file), onlyAddon().versions[0].bytes);
});
