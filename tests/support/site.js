// Web servers on loopback.

import { isUtf8 } from "node:buffer";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";

const PAGES = fileURLToPath(new URL("../pages", import.meta.url));
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".pdf": "application/pdf",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".xml": "application/xml",
};

/** A route that never answers. */
export const hang = () => {};

/** A route that answers late. */
export const slow = (ms, route) => (request, response) =>
  void setTimeout(() => answer(route, request, response), ms).unref();

export const redirect =
  (location, status = 302) =>
  (_, response) =>
    void response.writeHead(status, { location }).end();

/**
 * Serves `routes`, then the files in `root`. A route maps a path to a body (typed by the path's extension, or else
 * HTML) or to `(request, response) => {}`, where `request.body` is the text that was sent.
 */
export async function startSite(routes = {}, { root = PAGES } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    request.path = decodeURIComponent(new URL(request.url, "http://site").pathname);
    request.body = Buffer.concat(await request.toArray().catch(() => [])).toString();
    const { method, url, path, headers, body } = request;
    requests.push({ method, url, path, headers, body });
    const file = join(root, normalize(path), path.endsWith("/") ? "index.html" : "");
    answer(routes[path] ?? (await readFile(file).catch(() => null)), request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  let pages = 0;

  /** Any `host` reaches this server from a test's Firefox, such as "shop.test" for another site. */
  const url = (path = "/", host = "127.0.0.1") => `http://${host}:${port}${path}`;

  return {
    port,
    requests,
    /** How many requests have come for a path, whatever their query. */
    hits: (path) => requests.filter((request) => request.path === path).length,
    /** The requests that have come for a host name. */
    requestsTo: (host) => requests.filter(({ headers }) => headers.host.startsWith(host)),
    routes,
    url,
    /** Serves some HTML at a new path, and returns its URL. */
    page(html, host) {
      const path = `/page-${++pages}.html`;
      routes[path] = /^\s*<!doctype/i.test(html) ? html : `<!doctype html>${html}`;
      return url(path, host);
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function answer(route, request, response) {
  if (typeof route === "function") return route(request, response);
  if (route === null) return response.writeHead(404, { "content-type": TYPES[".html"] }).end("<h1>Not found</h1>");
  const type = TYPES[extname(request.path)] ?? TYPES[".html"];
  const isLegacy = Buffer.isBuffer(route) && !isUtf8(route);
  response.writeHead(200, { "content-type": isLegacy ? type.split(";")[0] : type }).end(route);
}

/** A port on which nothing listens. It lies below the range that systems hand out, so it stays that way. */
export async function freePort() {
  for (;;) {
    const port = 20_000 + Math.floor(Math.random() * 12_000);
    const server = createServer();
    if (await once(server.listen(port, "127.0.0.1"), "listening").catch(() => null)) {
      await once(server.close(), "close");
      return port;
    }
  }
}
