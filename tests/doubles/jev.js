// A stand-in for TypeSafe's System One API. It proves protocol handling and counts round trips;
// it answers from a table, and so says nothing about Jev's accuracy.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";

import { answerAll, seededRandom } from "./jev-answers.js";
import { ANSWER_FAULTS, RESPONSE_FAULTS } from "./jev-faults.js";
import { ALIASES, countTokens, refuseKey, refuseRequest } from "./jev-rules.js";

/**
 * Starts the double on a free loopback port.
 *
 * - `key`: the key it accepts; `null` makes it a local server that needs none.
 * - `table`: what it knows; see jev-answers.js. `teach` adds to it.
 * - `latency`: 200 ms plus 4 ms for each 1,000 tokens. `noise`: up to 0.03 on every probability.
 * - `maxOptions`, `maxTokens`: lower limits, as other hosts have.
 */
export async function startJev({ key = "test-key", table = [], latency = false, noise = false, ...limits } = {}) {
  const entries = [...table];
  const faults = [];
  const waiting = [];
  const random = seededRandom(1);
  const jev = {
    key,
    /** Every request: `method`, `path`, `headers`, `text`, `body`, `tokens`, `status`. */
    requests: [],
    /** The requests that asked questions, without key checks and warm-ups. */
    get asked() {
      return jev.requests.filter((request) => request.path === "/v1/systemone");
    },
    teach: (...more) => void entries.unshift(...more),
    /** Spoils the next requests with questions, one fault each; see jev-faults.js. `null` lets one pass. */
    fail(...names) {
      const unknown = names.find((name) => name && !(name in RESPONSE_FAULTS) && !(name in ANSWER_FAULTS));
      if (unknown) throw new Error(`no such fault: ${unknown}`);
      faults.push(...names);
    },
    /** Resolves when the next request with questions arrives. */
    nextQuestion: () => new Promise((resolve) => waiting.push(resolve)),
    /** Forgets requests, pending faults and what was taught. */
    reset() {
      jev.requests.length = faults.length = 0;
      entries.splice(0, entries.length, ...table);
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };

  async function replyTo(request) {
    const route = `${request.method} ${request.path}`;
    const refusal = refuseKey(jev.key, request.headers.authorization);
    if (refusal) return refusal;
    if (route === "GET /v1/models") {
      const describe = (name) => ({ name, description: "A test double", release_date: "2026-10-14T00:00:00+00:00" });
      return { status: 200, body: { models: Object.keys(ALIASES).map(describe) } };
    }
    if (route !== "POST /v1/systemone") return { status: 404, body: { detail: "Not Found" } };

    const fault = faults.shift();
    waiting.splice(0).forEach((resolve) => resolve(request));
    if (fault in RESPONSE_FAULTS) return RESPONSE_FAULTS[fault];
    const invalid = refuseRequest(request.body, limits);
    if (invalid) return invalid;

    const { model, state, questions } = request.body;
    request.tokens = countTokens(state, ...Object.values(questions));
    if (latency) await delay(200 + (4 * request.tokens) / 1000);
    const answers = answerAll(entries, state, questions, { random, noise: noise ? 0.03 : 0 });
    ANSWER_FAULTS[fault]?.(answers);
    const usage = { input_tokens: request.tokens, output_tokens: 20 * Object.keys(answers).length };
    return { status: 200, body: { model: ALIASES[model] ?? model, answers, usage } };
  }

  const server = createServer(async (incoming, response) => {
    const { method, url: path, headers } = incoming;
    const request = { method, path, headers, tokens: 0 };
    try {
      request.text = await text(incoming);
    } catch {
      return; // The client gave the request up half way.
    }
    request.body = parseJson(request.text);
    jev.requests.push(request);

    const { status, body, headers: extra, hang, drop } = await replyTo(request);
    if (drop) incoming.socket.destroy();
    if (hang || drop) return;
    request.status = status;
    response.writeHead(status, {
      "content-type": typeof body === "string" ? "text/html" : "application/json",
      "x-typesafe-request-id": `req_${randomBytes(16).toString("hex")}`,
      ...extra,
    });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  server.keepAliveTimeout = 120_000;
  await once(server.listen(0, "127.0.0.1"), "listening");

  jev.url = `http://127.0.0.1:${server.address().port}`;
  /** The variables that point Foxhand at this double. */
  jev.env = { TYPESAFE_BASE_URL: jev.url, ...(key && { TYPESAFE_API_KEY: key }) };
  return jev;
}

function parseJson(source) {
  try {
    return JSON.parse(source);
  } catch {
    return undefined;
  }
}
