// Eight MiniWoB++ tasks (https://miniwob.farama.org), solved by scripts that know only what the replies show.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { useBrowser } from "../support/browsing.js";
import { ROOT, refOf, until } from "../support/index.js";

const VERSION = "1.1.0";
const SEEDS = [1, 2, 3, 4, 5];
/** Seed 2 of this task asks for "the email by Frankie" in an inbox that has two, and rewards only one of them. */
const OTHER_SEEDS = { "email-inbox-forward": [1, 3, 4, 5, 6] };
const MONTHS = "January February March April May June July August September October November December".split(" ");

/** The package is fetched once, and only unpacked. */
function fetchPages() {
  const folder = join(ROOT, ".cache", `miniwob-${VERSION}`);
  if (!existsSync(folder)) {
    mkdirSync(join(ROOT, ".cache"), { recursive: true });
    const partial = mkdtempSync(`${folder}-`);
    execFileSync("python3", [
      "-m",
      "pip",
      "download",
      "--quiet",
      "--no-deps",
      "--only-binary=:all:",
      "--dest",
      partial,
      `miniwob==${VERSION}`,
    ]);
    execFileSync("python3", [
      "-m",
      "zipfile",
      "--extract",
      join(partial, `miniwob-${VERSION}-py3-none-any.whl`),
      partial,
    ]);
    renameSync(partial, folder);
  }
  return join(folder, "miniwob/html");
}

const root = fetchPages();
const browsing = useBrowser(undefined, { root });
const act = (action, ref, more) => browsing.call("browser_act", { action, ref, ...more });
const click = (reply, name, role) => act("click", refOf(reply, name, role));
const controlsIn = (reply) =>
  [...reply.matchAll(/^\s*(e\d+) (\w+) "(.*?)"/gm)].map(([, ref, role, name]) => ({ ref, role, name }));

/** Works a jQuery UI calendar that the reply shows as just opened. */
async function pickDate(reply, date) {
  const [month, day, year] = date.split("/").map(Number);
  for (;;) {
    const [, shownMonth, shownYear] = new RegExp(`^(${MONTHS.join("|")}) (\\d{4})`, "m").exec(reply);
    const distance = (year - shownYear) * 12 + month - 1 - MONTHS.indexOf(shownMonth);
    if (distance === 0) return click(reply, String(day));
    reply = await click(reply, distance < 0 ? "Prev" : "Next");
  }
}

const SOLVERS = {
  async "book-flight"(page) {
    const [, best, from, to, date] = /Book the (\w+) one-way flight from: (.+) to: (.+) on ([\d/]+)/.exec(page);
    for (const [field, place] of [
      ["From:", from],
      ["To:", to],
    ]) {
      const suggestions = controlsIn(await act("type", refOf(page, field), { text: place })).filter(
        ({ role }) => role !== "textbox",
      );
      await act(
        "click",
        suggestions.find(({ name }) => name.includes(/^[A-Z]{3}$/.test(place) ? `(${place})` : place)).ref,
      );
    }
    await pickDate(await click(page, "Departure Date"), date);
    const flights = [
      ...(await click(page, "Search")).matchAll(/(\d+)h (\d+)m\n\s*(e\d+) button "Book flight for \$(\d+)"/g),
    ];
    const cost = ([, hours, minutes, , price]) => (best === "cheapest" ? Number(price) : hours * 60 + Number(minutes));
    await act("click", flights.sort((a, b) => cost(a) - cost(b))[0][3]);
  },

  async "email-inbox-forward"(page) {
    const [, sender, recipient] = /Find the email by (\w+) and forward that email to (\w+)/.exec(page);
    const form = await click(await click(page, new RegExp(`^${sender} `)), "Forward");
    await act("type", refOf(form, "to"), { text: recipient });
    await click(form, /send/);
  },

  async "social-media-some"(page) {
    const [, button, count, user] = /Click the "(\w+)" button on (\d+) posts? by (\S+) and/.exec(page);
    const posts = page.split(/^(?=.* @\S+$)/m).filter((post) => post.split("\n")[0].endsWith(` ${user}`));
    for (const post of posts.slice(0, count)) await click(post, button.toLowerCase());
    await click(page, "Submit");
  },

  async "choose-date"(page) {
    await pickDate(await click(page, "Date"), /Select (\S+) as the date/.exec(page)[1]);
    await click(page, "Submit");
  },

  async "use-slider"(page) {
    const [wanted, shown] = [/Select (-?\d+) with/, /^(-?\d+)\b(?! *\/)/m].map((pattern) =>
      Number(pattern.exec(page)[1]),
    );
    const text = wanted > shown ? "ArrowRight" : "ArrowLeft";
    if (wanted !== shown) await act("press", refOf(page, /slider/), { text, repeat: Math.abs(wanted - shown) });
    await click(page, "Submit");
  },

  async "use-autocomplete"(page) {
    const [, start, end = ""] = /starts with "(.+?)"(?: and ends with "(.+?)")?/.exec(page);
    const suggestions = controlsIn(await act("type", refOf(page, "Tags:"), { text: start })).filter(
      ({ role }) => role !== "textbox",
    );
    await act("click", suggestions.find(({ name }) => name.startsWith(start) && name.endsWith(end)).ref);
    await click(page, "Submit");
  },

  async "drag-items"(page) {
    const [, name, where] = /Drag (\S+) (.+)\./.exec(page);
    const items = controlsIn(page).filter(({ role }) => role === "draggable");
    const from = items.findIndex((item) => item.name === name);
    const places = { top: 0, bottom: items.length - 1, down: from + 1, up: from - 1 };
    const to = places[/\b(?:top|bottom|down|up)\b/.exec(where)] ?? /\d/.exec(where) - 1;
    await act("drag", items[from].ref, { to: items[to].ref });
  },

  async "click-menu"(page) {
    const path = /Select (\S+)/.exec(page)[1].split(">");
    for (const name of path.slice(0, -1)) page = await act("hover", refOf(page, name));
    await click(page, path.at(-1));
  },
};

/** Seeds the task, lifts its time limit, and sends the reward to the server, apart from anything that the solver sees. */
const harness = (seed) => `<script>
  Math.seedrandom("${seed}");
  core.EPISODE_MAX_TIME = 600000;
  const endEpisode = core.endEpisode;
  core.endEpisode = (reward, ...rest) => { navigator.sendBeacon("/reward" + location.pathname, reward); endEpisode(reward, ...rest); };
</script>`;

for (const [task, solve] of Object.entries(SOLVERS)) {
  test(`${task} earns the full reward`, async () => {
    const { site, client } = browsing;
    for (const seed of OTHER_SEEDS[task] ?? SEEDS) {
      const path = `/miniwob/${task}-${seed}.html`;
      site.routes[path] = readFileSync(join(root, `miniwob/${task}.html`), "utf8").replace(
        "</body>",
        `${harness(seed)}</body>`,
      );
      await click(await client.open(site.url(path)), "START");
      await solve(await client.call("browser_snapshot"));
      const reward = await until(() => site.requests.find((request) => request.path === `/reward${path}`));
      assert.equal(reward.body, "1", `seed ${seed}`);
    }
  });
}
