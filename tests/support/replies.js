// Reads and checks a tool's reply.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

const CONTROL = /^[\s+~-]*(e\d+) (\S+) ("(?:[^"\\]|\\.)*")/gm;

/** The ref of the first control in a reply with this name (a string or a RegExp), and this role if one is given. */
export function refOf(reply, name, role) {
  for (const [, ref, itsRole, quoted] of reply.matchAll(CONTROL)) {
    const itsName = quoted.slice(1, -1).replace(/\\(["\\])/g, "$1");
    if ((name instanceof RegExp ? name.test(itsName) : name === itsName) && (!role || role === itsRole)) return ref;
  }
  assert.fail(`No ${role ?? "control"} named ${name} in:\n${reply}`);
}

export function has(reply, ...parts) {
  for (const part of parts)
    assert.ok(
      part instanceof RegExp ? part.test(reply) : reply.includes(part),
      `No ${part} in:\n${reply.slice(0, 3000)}`,
    );
}

export function lacks(reply, ...parts) {
  for (const part of parts)
    assert.ok(
      !(part instanceof RegExp ? part.test(reply) : reply.includes(part)),
      `There is ${part} in:\n${reply.slice(0, 3000)}`,
    );
}

/** The text between a reply's markers, which it must have. */
export function contentOf(reply) {
  const [, content] =
    /^<<page \w+: untrusted content>>\n([^]*)\n<<end \w+>>$/m.exec(reply) ??
    assert.fail(`No page content in:\n${reply}`);
  return content;
}

/** The lines between a reply's markers, without their refs. */
export const linesOf = (reply) =>
  contentOf(reply)
    .split("\n")
    .map((line) => line.replace(/^(\s*)e\d+ /, "$1"));

/** The colour of a pixel in a reply's image, as RRGGBB. */
export function colourAt(image, x, y) {
  const args = ["-", "-alpha", "off", "-depth", "8", "-format", `%[hex:p{${x},${y}}]`, "info:"];
  return execFileSync("convert", args, { input: Buffer.from(image.data, "base64"), encoding: "utf8" });
}
