// Fails if a content script imports from a layer above its own, or if files import each other in a circle.
// Between crates, the compiler sees to both.

import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Script } from "node:vm";
import globals from "globals";
import { joinModules } from "../extension/background/page/join-modules.js";
import { rustImports } from "./rust-imports.js";

/** The folders of extension/content, lowest first. */
const LAYERS = ["base", "see", "find", "input", "requests"];
/** The console's recorder is injected by itself, as classic scripts. */
const APART = "inspector/";
const CRATES = ["bridge", "runner", "pilot", "render", "policy", "routine"];

/** @typedef {Map<string, string[]>} Graph The files that each file uses. */

/**
 * Circles of files, each written from a file back to itself. There is at least one if the graph has any.
 * @param {Graph} graph
 */
function findCircles(graph) {
  /** @type {string[]} */
  const circles = [];
  const finished = new Set();
  /** @type {(file: string, path: string[]) => void} */
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" -> "));
    else if (!finished.has(file)) {
      for (const used of new Set(graph.get(file))) visit(used, [...path, file]);
      finished.add(file);
    }
  };
  for (const file of graph.keys()) visit(file, []);
  return circles.map((circle) => `A circle: ${circle}`);
}

/**
 * The text of each file under a folder, by its path from there.
 * @param {string} folder
 * @param {string} extension
 */
function readSources(folder, extension) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(extension));
  return new Map(files.sort().map((file) => [file.replaceAll("\\", "/"), readFileSync(join(folder, file), "utf8")]));
}

/**
 * What is wrong with the content scripts in a folder. Imports of types count like any other.
 * @param {string} folder
 */
export async function checkContentScripts(folder) {
  /** @type {Graph} */
  const graph = new Map();
  for (const [file, source] of readSources(folder, ".js")) {
    if (file.startsWith(APART)) continue;
    const paths = [...source.matchAll(/(?:\bfrom |\bimport[ (])"(\.[^"]+)"/g)];
    graph.set(
      file,
      paths.map(([, path]) => posix.join(posix.dirname(file), path)),
    );
  }
  const layerOf = (/** @type {string} */ file) => LAYERS.indexOf(file.split("/")[0]);
  const problems = findCircles(graph);
  for (const [file, imports] of graph) {
    if (layerOf(file) < 0) problems.push(`${file} is in no layer`);
    for (const used of imports) {
      if (layerOf(used) < 0 || layerOf(used) > layerOf(file)) problems.push(`${file} may not import ${used}`);
    }
  }
  return [...problems, ...(await checkJoined(folder))];
}

/**
 * The joined modules share one scope, where no name may be declared twice or hide one of the browser's.
 * @param {string} folder
 */
async function checkJoined(folder) {
  const entry = pathToFileURL(join(folder, "requests/index.js")).href;
  const joined = await joinModules(entry, (url) => readFile(new URL(url), "utf8"));
  try {
    new Script(`"use strict"; { let ${Object.keys({ ...globals.browser, ...globals.webextensions })};\n${joined} }`);
    return [];
  } catch (error) {
    return [`The modules cannot be joined into one script: ${error}`];
  }
}

/**
 * The circles among the files of a crate.
 * @param {string} folder Its `src`.
 */
export function checkCrate(folder) {
  return findCircles(rustImports(readSources(folder, ".rs")));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const problems = await checkContentScripts(join(root, "extension/content"));
  for (const name of CRATES) {
    problems.push(...checkCrate(join(root, "src-tauri/crates", name, "src")).map((circle) => `${name}: ${circle}`));
  }
  for (const problem of problems) console.error(problem);
  process.exitCode = problems.length > 0 ? 1 : 0;
}
