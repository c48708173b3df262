// Which files of a Rust crate use which, read from their `use` declarations and `crate::` paths.

/**
 * @param {Map<string, string>} sources The text of each file, by its path from `src`.
 * @returns {Map<string, string[]>}
 */
export function rustImports(sources) {
  const moduleOf = (/** @type {string} */ file) =>
    file
      .replace(/(^lib|\/mod)?\.rs$/, "")
      .split("/")
      .filter(Boolean);
  const files = new Map([...sources.keys()].map((file) => [moduleOf(file).join("::"), file]));
  const paths = new Map([...sources].map(([file, source]) => [file, pathsIn(source, moduleOf(file), files)]));

  /**
   * The file that declares what a path names. A name that a file only passes on is followed.
   * @param {string[]} path
   * @returns {string | undefined}
   */
  const declaring = (path) => {
    const length = path.findLastIndex((_, at) => files.has(path.slice(0, at + 1).join("::"))) + 1;
    const file = files.get(path.slice(0, length).join("::")) ?? "";
    const passedOn = paths.get(file)?.find((used) => used.isPublic && used.path.at(-1) === path[length]);
    return passedOn ? declaring(passedOn.path) : file;
  };
  const usedBy = (/** @type {string} */ file) =>
    (paths.get(file) ?? []).flatMap(({ path }) => declaring(path) ?? []).filter((used) => used !== file);
  return new Map([...sources.keys()].map((file) => [file, usedBy(file)]));
}

/**
 * The paths within the crate that a file names, from the crate's root. Its tests are left out.
 * @param {string} source
 * @param {string[]} module
 * @param {Map<string, string>} files
 */
function pathsIn(source, module, files) {
  const code = source.replace(/#\[cfg\(test\)\]\s*mod \w+ \{[^]*/, "").replace(/\/\/.*/g, "");
  const named = code.matchAll(/(pub(?:\(\w+\))? )?\buse ([^;]+);|\b((?:crate|super)(?:::\w+)+)/g);
  return [...named].flatMap(([, isPublic, tree, inline]) =>
    expand((tree ?? inline).replace(/ as \w+|\s/g, "")).flatMap((written) => {
      const parts = written.split("::").filter((part) => part !== "self");
      const up = parts.lastIndexOf("super") + 1;
      const isOwn = up > 0 || files.has([...module, parts[0]].join("::"));
      if (parts[0] !== "crate" && !isOwn) return [];
      const path = parts[0] === "crate" ? parts.slice(1) : [...module.slice(0, module.length - up), ...parts.slice(up)];
      return { path, isPublic: Boolean(isPublic) };
    }),
  );
}

/**
 * `a::{b, c::{d, e}}` as `a::b`, `a::c::d` and `a::c::e`.
 * @param {string} tree
 */
function expand(tree) {
  const innermost = /([\w:]*)\{([^{}]*)\}/;
  while (innermost.test(tree)) {
    tree = tree.replace(innermost, (_, start, /** @type {string} */ members) =>
      members
        .split(",")
        .filter(Boolean)
        .map((member) => start + member)
        .join(),
    );
  }
  return tree.split(",");
}
