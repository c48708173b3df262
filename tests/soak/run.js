// Four clients act at random while Firefox, its page processes, the bridge and the clients themselves are killed.
// Each page tells the server of every edit, so an action on the wrong tab shows whatever the reply said.

import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";

import { descendants, isRunning, processName, refOf, startFoxhand, startSite, until } from "../support/index.js";
import { megabytes } from "../support/processes.js";

const { values } = parseArgs({
  options: {
    actions: { type: "string", default: "5000" },
    kills: { type: "string", default: "8" },
    minutes: { type: "string", default: "30" },
    seed: { type: "string", default: "1" },
  },
});
const [ACTIONS, KILLS] = [Number(values.actions), Number(values.kills)];
const CLIENTS = 4;
/** A call's deadline, and a little for the way back. */
const HANG_MS = 47_000;
/** The kills come first, so that the rest shows the memory of one bridge and one Firefox over time. */
const CALM_FROM = Math.floor(ACTIONS * 0.4);
/** A call may fail for this long after a kill. */
const AFTERMATH_MS = 20_000;

let seed = Number(values.seed);
const random = (below) => (seed = (seed * 48271) % 2147483647) % below;

const site = await startSite({
  "/seen": "",
  "/desk": (request, response) => {
    const owner = new URL(request.url, "http://site").searchParams.get("owner");
    response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html><title>Desk ${owner}</title>
      <h1>Desk of ${owner}</h1><button onclick="count.textContent++">Count</button> <span id="count">0</span>
      <input aria-label="Note" onchange="navigator.sendBeacon('/seen?owner=${owner}&by=' + value)">
      <a href="/desk?owner=${owner}&again">Again</a>
      ${Array.from({ length: 60 }, (_, row) => `<p><a href="#${row}">Row ${row}</a></p>`).join("")}
      <script>console.log("desk", ${owner})</script>`);
  },
});
const foxhand = await startFoxhand();
const stopAt = Date.now() + Number(values.minutes) * 60_000;
const tally = { actions: 0, hangs: 0, wrongTab: 0, failedAfterKill: 0, failedWithoutKill: [], slowestMs: 0 };
const kills = [];
const memory = [];
const everSeen = new Set();
const clients = [];
let lastKill = 0;
const isOver = () => tally.actions >= ACTIONS || Date.now() > stopAt;

async function work(owner) {
  clients[owner] = await foxhand.connect({ name: `soak ${owner}` });
  let page = null;
  while (!isOver()) {
    const navigate = () => ["browser_navigate", { url: site.url(`/desk?owner=${owner}`) }];
    const moves = [
      navigate,
      () => ["browser_act", { action: "click", ref: refOf(page, "Again") }],
      () => ["browser_act", { action: "click", ref: refOf(page, "Count") }],
      () => ["browser_act", { action: "click", label: "Count" }],
      () => [
        "browser_act",
        { action: "type", ref: refOf(page, "Note"), text: `${owner}-${tally.actions}`, submit: true },
      ],
      () => ["browser_snapshot", { offset: 0 }],
      () => ["browser_read", {}],
      () => ["browser_find", { text: "Row 40" }],
    ];
    const [tool, args] = (page ? moves[random(moves.length)] : navigate)();
    const began = Date.now();
    tally.actions++;
    const { text, isError } = await clients[owner].attempt(tool, args, { timeout: HANG_MS }).catch(async (error) => {
      if (Date.now() - began >= HANG_MS) tally.hangs++;
      await clients[owner].close();
      clients[owner] = await foxhand.connect({ name: `soak ${owner}` });
      return { text: error.message, isError: true };
    });
    tally.slowestMs = Math.max(tally.slowestMs, Date.now() - began);
    if ([...text.matchAll(/Desk (?:of )?(\d)/g)].some(([, whose]) => Number(whose) !== owner)) tally.wrongTab++;
    if (isError && began < lastKill + AFTERMATH_MS) tally.failedAfterKill++;
    else if (isError) tally.failedWithoutKill.push(`${tool}: ${text.split("\n")[0]}`);
    if (isError || /is a new (tab|one)/.test(text)) page = null;
    if (!isError && text.includes('link "Again"')) page = text;
  }
}

const residentMb = (pid) => Math.round(megabytes(pid, "VmRSS"));
const reach = (actions) =>
  until(() => tally.actions >= actions || isOver(), "the clients", stopAt - Date.now() + HANG_MS);

async function processes() {
  const { pid, browsers } = await until(
    async () => {
      const status = await foxhand.status();
      return status.browsers[0]?.connected && status;
    },
    "Firefox",
    90_000,
  );
  const family = descendants(pid);
  [pid, ...family].forEach((member) => everSeen.add(member));
  return {
    bridge: pid,
    firefox: browsers[0].pid,
    named: (pattern) => family.filter((member) => pattern.test(processName(member))),
  };
}

async function disturb() {
  for (let round = 1; round <= KILLS && !isOver(); round++) {
    await reach((CALM_FROM * (round - 1)) / KILLS + 20 + random(Math.ceil(CALM_FROM / KILLS / 2)));
    const { bridge, firefox, named } = await processes();
    const victims = {
      firefox: [firefox],
      bridge: [bridge],
      pages: named(/Isolated Web/),
      client: [clients[random(CLIENTS)].pid],
    };
    const victim = Object.keys(victims)[round % 4];
    // So that kills fall at different points of a call.
    await pause(random(300));
    lastKill = Date.now();
    victims[victim].forEach((pid) => process.kill(pid, "SIGKILL"));
    kills.push(victim);
  }
  for (let tenth = 5; tenth <= 10; tenth++) {
    await reach((ACTIONS * tenth) / 10);
    const { bridge, named } = await processes();
    memory.push({
      actions: tally.actions,
      bridgeMb: residentMb(bridge),
      extensionMb: residentMb(named(/WebExtensions/)[0]),
    });
  }
}

const started = Date.now();
try {
  await Promise.all([disturb(), ...Array.from({ length: CLIENTS }, (_, owner) => work(owner))]);
} finally {
  await foxhand.close();
  await site.close();
}
const edits = site.requests
  .filter(({ path }) => path === "/seen")
  .map(({ url }) => new URL(url, "http://site").searchParams);
tally.wrongTab += edits.filter((edit) => !edit.get("by").startsWith(`${edit.get("owner")}-`)).length;
const orphans = [...everSeen].filter(isRunning);
console.log({
  ...tally,
  editsSeen: edits.length,
  kills: kills.join(", "),
  orphans,
  seconds: Math.round((Date.now() - started) / 1000),
});
console.table(memory);
const isSound =
  tally.actions >= ACTIONS &&
  edits.length > 0 &&
  tally.hangs + tally.wrongTab + tally.failedWithoutKill.length + orphans.length === 0;
process.exitCode = isSound ? 0 : 1;
