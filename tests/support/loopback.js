// Keeps a test file, and every program that it starts, off the network.

import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";

/** Runs this file again in a network namespace that has loopback alone, and exits as that does. */
export function confineToLoopback() {
  if (process.env.FOXHAND_TEST_CONFINED) {
    if (Object.keys(networkInterfaces()).join() !== "lo") throw new Error("The namespace has more than loopback.");
    return;
  }
  const namespaces = process.getuid() === 0 ? ["--net"] : ["--net", "--map-current-user", "--keep-caps"];
  const again = [
    "sh",
    "-c",
    `PATH=$PATH:/sbin:/usr/sbin ip link set lo up && exec "$@"`,
    "sh",
    process.execPath,
    process.argv[1],
  ];
  const { status } = spawnSync("unshare", [...namespaces, ...again], {
    stdio: "inherit",
    env: { ...process.env, FOXHAND_TEST_CONFINED: "1" },
  });
  process.exit(status ?? 1);
}
