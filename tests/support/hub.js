// A mirror of the real language model on loopback, for HF_ENDPOINT.

import { createReadStream, statSync } from "node:fs";
import { join } from "node:path";

import { modelsFolder } from "./foxhand.js";
import { startSite } from "./site.js";

/** "/OWNER/MODEL/resolve/REVISION/FILE" as "MODEL/FILE". */
const fileOf = (path) => path.replace(/^\/[^/]+\/([^/]+)\/resolve\/\w{40}\//, "$1/");

/** With `bytes`, the answer ends after so many. */
function send(request, response, { bytes = Infinity } = {}) {
  const file = join(modelsFolder(), fileOf(request.path));
  const start = Number(/\d+/.exec(request.headers.range ?? "0")[0]);
  const { size } = statSync(file);
  response.writeHead(start > 0 ? 206 : 200, start > 0 ? { "content-range": `bytes ${start}-${size - 1}/${size}` } : {});
  createReadStream(file, { start, end: start + bytes - 1 }).pipe(response);
}

export async function startHub() {
  const answers = {};
  const site = await startSite(new Proxy({}, { get: (_, path) => answers[fileOf(path)] ?? send }));
  return {
    env: { HF_ENDPOINT: site.url("") },
    requests: site.requests,
    requestsFor: (file) => site.requests.filter(({ path }) => fileOf(path) === file),
    /** Gives a file a route of its own, or with `undefined` its content again. */
    answer: (file, route) => void (answers[file] = route),
    send,
    close: site.close,
  };
}
