// Whatever is not a paired extension gets nothing from the bridge's port, and whatever is no client nothing from its socket.

import assert from "node:assert/strict";
import { createHash, createHmac, createPublicKey, diffieHellman, generateKeyPairSync, randomBytes } from "node:crypto";
import { on, once } from "node:events";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { WebSocket } from "ws";

import { attach, openControlSocket } from "../support/control.js";
import { startFoxhand, startSite, until } from "../support/index.js";

let foxhand, app;
before(async () => {
  foxhand = await startFoxhand();
  await foxhand.succeeds(["bridge", "start"]);
  app = await attach(foxhand);
});
after(async () => {
  app.close();
  await foxhand.close();
});

const sign = (secret, ...parts) =>
  createHmac("sha256", Buffer.from(secret, "hex")).update(parts.join("|")).digest("hex");
const nonce = () => randomBytes(32).toString("hex");
const isConnected = async () => (await app.status()).browsers.some(({ profile }) => profile === "everyday");

/** `next` gives null once the bridge has hung up. */
async function dial(headers = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${foxhand.port}/`, {
    headers: { origin: "moz-extension://x", ...headers },
  });
  const messages = on(socket, "message", { close: ["close"] });
  await once(socket, "open");
  return {
    socket,
    send: (message) => socket.send(JSON.stringify(message)),
    next: () =>
      messages.next().then(
        ({ done, value }) => (done ? null : JSON.parse(value[0])),
        () => null,
      ),
  };
}

/** Goes through the key exchange, up to where the user compares the codes. */
async function offerPairing({ reveal } = {}) {
  const { publicKey, privateKey } = generateKeyPairSync("x25519");
  const ours = Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url");
  const link = await dial();
  link.send({ type: "pairCommit", version: 2, commitment: createHash("sha256").update(ours).digest("hex") });
  const theirs = (await link.next()).publicKey;
  link.send({ type: "pairKey", publicKey: reveal ?? ours.toString("hex") });
  const jwk = { kty: "OKP", crv: "X25519", x: Buffer.from(theirs, "hex").toString("base64url") };
  const shared = diffieHellman({ privateKey, publicKey: createPublicKey({ key: jwk, format: "jwk" }) }).toString("hex");
  const secret = sign(shared, "pairing", foxhand.port, ours.toString("hex"), theirs);
  return { link, key: { id: sign(secret, "id").slice(0, 16), secret } };
}

async function pair() {
  const { link, key } = await offerPairing();
  link.send({ type: "pairConfirmed" });
  await app.answer("pair", "once");
  assert.deepEqual(await link.next(), { type: "pairConfirmed" });
  return key;
}

/** Returns the link, what the bridge said last, and all that was sent. */
async function greet(key, port = foxhand.port) {
  const link = await dial();
  const hello = { type: "hello", version: 2, keyId: key.id, nonce: nonce() };
  link.send(hello);
  const challenge = await link.next();
  if (challenge.type !== "challenge") return { link, verdict: challenge };
  const proof = {
    type: "proof",
    proof: sign(key.secret, "extension", port, hello.nonce, challenge.nonce),
    extensionVersion: "0.1.0",
    firefoxVersion: "1",
  };
  link.send(proof);
  return { link, verdict: await link.next(), sent: [hello, proof] };
}

async function hangUp(link) {
  link.socket.close();
  await until(async () => !(await isConnected()));
}

test("a web origin or a foreign host name is refused", async () => {
  for (const headers of [
    { origin: "http://127.0.0.1" },
    { origin: "null" },
    { host: `rebound.test:${foxhand.port}` },
  ]) {
    await assert.rejects(dial(headers), /403/);
  }
});

test("a real page cannot open the socket, or fetch from the port", async (t) => {
  const site = await startSite();
  t.after(() => site.close());
  const client = await foxhand.connect();
  await client.open(
    site.page(`<body><script>
      const say = (text) => document.body.append(text + " ");
      Object.assign(new WebSocket("ws://127.0.0.1:${foxhand.port}/"), { onopen: () => say("OPENED"), onerror: () => say("socket-refused") });
      fetch("http://127.0.0.1:${foxhand.port}/").then(() => say("OPENED"), () => say("fetch-refused"));
    </script>`),
  );
  await client.call("browser_wait", { text: "socket-refused" });
  assert.doesNotMatch(await client.call("browser_wait", { text: "fetch-refused" }), /OPENED/);
  await client.call("browser_close");
});

test("an unpaired extension learns only that it is unknown", async () => {
  const { link, verdict } = await greet({ id: "0123456789abcdef", secret: nonce() });
  assert.deepEqual(verdict, { type: "unknownKey" });
  assert.equal(await link.next(), null);
});

test("an extension cannot confirm its own pairing", async () => {
  const { link, key } = await offerPairing();
  link.send({ type: "pairConfirmed" });
  await app.prompt("pair");
  assert.deepEqual((await greet(key)).verdict, { type: "unknownKey" });
  await app.answer("pair", "deny");
  assert.deepEqual(await link.next(), { type: "pairRefused" });
  assert.deepEqual((await app.status()).pairings, []);
});

test("a key other than the one committed to raises no prompt", async () => {
  const { link } = await offerPairing({ reveal: nonce() });
  assert.equal(await link.next(), null);
  assert.deepEqual((await app.status()).prompts, []);
});

test("a replayed handshake, a relayed one and a wrong secret get no welcome", async () => {
  const key = await pair();
  const real = await greet(key);
  assert.deepEqual(real.verdict, { type: "welcome" });
  await hangUp(real.link);

  const replay = await dial();
  replay.send(real.sent[0]);
  assert.equal((await replay.next()).type, "challenge");
  replay.send(real.sent[1]);
  assert.equal(await replay.next(), null);
  assert.equal((await greet(key, foxhand.port + 1)).verdict, null);
  assert.equal((await greet({ ...key, secret: nonce() })).verdict, null);
  assert.equal(await isConnected(), false);
});

test("another protocol version says which side to update", async () => {
  for (const [version, advice] of [
    [0, /extension .* is too old/],
    [99, /This Foxhand is too old/],
  ]) {
    const link = await dial();
    link.send({ type: "hello", version, keyId: "", nonce: "" });
    assert.deepEqual(await link.next(), { type: "wrongVersion", version: 2 });
    await until(async () => (await app.status()).problems.some(({ message }) => advice.test(message)));
  }
});

test("oversized and malformed frames end the WebSocket, before and after the handshake", async () => {
  for (const frame of ["x".repeat(5000), "{", "[]", Buffer.from([0xff, 0xfe])]) {
    const link = await dial();
    link.socket.send(frame);
    assert.equal(await link.next(), null);
  }
  const key = await pair();
  const headerOfAGigabyte = Buffer.from("81ff000000004000000000000000", "hex");
  for (const misbehave of [
    (socket) => socket.send('{"type":"done"}'),
    (socket) => socket._socket.write(headerOfAGigabyte),
  ]) {
    const { link, verdict } = await greet(key);
    assert.deepEqual(verdict, { type: "welcome" });
    misbehave(link.socket);
    assert.equal(await link.next(), null);
    await hangUp(link);
  }
});

test("oversized and malformed frames end a control connection, and no other", async () => {
  const hello = `${JSON.stringify({ type: "hello", version: 1, role: "mcp", name: "x" })}\n`;
  for (const bytes of ["nonsense\n", `${hello}{"type":"request"}\n`, `${hello}\xff\n`, hello + "x".repeat(9 << 20)]) {
    const socket = await openControlSocket(foxhand);
    const closed = new Promise((resolve) => socket.resume().on("close", resolve));
    socket.write(bytes, "latin1");
    await closed;
  }
  assert.equal((await app.status()).bridge, "running");
  assert.equal((await stat(join(foxhand.home, "state"))).mode & 0o077, 0);
});
