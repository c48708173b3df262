// Has the Jev double answer from the goals' labels, to count requests and tokens. It says nothing about accuracy.
import { startJev } from "../doubles/jev.js";
import { addressIn, isAt, linksTo } from "./judge.js";

/** The double is unsure of a paraphrase, so that its choice needs verifying. */
const UNSURE = 0.5;
const SEARCHING = [/^(button "|link ")?(Search|Toggle Searchbar)("|$)/, /takes the text to type/];

const large = (kind, start, goal, target) => ({
  id: kind,
  kind,
  site: "python",
  start,
  goal,
  route: [target],
  args: {},
});

/** Goals whose first page is large. The second shares no word with its target. */
export const LARGE_PAGES = [
  large("17,000 links", "genindex-all.html", "open the entry for getcwd()", "library/os.html#os.getcwd"),
  large("1,000 links", "genindex-M.html", "start a fresh folder", "library/os.html#os.mkdir"),
];

export const startDouble = () => startJev({ latency: true, noise: true });

/** Most options are sent as a label alone, perhaps cut short, or followed by the end of their address. */
function standsFor(option, { name, href }) {
  const ending = option.slice(name.length + 1);
  const isCut = option.endsWith("…") && name.startsWith(option.slice(0, -1));
  return option === name || isCut || (option.startsWith(`${name} `) && href.includes(ending));
}

/** Walks the goal's route to learn the labels on it, and teaches them to the double. */
export async function teachRoute(jev, client, site, { kind, start, goal, route, args }) {
  const picks = [];
  for (const [index, stop] of route.entries()) {
    const page = index === 0 ? start : route[index - 1].split("|")[0];
    // Results of a search rank high, and so come with their address.
    const isResults = page.includes("?");
    if (!isResults) await client.open(site.url(`/${page}`));
    const links = isResults ? [] : await linksTo(client, [stop]);
    picks.push([
      (option) => links.some((link) => standsFor(option, link)),
      (option) => addressIn(option) !== undefined && isAt(stop, addressIn(option)),
    ]);
  }
  // The double is not told a value, so it cannot look for one in an address.
  const visible = (stop) => (args.values ? stop.replace(/\?.*/, "") : stop);
  const entry = (aim, options, stop) => ({
    goal: (text) => text === aim || text.includes("["),
    picks: options,
    reached: (text) => stop !== undefined && text.startsWith("http") && isAt(visible(stop), text),
    probability: ["paraphrased", "1,000 links"].includes(kind) ? UNSURE : undefined,
  });
  jev.reset();
  jev.teach(...(args.via ?? []).map((waypoint, index) => entry(waypoint, picks[index], route[index])));
  jev.teach(entry(goal, [...(kind === "forms" ? SEARCHING : []), ...picks.flat()], route.at(-1)));
}
