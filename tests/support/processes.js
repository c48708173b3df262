import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

function table() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" }).trim().split("\n");
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith("Z"))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

/** A zombie does not count: in a container, nothing may ever collect it. */
export const isRunning = (pid) => table().some((row) => row.pid === pid);

/** The ids of a process's children, their children and so on. */
export function descendants(pid, rows = table()) {
  return rows.filter((row) => row.parent === pid).flatMap((row) => [row.pid, ...descendants(row.pid, rows)]);
}

/** Empty for a process that has ended since it was listed. */
export function processName(pid) {
  try {
    return readFileSync(`/proc/${pid}/comm`, "utf8").trim();
  } catch {
    return "";
  }
}

/** A field of /proc/PID/status, such as VmHWM, in MB. */
export const megabytes = (pid, field) =>
  Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
