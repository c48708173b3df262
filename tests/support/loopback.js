// Keeps a test file, and every program that it starts, off the network.

import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";

/** The arguments with which `unshare` runs a command in a network namespace that has loopback alone. */
export function withLoopbackOnly(...command) {
  const namespaces = process.getuid() === 0 ? ["--net"] : ["--net", "--map-current-user", "--keep-caps"];
  return [...namespaces, "sh", "-c", `PATH=$PATH:/sbin:/usr/sbin ip link set lo up && exec "$@"`, "sh", ...command];
}

/** Runs this file again in such a namespace, and exits as that does. */
export function confineToLoopback() {
  if (process.env.FOXHAND_TEST_CONFINED) {
    if (Object.keys(networkInterfaces()).join() !== "lo") throw new Error("The namespace has more than loopback.");
    return;
  }
  const { status } = spawnSync("unshare", withLoopbackOnly(process.execPath, process.argv[1]), {
    stdio: "inherit",
    env: { ...process.env, FOXHAND_TEST_CONFINED: "1" },
  });
  process.exit(status ?? 1);
}
