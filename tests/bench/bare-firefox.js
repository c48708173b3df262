// The floor: Firefox over WebDriver BiDi, with no server, no extension and no checks between the click and the page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { firefoxPath, until, userPrefs } from "../support/index.js";
import { FIRST_PAGE, LARGE_PAGE, STEPS } from "./course.js";
import { medians, overCases, timed } from "./figures.js";
import { VIEWPORT } from "./servers.js";

const PATIENCE_MS = 60_000;
/** The least that a snapshot must do: find the controls, keep the visible ones and name them. */
const COLLECT = `JSON.stringify([...document.querySelectorAll("a[href], button, input, select, textarea, summary, [role]")]
  .filter((element) => element.getBoundingClientRect().width > 0 && element.checkVisibility())
  .map((element) => [element.localName, element.getAttribute("aria-label") ?? element.textContent.trim().slice(0, 100)]))`;

class Bidi extends EventTarget {
  #socket;
  #lastId = 0;

  static async connect(address) {
    const bidi = new Bidi();
    bidi.#socket = new WebSocket(address);
    bidi.#socket.onmessage = ({ data }) => {
      const detail = JSON.parse(data);
      bidi.dispatchEvent(new CustomEvent(detail.method ?? String(detail.id), { detail }));
    };
    await once(bidi.#socket, "open", { signal: AbortSignal.timeout(PATIENCE_MS) });
    return bidi;
  }

  /** The next event of this name. */
  async next(name) {
    const [{ detail }] = await once(this, name, { signal: AbortSignal.timeout(PATIENCE_MS) });
    return detail;
  }

  async call(method, params) {
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ id, method, params }));
    const { type, result, message } = await this.next(String(id));
    assert.equal(type, "success", `${method}: ${message}`);
    return result;
  }
}

class Tab {
  static async open(bidi, site) {
    const { context } = await bidi.call("browsingContext.create", { type: "tab" });
    await bidi.call("browsingContext.setViewport", { context, viewport: VIEWPORT });
    await bidi.call("session.subscribe", { events: ["browsingContext.load"], contexts: [context] });
    return Object.assign(new Tab(), { bidi, site, context });
  }

  load(path) {
    return this.bidi.call("browsingContext.navigate", {
      context: this.context,
      url: this.site.url(path),
      wait: "complete",
    });
  }

  async evaluate(expression) {
    const target = { context: this.context };
    return (await this.bidi.call("script.evaluate", { expression, target, awaitPromise: false })).result;
  }

  async collect() {
    return (await this.evaluate(COLLECT)).value;
  }

  async step({ from, link, to, proof }) {
    const opened = await timed(() => this.load(from));
    const snapshot = await timed(() => this.collect());
    const { sharedId } = await this.evaluate(`{
      const link = [...document.links].find((link) => link.innerText === ${JSON.stringify(link)} && link.checkVisibility());
      link.scrollIntoView({ block: "nearest" });
      link;
    }`);
    const move = { type: "pointerMove", x: 0, y: 0, origin: { type: "element", element: { sharedId } } };
    const press = [move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    const click = await timed(async () => {
      const actions = [{ type: "pointer", id: "mouse", actions: press }];
      await Promise.all([
        this.bidi.next("browsingContext.load"),
        this.bidi.call("input.performActions", { context: this.context, actions }),
      ]);
    });
    const after = await timed(() => this.collect());
    assert.ok(this.site.arrivedAt(to) && after.value.includes(proof), `The click on "${link}" did not show ${to}.`);
    return { step: click.ms + after.ms, planStep: click.ms, open: opened.ms + snapshot.ms, snapshot: snapshot.ms };
  }
}

async function withFirefox({ site, env }, work) {
  const profile = join(env.HOME, "profile");
  await mkdir(profile);
  await writeFile(join(profile, "user.js"), userPrefs());
  const began = performance.now();
  const args = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"];
  const firefox = spawn(firefoxPath(), args, { env, stdio: "ignore" });
  const exited = once(firefox, "exit");
  try {
    const listening = async () => JSON.parse(await readFile(join(profile, "WebDriverBiDiServer.json"))).ws_port;
    const bidi = await Bidi.connect(`ws://127.0.0.1:${await until(listening, "Firefox to listen")}/session`);
    await bidi.call("session.new", { capabilities: {} });
    const tab = await Tab.open(bidi, site);
    await tab.load(FIRST_PAGE);
    return await work({ firstPage: performance.now() - began }, tab);
  } finally {
    firefox.kill();
    await exited;
  }
}

export const measureBareStart = (run) => withFirefox(run, (start) => start);

export function measureBareFirefox(run) {
  const { rounds } = run;
  return withFirefox(run, async (_, tab) => {
    const steps = await overCases(STEPS, rounds, (step) => tab.step(step));
    const large = await medians(rounds, async () => {
      await tab.load(LARGE_PAGE);
      return { largeSnapshot: (await timed(() => tab.collect())).ms };
    });
    return { ...steps, ...large };
  });
}
