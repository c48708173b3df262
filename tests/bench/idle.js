// The processor time that the app and the bridge use with the window closed and nothing running.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

import { findTray } from "../support/desktop-tray.js";
import { FOXHAND_TRAY, startDesktop } from "../support/desktop.js";
import { descendants, startFoxhand, until } from "../support/index.js";
import { megabytes } from "../support/processes.js";

const SECONDS = 60;
const ALLOWED_PERCENT = 0.5;
const TICKS_A_SECOND = Number(execFileSync("getconf", ["CLK_TCK"]));

function ticks(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
  return Number(fields[11]) + Number(fields[12]);
}

const foxhand = await startFoxhand();
const desktop = await startDesktop(foxhand);
try {
  const app = desktop.start(FOXHAND_TRAY, [], { stdio: "ignore" });
  await (await findTray(desktop)).shows("Ready");
  const window = () =>
    desktop.run("xdotool", "search", "--onlyvisible", "--name", "^Foxhand$").then(
      (id) => id.trim(),
      () => null,
    );
  await until(window);
  await until(
    async () =>
      !(await window()) ||
      void (await desktop.run("xdotool", "windowfocus", "--sync", await window(), "key", "ctrl+w")),
  );
  await pause(5000);

  const pids = [...new Set([app.pid, ...descendants(app.pid), (await foxhand.status()).pid])];
  const total = (of) => pids.reduce((sum, pid) => sum + of(pid), 0);
  const before = total(ticks);
  await pause(SECONDS * 1000);
  const percent = (100 * (total(ticks) - before)) / TICKS_A_SECOND / SECONDS;
  const memory = Math.round(total((pid) => megabytes(pid, "VmRSS")));
  console.log(
    `${pids.length} processes used ${percent.toFixed(2)}% of a core over ${SECONDS} s, and hold ${memory} MB. The limit is ${ALLOWED_PERCENT}%.`,
  );
  process.exitCode = percent < ALLOWED_PERCENT ? 0 : 1;
} finally {
  await foxhand.close();
  await desktop.close();
}
