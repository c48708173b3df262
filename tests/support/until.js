import { setTimeout as pause } from "node:timers/promises";

/** Polls until `condition` gives something truthy, and returns that. A throw counts as "not yet". */
export async function until(condition, what = String(condition), timeoutMs = 30_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    let cause;
    try {
      const value = await condition();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`, { cause });
    await pause(50);
  }
}
