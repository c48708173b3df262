// One MCP server over the course, driven the way a model would drive it, but with no model.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { connectClient } from "../support/client.js";
import { FIRST_PAGE, LARGE_PAGE, RACE, STEPS } from "./course.js";
import { medians, overCases, timed, tokens } from "./figures.js";

const PATIENCE = { timeout: 120_000 };
const MOST_SNAPSHOTS = 10;

class Driver {
  /** Every reply so far, as `{ text, ms }`. */
  replies = [];

  constructor(server, client, site) {
    Object.assign(this, { server, client, site });
  }

  async call([tool, args]) {
    const { value: text, ms } = await timed(() => this.client.call(tool, args, PATIENCE));
    this.replies.push({ text, ms });
    return { text, ms };
  }

  open(path) {
    return this.call(this.server.open(this.site.url(path)));
  }

  snapshot() {
    return this.call(this.server.snapshot());
  }

  listsLinks({ text }) {
    return text.split("\n").some((line) => this.server.ref.test(line));
  }

  refIn({ text }, link) {
    const lines = text.split("\n").filter((line) => line.includes(`"${link}"`));
    return lines.map((line) => this.server.ref.exec(line)?.[1]).find(Boolean);
  }

  /** The link's ref, with as few further calls as the replies allow. */
  async find(link, reply) {
    const { snapshot, search } = this.server;
    // A reply that lists links is a snapshot already, and a second one would show no more.
    const further = [!this.listsLinks(reply) && snapshot, search].filter(Boolean);
    let ref = this.refIn(reply, link);
    for (const next of further) ref ??= this.refIn(await this.call(next(link)), link);
    return ref ?? assert.fail(`It offers no link "${link}".`);
  }

  /** Clicks, and takes snapshots until a reply lists the links of the new page. Gives that reply, and the time to it. */
  async follow(ref, proof) {
    let reply = await this.call(this.server.click(ref));
    let { ms } = reply;
    // A server that does not wait for the navigation shows the old page at first, or half of the new one.
    for (let tries = 0; !(reply.text.includes(proof) && this.listsLinks(reply)); tries++) {
      assert.ok(tries < MOST_SNAPSHOTS, `No reply showed "${proof}". The last was:\n${reply.text.slice(0, 1000)}`);
      reply = await this.snapshot();
      ms += reply.ms;
    }
    return { text: reply.text, ms };
  }

  async step({ from, link, to, proof }) {
    const opened = await this.open(from);
    const snapshot = await this.snapshot();
    const step = await this.follow(await this.find(link, snapshot), proof);
    assert.ok(this.site.arrivedAt(to), `The click on "${link}" did not lead to ${to}.`);
    return { step: step.ms, open: opened.ms + (this.listsLinks(opened) ? 0 : snapshot.ms), snapshot: snapshot.ms };
  }

  /** The same link, found by its words, with no elements in the reply. */
  async planStep({ from, link, to }) {
    await this.open(from);
    await this.snapshot();
    const { ms } = await this.call(this.server.plan(link));
    assert.ok(this.site.arrivedAt(to), `The plan did not lead to ${to}.`);
    return { planStep: ms };
  }

  /** From an address, through three links, to holding the last page's elements. */
  async race() {
    let reply = await this.open(RACE.from);
    for (const { link, proof } of RACE.legs) reply = await this.follow(await this.find(link, reply), proof);
  }

  async goalRace() {
    const { text } = await this.call(
      this.server.goal(
        this.site.url(RACE.from),
        RACE.legs.map(({ link }) => link),
      ),
    );
    assert.equal(JSON.parse(text).status, "done", text);
  }

  async tally(race) {
    this.replies = [];
    await race();
    assert.ok(this.site.arrivedAt(RACE.to), `The race did not end on ${RACE.to}.`);
    const sum = (of) => this.replies.reduce((total, reply) => total + of(reply), 0);
    return { ms: sum(({ ms }) => ms), calls: this.replies.length, tokens: tokens(sum(({ text }) => text.length)) };
  }
}

function residentMegabytes(pids) {
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", pids.join(",")], { encoding: "utf8" })
    .trim()
    .split(/\s+/);
  return sizes.reduce((sum, kilobytes) => sum + Number(kilobytes), 0) / 1024;
}

/** Starts the server for a user whose environment is `bare`, opens the first page, and then does `work`. */
async function withServer(server, { site, env: bare }, work) {
  const launch = await server.launch(bare.HOME);
  const env = Object.fromEntries(Object.entries({ ...bare, ...launch.env }).filter(([, value]) => value !== undefined));
  let client;
  try {
    const listing = await timed(async () => {
      client = await connectClient({ name: "benchmark", ...launch, env, cwd: bare.HOME, stderr: "ignore" });
      return (await client.sdk.listTools()).tools;
    });
    const driver = new Driver(server, client, site);
    const firstPage = (await driver.open(FIRST_PAGE)).ms;
    const start = { firstPage, toolList: listing.ms, toolListTokens: tokens(JSON.stringify(listing.value).length) };
    return await work(start, driver, env);
  } finally {
    await client?.close();
    server.stop?.(env);
  }
}

export const measureServerStart = (server, run) => withServer(server, run, (start) => start);

export function measureServer(server, run) {
  const { rounds } = run;
  return withServer(server, run, async (_, driver, env) => {
    const steps = await overCases(STEPS, rounds, (step) => driver.step(step));
    const planSteps = server.plan && (await overCases(STEPS, rounds, (step) => driver.planStep(step)));
    const race = await medians(rounds, () => driver.tally(() => driver.race()));
    const goalRace = server.goal && (await medians(rounds, () => driver.tally(() => driver.goalRace())));
    const large = await medians(rounds, async () => {
      await driver.open(LARGE_PAGE);
      const { text, ms } = await driver.snapshot();
      return { largeSnapshot: ms, largeTokens: tokens(text.length) };
    });
    const memory = residentMegabytes([driver.client.pid, ...(server.otherProcesses?.(env) ?? [])]);
    return { ...steps, ...planSteps, ...large, race, goalRace, memory };
  });
}
