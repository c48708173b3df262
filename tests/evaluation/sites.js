// The real sites that the goals are about, from this machine's packages.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { startSite } from "../support/index.js";

const DEBIAN = "/usr/share/doc";

function debianDocs(pattern) {
  const folders = existsSync(DEBIAN) ? readdirSync(DEBIAN).filter((name) => pattern.test(name)) : [];
  return folders.map((name) => join(DEBIAN, name, "html")).find((folder) => existsSync(folder)) ?? "";
}

const SITES = {
  python: { from: "the package python3.11-doc", folder: () => process.env.PYTHON_DOCS ?? debianDocs(/^python3\.\d+$/) },
  postgres: { from: "the package postgresql-doc-15", folder: () => debianDocs(/^postgresql-doc-\d+$/) },
  rust: {
    from: "`rustup component add rust-docs`",
    folder: () =>
      join(execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim(), "share/doc/rust/html"),
  },
};

export function serveDocs(name) {
  const root = SITES[name].folder();
  if (!root || !existsSync(join(root, "index.html")))
    throw new Error(`The ${name} site is missing. It comes with ${SITES[name].from}.`);
  return startSite({}, { root });
}
