// Puts real libraries from node_modules on a test's site.

import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";

import { build } from "esbuild";

import { ROOT } from "./index.js";

/** Serves a script of tests/pages with all that it imports, as /NAME.js and /NAME.css. */
export async function serveBundle(site, script) {
  const entryPoints = [join(ROOT, "tests/pages", script)];
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    minify: true,
    jsx: "automatic",
    outdir: "/",
    write: false,
  });
  for (const { path, text } of outputFiles) site.routes[path] = text;
}

/** Serves the scripts and style sheets in a folder of node_modules, under the same path. */
export function servePackage(site, folder) {
  const root = join(ROOT, "node_modules", folder);
  for (const file of readdirSync(root, { recursive: true })) {
    const type = { ".js": "text/javascript", ".css": "text/css" }[extname(file)];
    if (!type) continue;
    site.routes[`/${folder}/${file}`] = (_, response) =>
      response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(readFileSync(join(root, file)));
  }
}
