// A program on another machine, which a network namespace stands for, with a tunnel as `ssh -L -R` makes one.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { withLoopbackOnly } from "./loopback.js";

const SELF = fileURLToPath(import.meta.url);

async function relay(from, to) {
  const server = createServer((near) => {
    const far = connect(to).on("error", () => near.destroy());
    near.on("error", () => far.destroy());
    near.pipe(far).pipe(near);
  });
  await once(server.listen(from), "listening");
  return server;
}

/** This machine's ends of the tunnel. Socket files in `folder` join them to the other's. */
function openEnds(folder, offered, sought) {
  const ends = (port) => [{ path: join(folder, `${port}.sock`) }, { host: "127.0.0.1", port }];
  return Promise.all([
    ...offered.map((port) => relay(...ends(port))),
    ...sought.map((port) => relay(...ends(port).reverse())),
  ]);
}

/** Its ports in `forward` can be reached from here, and it reaches ours in `back`. */
export async function startOnOtherMachine(command, { folder, forward, back, env }) {
  const ends = await openEnds(folder, back, forward);
  const job = JSON.stringify({ command, folder, forward, back });
  const child = spawn("unshare", withLoopbackOnly(process.execPath, SELF, job), { env, stdio: "ignore" });
  const ended = once(child, "exit");
  return {
    isRunning: () => child.exitCode === null,
    async close() {
      child.kill();
      await ended;
      for (const end of ends) end.close();
    },
  };
}

if (process.argv[1] === SELF) {
  const { command, folder, forward, back } = JSON.parse(process.argv[2]);
  await openEnds(folder, forward, back);
  const program = spawn(command[0], command.slice(1)).on("exit", () => process.exit());
  for (const stream of [program.stdout, program.stderr]) stream.resume();
  process.on("SIGTERM", () => program.kill());
}
