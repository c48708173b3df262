// What a user stored with version 0.1.0 opens whole. That release wrote the fixture; its pairing is with no real Firefox.

import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { WebSocket } from "ws";

import { ROOT, startFoxhand } from "../support/index.js";

const FIXTURE = join(ROOT, "tests/fixtures/home-0.1.0");

let foxhand;
before(async () => {
  foxhand = await startFoxhand();
  await cp(FIXTURE, foxhand.home, { recursive: true });
  await foxhand.succeeds(["bridge", "start"]);
});
after(() => foxhand.close());

test("the settings and the site rules hold, and a change keeps every line", async () => {
  assert.deepEqual((await foxhand.status()).problems, []);
  assert.deepEqual((await foxhand.succeeds(["sites", "list"])).split("\n").slice(0, 4), [
    "block    bank.test",
    "private  clinic.test",
    "allow    example.com",
    "allow    shop.test (sensitive actions need no approval)",
  ]);
  await foxhand.succeeds(["sites", "block", "ads.test"]);
  const settingsIn = (home) => readFile(join(home, "settings.toml"), "utf8");
  assert.equal(await settingsIn(foxhand.home), `${await settingsIn(FIXTURE)}"ads.test" = "block"\n`);
});

test("the bridge still knows the pairing's secret", async () => {
  const [{ key, pairedAt }] = JSON.parse(await readFile(join(FIXTURE, "state/everyday.json"))).data.pairings;
  assert.deepEqual((await foxhand.status()).pairings, [{ id: key.id, pairedAt }]);
  const nonce = "ab".repeat(32);
  async function greet(version) {
    const socket = new WebSocket(`ws://127.0.0.1:${foxhand.port}/`, { headers: { origin: "moz-extension://x" } });
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "hello", version, keyId: key.id, nonce }));
    const [answer] = await once(socket, "message");
    socket.close();
    return JSON.parse(answer);
  }
  const challenge = await greet((await greet(0)).version);
  const signed = ["bridge", foxhand.port, nonce, challenge.nonce].join("|");
  assert.equal(challenge.proof, createHmac("sha256", Buffer.from(key.secret, "hex")).update(signed).digest("hex"));
});

test("the history keeps its calls, and a goal its steps", async () => {
  const calls = (await foxhand.succeeds(["log", "--json"])).trim().split("\n").map(JSON.parse);
  assert.deepEqual(
    calls.map(({ client, tool, summary, outcome }) => [client, tool, summary, outcome]),
    [
      ["claude-ai", "browse_goal", "open the copper kettle", "done"],
      ["claude-ai", "browser_act", "click", "error"],
      ["claude-ai", "browser_close", "", "done"],
    ],
  );
  assert.match(calls[1].reason, /^not_found: The label "Teapot"/);
  assert.deepEqual(
    calls[0].steps.map(({ action, target, ms, candidates }) => [action, target, ms, candidates[0].description]),
    [
      ["click", 'link "Kitchen"', 1188, 'link "Kitchen" /kitchen'],
      ["click", 'link "Copper kettle"', 984, 'link "Copper kettle" /kettle, in "Kitchen"'],
    ],
  );
});
