// The pages that are measured: the Python 3.11 documentation, served on loopback.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** `proof` is the name of a link that the second page has and the first does not. */
export const STEPS = [
  { from: "/index.html", link: "Tutorial", to: "/tutorial/index.html", proof: "Whetting Your Appetite" },
  { from: "/faq/index.html", link: "Python on Windows FAQ", to: "/faq/windows.html", proof: "How do I run a Python" },
  {
    from: "/library/index.html",
    link: "Built-in Functions",
    to: "/library/functions.html",
    proof: "asynchronous iterator",
  },
];

/** Three links in a row. */
export const RACE = {
  from: "/index.html",
  legs: [
    { link: "Library Reference", proof: "The Python Standard Library" },
    { link: "Built-in Functions", proof: "asynchronous iterator" },
    { link: "asynchronous iterator", proof: "Glossary" },
  ],
  to: "/glossary.html",
};

export const FIRST_PAGE = "/about.html";
export const LARGE_PAGE = "/library/stdtypes.html";
export const DEBIAN_DOCS = "/usr/share/doc/python3.11/html";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** Scripts and style sheets may be cached, as on a real site. Pages may not, so that each visit is seen here. */
export async function serveCourse(root) {
  if (!existsSync(join(root, LARGE_PAGE))) {
    throw new Error(
      `The Python documentation is not in ${root}. Install python3.11-doc, or give its folder with --docs.`,
    );
  }
  let lastPage;
  const server = createServer(async ({ url, headers }, response) => {
    const { pathname } = new URL(url, "http://course");
    // Firefox also prefetches pages, with another destination.
    if (headers["sec-fetch-dest"] === "document") lastPage = pathname;
    const body = await readFile(join(root, pathname)).catch(() => null);
    response.statusCode = body ? 200 : 404;
    response.setHeader("content-type", TYPES[extname(pathname)] ?? "application/octet-stream");
    response.setHeader("cache-control", pathname.endsWith(".html") ? "no-store" : "max-age=3600");
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: (path) => `http://127.0.0.1:${server.address().port}${path}`,
    arrivedAt: (path) => lastPage === path,
    close: () => server.close().closeAllConnections(),
  };
}
