// Both ends prove a shared secret before anything else passes. The bridge's side is browser/src/link/handshake.rs.

/** @import { Socket } from "./socket.js" */

/** @typedef {{ id: string, secret: string }} Key In hex. */
/** @typedef {"welcome" | "unknownKey" | "busy" | "oldExtension" | "oldBridge" | "failed"} Greeting */

const PROTOCOL_VERSION = 2;

const randomHex = () => crypto.getRandomValues(new Uint8Array(32)).toHex();

/** @param {ArrayBuffer} bytes */
const toHex = (bytes) => new Uint8Array(bytes).toHex();

/**
 * HMAC-SHA-256 of the parts, joined by "|".
 * @param {string} secret
 * @param {(string | number)[]} parts
 */
async function sign(secret, ...parts) {
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", Uint8Array.fromHex(secret), algorithm, false, ["sign"]);
  return toHex(await crypto.subtle.sign("HMAC", key, new TextEncoder().encode(parts.join("|"))));
}

/** @param {Protocol.Handshake | undefined} message @returns {Greeting} */
function refusal(message) {
  if (message?.type === "wrongVersion") return message.version > PROTOCOL_VERSION ? "oldExtension" : "oldBridge";
  return message?.type === "unknownKey" || message?.type === "busy" ? message.type : "failed";
}

/**
 * The bridge proves itself first. Each proof covers the port, so it is worth nothing to a relay.
 * @param {Socket} socket
 * @param {number} port
 * @param {Key} key
 * @param {boolean} isDedicated
 * @returns {Promise<Greeting>}
 */
export async function greet(socket, port, key, isDedicated) {
  const nonce = randomHex();
  socket.send({ type: "hello", version: PROTOCOL_VERSION, keyId: key.id, nonce });
  const challenge = await socket.next();
  if (challenge?.type !== "challenge") return refusal(challenge);
  // The nonce is used once, so the time that this comparison takes reveals nothing of use.
  if (challenge.proof !== (await sign(key.secret, "bridge", port, nonce, challenge.nonce))) return "failed";
  socket.send({
    type: "proof",
    proof: await sign(key.secret, "extension", port, nonce, challenge.nonce),
    extensionVersion: browser.runtime.getManifest().version,
    // In Mozilla's terms it is technical data, which the extension does not declare.
    firefoxVersion: isDedicated ? (await browser.runtime.getBrowserInfo()).version : "",
  });
  const verdict = await socket.next();
  return verdict?.type === "welcome" ? "welcome" : refusal(verdict);
}

/**
 * An X25519 exchange in which this side commits to its key first, so that a relay gets one guess at the short code.
 * @param {Socket} socket
 * @param {number} port
 * @returns {Promise<{ key: Key, code: string } | Greeting>}
 */
export async function agreeOnKey(socket, port) {
  const pair = /** @type {CryptoKeyPair} */ (await crypto.subtle.generateKey("X25519", false, ["deriveBits"]));
  const ours = await crypto.subtle.exportKey("raw", pair.publicKey);
  const commitment = toHex(await crypto.subtle.digest("SHA-256", ours));
  socket.send({ type: "pairCommit", version: PROTOCOL_VERSION, commitment });
  const offer = await socket.next();
  if (offer?.type !== "pairKey") return refusal(offer);
  socket.send({ type: "pairKey", publicKey: toHex(ours) });
  const theirs = await crypto.subtle.importKey("raw", Uint8Array.fromHex(offer.publicKey), "X25519", false, []);
  const shared = toHex(await crypto.subtle.deriveBits({ name: "X25519", public: theirs }, pair.privateKey, 256));
  const secret = await sign(shared, "pairing", port, toHex(ours), offer.publicKey);
  const digits = parseInt((await sign(secret, "code")).slice(0, 8), 16) % 1_000_000;
  const code = String(digits).padStart(6, "0").replace(/^.../, "$& ");
  return { key: { id: (await sign(secret, "id")).slice(0, 16), secret }, code };
}
