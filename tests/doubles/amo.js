// Stands in for addons.mozilla.org: its token rules, its unlisted flow and its refusals. It cannot make a real signature.

import { createHash, createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

import JSZip from "jszip";

const LEEWAY_SECONDS = 5;
const ID = /^(\{[0-9a-f-]{36}\}|[\w.-]*@[\w.-]+)$/i;
const VERSION = /^(0|[1-9]\d{0,8})(\.(0|[1-9]\d{0,8})){0,3}$/;

class Refusal {
  constructor(status, body) {
    Object.assign(this, { status, body });
  }
}
const notFound = () => new Refusal(404, { detail: "Not found." });

export async function startAmo() {
  const amo = {
    /** Secrets by key. */
    accounts: new Map([["user:1001:7", "5ec2e7".repeat(10)]]),
    /** By ID: `{ owner, versions: [{ id, version, bytes, deleted }] }`. */
    addons: new Map(),
    uploads: new Map(),
    requests: [],
    /** How far AMO's clock is ahead of this machine's. */
    clockAheadSeconds: 0,
    agreementAccepted: true,
    /** Errors that validation finds besides the real ones. */
    validationErrors: [],
    /** What becomes of a version: "public", "disabled", or "unreviewed" to keep it waiting. */
    verdict: "public",
    /** Refuses writes for this long. */
    throttleSeconds: 0,
    /** How many of the next requests get an error page. */
    outages: 0,
    /** Where a download is redirected. */
    downloadsAt: null,
    /** Given the zip before it is served. */
    alterPackage: () => {},
    truncateDownloads: false,
  };

  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray().catch(() => []));
    const path = decodeURIComponent(new URL(request.url, origin).pathname);
    amo.requests.push({ method: request.method, path, headers: request.headers });
    const json = (status, value) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
    if (amo.outages > 0 && amo.outages--) return response.writeHead(503).end("<h1>Service Unavailable</h1>");
    try {
      if (path.startsWith("/downloads/")) return download(path, request, response);
      json(...(await route(request, path.replace("/api/v5/", ""), body, authenticate(request))));
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      json(refusal.status, refusal.body);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;

  /** Returns the account's number. */
  function authenticate(request) {
    const refuse = (detail) => new Refusal(401, { detail });
    const [, signed, payload, signature] =
      /^JWT ([\w-]+\.([\w-]+))\.([\w-]+)$/.exec(request.headers.authorization ?? "") ?? [];
    if (!signed) throw refuse("Authentication credentials were not provided.");
    const { iss, iat, exp } = JSON.parse(Buffer.from(payload, "base64url"));
    const now = Date.now() / 1000 + amo.clockAheadSeconds;
    if (!amo.accounts.has(iss)) throw refuse("Unknown JWT iss (issuer).");
    if (createHmac("sha256", amo.accounts.get(iss)).update(signed).digest("base64url") !== signature)
      throw refuse("Error decoding signature.");
    if (!(exp > now - LEEWAY_SECONDS)) throw refuse("Signature has expired.");
    if (!(iat < now + LEEWAY_SECONDS)) throw refuse("JWT iat (issued at time) is invalid.");
    if (exp - iat > 300) throw refuse("JWT exp (expiration) is too long.");
    if (!amo.agreementAccepted) throw refuse("User has not read developer agreement.");
    return iss.split(":")[1];
  }

  async function route({ method, headers }, path, body, owner) {
    if (method !== "GET" && amo.throttleSeconds) {
      throw new Refusal(429, {
        detail: `Request was throttled. Expected available in ${amo.throttleSeconds} seconds.`,
      });
    }
    const match = (pattern) => pattern.exec(`${method} ${path}`)?.slice(1);
    let parts;
    if (match(/^GET accounts\/profile\/$/)) return [200, { id: Number(owner) }];
    if (match(/^POST addons\/upload\/$/))
      return [201, await receive(await new Response(body, { headers }).formData(), owner)];
    if ((parts = match(/^GET addons\/upload\/([^/]+)\/$/))) return [200, describeUpload(parts[0], owner)];
    if ((parts = match(/^PUT addons\/addon\/([^/]+)\/$/)))
      return submit(parts[0], JSON.parse(body).version?.upload, owner);
    if ((parts = match(/^GET addons\/addon\/([^/]+)\/versions\/([^/]+)\/$/)))
      return [200, describeVersion(...parts, owner)];
    throw notFound();
  }

  async function receive(form, owner) {
    const file = form.get("upload");
    if (form.get("channel") !== "unlisted") throw new Refusal(400, { channel: ["This field is required."] });
    if (!/\.(xpi|zip|crx)$/.test(file?.name)) throw new Refusal(400, { upload: ["Unsupported file type."] });
    const bytes = Buffer.from(await file.arrayBuffer());
    const zip = await JSZip.loadAsync(bytes);
    const manifest = JSON.parse(await zip.file("manifest.json").async("string"));
    const { id, data_collection_permissions: data } = manifest.browser_specific_settings?.gecko ?? {};
    const texts = await Promise.all(zip.file(/./).map((entry) => entry.async("string")));
    const errors = [
      !VERSION.test(manifest.version) && "The version string should be simplified.",
      !(ID.test(id) && id.length <= 80) && "The add-on ID is invalid.",
      !data?.required && 'The "data_collection_permissions" property is missing.',
      [...amo.accounts.values()].some((secret) => texts.some((text) => text.includes(secret))) &&
        "Your API key was found.",
      ...amo.validationErrors,
    ].filter(Boolean);
    const uuid = randomUUID().replaceAll("-", "");
    amo.uploads.set(uuid, { owner, bytes, id, version: manifest.version, errors, looks: 0, submitted: false });
    return describeUpload(uuid, owner);
  }

  function describeUpload(uuid, owner) {
    const upload = amo.uploads.get(uuid);
    if (upload?.owner !== owner) throw notFound();
    const processed = ++upload.looks > 2;
    const messages = upload.errors.map((message) => ({ type: "error", message, id: ["validation"] }));
    const { submitted, version } = upload;
    const url = `${origin}/api/v5/addons/upload/${uuid}/`;
    return {
      uuid,
      channel: "unlisted",
      processed,
      valid: processed && !messages.length,
      submitted,
      url,
      validation: processed ? { messages } : null,
      version,
    };
  }

  async function submit(id, uuid, owner) {
    const upload = amo.uploads.get(uuid);
    const addon = amo.addons.get(id) ?? { owner, versions: [] };
    if (!ID.test(id)) throw notFound();
    if (addon.owner !== owner) throw new Refusal(403, { detail: "You do not have permission to perform this action." });
    if (upload?.owner !== owner || upload.looks <= 2 || upload.errors.length || upload.submitted) {
      throw new Refusal(400, { version: { upload: ["Upload is not valid."] } });
    }
    if (upload.id !== id) throw new Refusal(400, { guid: ["GUID mismatch between the URL and manifest."] });
    const { version } = upload;
    const used = addon.versions.find((other) => other.version === version);
    if (used)
      throw new Refusal(409, {
        version: [`Version ${version} ${used.deleted ? "was uploaded before and deleted" : "already exists"}.`],
      });

    const zip = await JSZip.loadAsync(upload.bytes);
    zip.file("META-INF/mozilla.rsa", "not a real signature", { createFolders: false });
    amo.alterPackage(zip);
    const status = amo.addons.has(id) ? 200 : 201;
    upload.submitted = true;
    addon.versions.push({
      id: addon.versions.length + 1,
      version,
      looks: 0,
      bytes: await zip.generateAsync({ type: "nodebuffer" }),
    });
    amo.addons.set(id, addon);
    return [status, { guid: id, version: describeVersion(id, version, owner) }];
  }

  function findVersion(id, name, owner) {
    const addon = amo.addons.get(id);
    const found = addon?.versions.find((entry) => !entry.deleted && [entry.version, String(entry.id)].includes(name));
    if (!found || addon.owner !== owner) throw notFound();
    return found;
  }

  function describeVersion(id, name, owner) {
    const entry = findVersion(id, name, owner);
    if (++entry.looks > 2 && amo.verdict !== "unreviewed") entry.status ??= amo.verdict;
    const file = {
      status: entry.status ?? "unreviewed",
      url: `${origin}/downloads/${id}/${entry.version}/signed.xpi`,
      hash: `sha256:${createHash("sha256").update(entry.bytes).digest("hex")}`,
      size: entry.bytes.length,
    };
    return {
      id: entry.id,
      version: entry.version,
      channel: "unlisted",
      edit_url: `${origin}/developers/addon/${id}/`,
      file,
    };
  }

  function download(path, request, response) {
    if (!request.headers.authorization) throw notFound();
    const [, , id, version] = path.split("/");
    const { bytes, status } = findVersion(id, version, authenticate(request));
    if (status !== "public") throw notFound();
    if (amo.downloadsAt) return response.writeHead(302, { location: amo.downloadsAt }).end();
    response
      .writeHead(200, { "content-type": "application/x-xpinstall" })
      .end(amo.truncateDownloads ? bytes.subarray(0, -1) : bytes);
  }

  const [[key, secret]] = amo.accounts;
  return Object.assign(amo, {
    env: { WEB_EXT_AMO_BASE_URL: `${origin}/api/v5/`, WEB_EXT_API_KEY: key, WEB_EXT_API_SECRET: secret },
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  });
}
