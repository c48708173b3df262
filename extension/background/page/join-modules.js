// Makes one classic script of the content modules, since Firefox runs no modules as content scripts.

/** The only form of import that can be dropped: plain names, none of them renamed. */
const IMPORT = /^import \{(?:\s*\w+\s*[,}])+\s*\}? from "(\.[^"]+)";$/gm;

/**
 * The module and all that it imports, each after its imports, without the words that make them modules.
 * @param {string} entry An absolute URL.
 * @param {(url: string) => Promise<string>} read
 */
export async function joinModules(entry, read) {
  /** @type {Map<string, {source: string, imports: string[]}>} */
  const modules = new Map();
  for (let wanted = [entry]; wanted.length > 0;) {
    const sources = await Promise.all(wanted.map(read));
    wanted.forEach((url, index) => {
      const imports = [...sources[index].matchAll(IMPORT)].map(([, path]) => new URL(path, url).href);
      modules.set(url, { source: sources[index], imports });
    });
    const named = new Set([...modules.values()].flatMap(({ imports }) => imports));
    wanted = [...named].filter((url) => !modules.has(url));
  }

  /** @type {(url: string) => string} */
  const withImports = (url) => {
    const module = modules.get(url);
    if (!module) return "";
    modules.delete(url);
    return module.imports.map(withImports).join("") + module.source.replace(IMPORT, "").replace(/^export /gm, "");
  };
  return withImports(entry);
}
